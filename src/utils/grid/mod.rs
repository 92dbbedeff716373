//! A rectangle of values: the type, reading and printing it, its regions, and rotating it.

mod cells;
mod print;
mod read;
mod regions;
mod reshape;

pub use cells::Grid;
