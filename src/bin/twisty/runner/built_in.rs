//! What the runner is told of the days that are built into this program.

use super::day::Day;

/// Given an input and an answer, says which rule the answer breaks.
pub type Judge = fn(&str, &str) -> Result<(), String>;

/// Files by their names, such as `input/2016/day13.txt`.
pub type Embedded = &'static [(&'static str, &'static [u8])];

/// None of this applies to another crate's days.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub inputs: Embedded,
    /// The days that are this project's own, not the site's.
    pub invented: &'static [Day],
    /// The judge of a part that can have several right answers.
    pub judge: fn(Day, u8) -> Option<Judge>,
}
