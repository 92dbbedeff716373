//! Inputs, expected answers and verdicts.

pub mod expected;
pub mod inputs;
pub mod letters;
pub mod record;
pub mod report;
