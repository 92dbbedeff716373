//! Day 15, routes on a grid.

pub mod command;
mod ground;
mod marks;
pub mod picture;
mod pixels;
mod report;
