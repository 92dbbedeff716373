//! The parts that the readers of boards, maps and day 13 share.
//!
//! They follow the rules that `docs/files.md` states for users. [`prose`] tells titles and comments
//! from rows, and [`instructions`] checks that a title asks for nothing.

pub mod brackets;
pub mod instructions;
pub mod prose;
pub mod rows;
pub mod size;

pub use self::rows::{Row, Rows, Separator};
pub use self::size::Size;
pub(crate) use crate::utils::text::{self, Line, Lines, Parsed};
