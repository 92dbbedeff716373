//! The parts that the readers of boards, maps and day 13 share.
//!
//! They follow the rules that `docs/files.md` states for users. [`prose`] tells titles and comments
//! from rows, and [`instructions`] checks that a title asks for nothing.

pub mod instructions;
mod line;
pub mod prose;
#[cfg(any(feature = "flow", feature = "route"))]
pub mod rectangle;
pub mod rows;

pub use self::line::{Lines, is_number};
pub use self::rows::{Row, Separator};
pub use crate::utils::text::{Line, Parsed};
