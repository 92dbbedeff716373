//! Inputs, expected answers and verdicts.

pub mod expected;
pub mod guesses;
pub mod inputs;
pub mod letters;
pub mod record;
pub mod report;
pub mod table;
