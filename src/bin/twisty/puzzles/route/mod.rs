//! Day 15, routes on a grid.

pub mod command;
mod input;
mod marks;
pub mod picture;
mod pixels;
mod report;
