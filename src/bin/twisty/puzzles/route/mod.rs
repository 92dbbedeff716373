//! Day 15, routes on a grid.

pub mod command;
pub mod picture;
