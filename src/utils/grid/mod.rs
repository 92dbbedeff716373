//! A rectangle of values: the type, reading it from text, its regions, and rotating it.

mod cells;
mod read;
mod regions;
mod reshape;

pub use cells::Grid;
