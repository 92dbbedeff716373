//! A rectangle of values.

mod cells;

pub use cells::Grid;
