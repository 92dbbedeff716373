//! One board of a file.

use std::ops::RangeInclusive;

use crate::flow::board::Board;
use crate::utils::ParseError;
use crate::utils::text::Line;

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// The board.
    pub board: Result<Board, ParseError>,
    /// The first and last of its rows and settings, as line numbers from 1. In another program's
    /// format, only the line that it starts on.
    pub lines: RangeInclusive<usize>,
    /// The lines that the board, as we print it, can replace with nothing lost. `None` for a board
    /// in another program's layout, or with a comment on one of those lines.
    pub replaceable_lines: Option<Vec<usize>>,
    /// How the text was read, where it could have meant another board.
    pub notes: Vec<String>,
}

impl PackEntry {
    /// A board in another program's format, which starts on `line`.
    pub(super) fn foreign(board: Result<Board, ParseError>, line: Line<'_>) -> Self {
        let lines = line.number()..=line.number();
        Self { board, lines, replaceable_lines: None, notes: Vec::new() }
    }
}
