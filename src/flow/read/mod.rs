//! Boards from text, in three steps: split a file into tables, a table into cells, and pair the
//! dots up.

mod dots;
mod hexes;
mod kinds;
mod rules;
mod sketch;
mod split;
mod table;
mod walled;
mod written;

use std::ops::RangeInclusive;
use std::str::FromStr;

pub use self::rules::Rules;
use self::split::tables;
use self::table::Table;
pub(super) use self::table::Token;
pub(super) use self::written::{Written, solutions};
use super::Board;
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

/// Reads every board of a text. One broken board does not hide the others.
///
/// Boards are parted by blank lines, titles or `width height` lines, and `# ` before a word starts
/// a comment. Cells are one character each, or stand apart by spaces, tabs, commas or semicolons;
/// then numbers are colours, and `0` or a blank field is empty. `_` and `-` are empty on a board
/// with no `.`.
///
/// Between cells that are a space apart, `|` is a wall, and so is `-` under a cell. `~` after a row
/// or under a column is a warp, and `+` is a bridge. A line `rules: WORD, WORD` above the rows gives
/// their [`Rules`], and `wall X,Y X,Y` below them is a wall. Hexes are typed half a row a line.
///
/// # Errors
/// The text holds no board, or is over 16 MiB.
pub fn read_pack(text: &str) -> Result<Vec<PackEntry>, ParseError> {
    read_pack_with(text, Rules::default())
}

/// [`read_pack`], as if each board's `rules:` line named `rules` too.
///
/// ```
/// let pack = twisty_grids::flow::read_pack_with("A.A", "numberlink".parse()?)?;
/// assert!(!pack[0].board.clone()?.must_fill());
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// As for [`read_pack`].
pub fn read_pack_with(text: &str, rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let entry = |table: Table<'_>| {
        let board = table.board();
        let notes = board.as_ref().map(|board| table.notes(board)).unwrap_or_default();
        PackEntry { is_native: true, board, lines: table.lines(), notes }
    };
    Ok(tables(text, rules)?.into_iter().map(entry).collect())
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tables = tables(text, Rules::default())?;
        match tables.get(1).map(|second| second.rows[0]) {
            Some(row) => Err(row.error(row.text, "a second board starts here; expected one")),
            None => tables[0].board(),
        }
    }
}
