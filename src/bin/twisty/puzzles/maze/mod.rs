//! Day 13, the cubicle maze.

pub mod picture;
