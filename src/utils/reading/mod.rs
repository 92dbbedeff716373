//! The parts that the readers of boards, maps and day 13 share.
//!
//! They follow one rule, which `docs/files.md` states for users: every line is a row, a setting, a
//! comment, or a title above the rows, and any other line is an error. [`prose`] tells those apart.

pub mod brackets;
pub mod prose;
pub mod rows;
pub mod size;
