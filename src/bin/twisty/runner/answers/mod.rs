//! Inputs, expected answers and verdicts.

pub mod expected;
pub mod inputs;
pub mod record;
pub mod report;
