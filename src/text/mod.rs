//! The parts that the readers of boards, maps and day 13 share.
//!
//! They follow the rules that `docs/files.md` states for users. [`prose`] tells titles and comments
//! from rows, and [`instructions`] checks that a title asks for nothing.

pub mod instructions;
pub mod prose;
#[cfg(any(feature = "flow", feature = "route"))]
pub mod rectangle;
pub mod rows;

pub use self::rows::{Row, Separator};
use crate::utils::Point;
pub use crate::utils::text::{Cursor, Line, Parsed};

/// Lines that can be gone through again. They are not collected, as a map may have millions.
pub trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}
impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

impl Line<'_> {
    pub fn is_blank(self) -> bool {
        self.text.is_empty()
    }
}

impl Cursor<'_> {
    /// Takes `x,y`, with or without brackets.
    pub fn point(&mut self) -> Parsed<Point> {
        self.point_with(&[])
    }
}

/// Whether `token` is one or more digits.
pub fn is_number(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}
