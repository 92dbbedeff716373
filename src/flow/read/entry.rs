//! One board of a file.

use std::ops::RangeInclusive;

use super::level::Level;
use crate::flow::board::Board;
use crate::flow::position::Position;
use crate::utils::reading::{Line, Parsed};

/// The entries of a file, of which there is at least one, and the titles among them.
pub type Pack<'a> = (Vec<PackEntry>, Vec<Line<'a>>);

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// The board.
    pub board: Parsed<Board>,
    /// The first and last of its rows and settings, as line numbers from 1. In another program's
    /// format, only the line that it starts on.
    pub lines: RangeInclusive<usize>,
    /// The lines that the board, as we print it, can replace with nothing lost. `None` for a board
    /// in another program's layout, with pipes, or with a comment on one of those lines.
    pub replaceable_lines: Option<Vec<usize>>,
    /// How the text was read, where it could have meant another board.
    pub notes: Vec<String>,
    pub(super) position: Option<Position>,
}

impl PackEntry {
    pub(super) fn new(level: Parsed<Level>, lines: RangeInclusive<usize>) -> Self {
        let (board, position, notes) = match level {
            Ok(Level { board, position, notes }) => (Ok(board), position, notes),
            Err(error) => (Err(error), None, Vec::new()),
        };
        Self { board, lines, replaceable_lines: None, notes, position }
    }
}
