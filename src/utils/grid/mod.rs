//! A rectangle of values: the type, reading it from text, and its connected regions.

mod cells;
mod read;
mod regions;

pub use cells::Grid;
