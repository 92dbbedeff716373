//! Inputs, expected answers and verdicts.

pub mod expected;
pub mod guesses;
pub mod input;
pub mod inputs;
pub mod ledger;
pub mod letters;
pub mod record;
pub mod report;
pub mod table;
pub mod verdict;
