//! What the runner needs to know of the days that are built into this program.

use std::path::Path;

use super::day::Day;
use crate::shell::exit::Fault;

/// Given an input and an answer, says which rule the answer breaks.
pub type Judge = fn(&str, &str) -> Result<(), String>;

/// Gives the text that a file stands for.
pub type Reader = fn(&Path) -> Result<String, Fault>;

/// Files by their names, such as `input/2016/day13.txt`.
pub type Embedded = &'static [(&'static str, &'static [u8])];

/// None of this applies to another crate's days.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub year: u32,
    /// False if a macro registers some of them, which the compiled-in table then lacks.
    pub has_every_variant: bool,
    pub inputs: Embedded,
    /// The days that are this project's own, not the site's.
    pub invented: &'static [Day],
    /// The reader of a day whose input need not be text.
    pub reader: fn(Day) -> Option<Reader>,
    /// The judge of a part that can have several right answers.
    pub judge: fn(Day, u8) -> Option<Judge>,
}
