//! Boards from text, in three steps: split a file into tables, a table into cells, and pair the
//! dots up.

mod dots;
mod split;
mod table;

use std::ops::RangeInclusive;
use std::str::FromStr;

pub(super) use self::split::tables;
pub(super) use self::table::{Table, Token};
use super::Board;
use crate::utils::ParseError;

/// One board of a pack, or what is wrong with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackEntry {
    /// The board.
    pub board: Result<Board, ParseError>,
    /// The lines, from 1, of its rows and its size line. A title is not among them.
    pub lines: RangeInclusive<usize>,
}

/// Reads every board of a text. One broken board does not hide the others.
///
/// Boards are parted by blank lines, titles or `width height` lines, and `# ` before a word starts
/// a comment. Cells are one character each, or stand apart by spaces, tabs, commas or semicolons;
/// then numbers are colours, and `0` or a blank field is empty. `_` and `-` are empty on a board
/// with no `.`.
///
/// # Errors
/// The text holds no board, or is over 16 MiB.
pub fn read_pack(text: &str) -> Result<Vec<PackEntry>, ParseError> {
    let entry = |table: Table<'_>| PackEntry { board: table.board(), lines: table.lines() };
    Ok(tables(text)?.into_iter().map(entry).collect())
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tables = tables(text)?;
        match tables.get(1).map(|second| second.rows[0]) {
            Some(row) => Err(row.error(row.text, "a second board starts here; expected one")),
            None => tables[0].board(),
        }
    }
}
