//! What the readers ask of one line, or of a run of lines.

use crate::utils::Point;
use crate::utils::text::{Cursor, Line, Parsed};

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
