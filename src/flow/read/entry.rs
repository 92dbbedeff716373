//! One board of a file.

use std::ops::RangeInclusive;

use crate::flow::board::Board;
use crate::utils::ParseError;

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackEntry {
    /// The board.
    pub board: Result<Board, ParseError>,
    /// The lines, from 1, of its rows and its size, `rules:` and `wall` lines. A title above them is
    /// not among them.
    pub lines: RangeInclusive<usize>,
    /// Whether those lines are rows, which may be replaced by the board as we print it. Those of
    /// another program's format may not.
    pub is_native: bool,
    /// Where the text could have meant another board, how it was read.
    pub notes: Vec<String>,
}

impl PackEntry {
    /// A board in another program's format.
    pub(super) fn foreign(board: Result<Board, ParseError>, lines: RangeInclusive<usize>) -> Self {
        Self { board, lines, is_native: false, notes: Vec::new() }
    }
}
