//! One board of a file.

use std::ops::RangeInclusive;

use crate::flow::board::Board;
use crate::utils::ParseError;

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// The board.
    pub board: Result<Board, ParseError>,
    /// The first and last of its rows and settings, as line numbers from 1.
    pub lines: RangeInclusive<usize>,
    /// The lines that the board, as we print it, can replace with nothing lost. `None` for a board
    /// in another program's layout, or with a comment on one of those lines.
    pub replaceable_lines: Option<Vec<usize>>,
    /// How the text was read, where it could have meant another board.
    pub notes: Vec<String>,
}

impl PackEntry {
    /// A board in another program's format.
    pub(super) fn foreign(board: Result<Board, ParseError>, lines: RangeInclusive<usize>) -> Self {
        Self { board, lines, replaceable_lines: None, notes: Vec::new() }
    }
}
