//! Reading a file of boards, whatever its format.

use std::str::FromStr;

use super::entry::PackEntry;
use super::recognise::{self, EXPECTED, Format};
use super::rules::Rules;
use super::split::tables;
use super::{game, matrix, notes, pzpr};
use crate::flow::board::Board;
use crate::utils::ParseError;
use crate::utils::text::Line;

/// Reads every board of a text. One broken board does not hide the others.
///
/// Boards are parted by blank lines, titles or lines with their size, and `# ` before a word starts
/// a comment. Cells are one character each, or stand apart by spaces, tabs, commas or semicolons;
/// then numbers are colours, and `0` or a blank field is empty. `_` and `-` are empty on a board
/// with no `.`.
///
/// Between cells that are a space apart, `|` is a wall, and so is `-` under a cell. `~` after a row
/// or under a column is a warp, and `+` is a bridge. A line `rules: WORD, WORD` above the rows gives
/// their [`Rules`], and `wall X,Y X,Y` below them is a wall. Hexes are typed half a row a line.
///
/// It also reads the game's level packs, puzz.link addresses and `pzprv3` files, matrices in
/// brackets, and any of these in a Markdown fence.
///
/// `rules` apply to every board, in addition to those of its own `rules:` line.
///
/// ```
/// let pack = twisty_grids::flow::read_pack("A.A", "numberlink".parse()?)?;
/// assert!(!pack[0].board.clone()?.must_fill());
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// The text holds no board, or is over 16 MiB.
pub fn read_pack(text: &str, rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let lines = recognise::lines(text)?;
    let (format, sign) = recognise::format(&lines);
    let refuse = |cause: String| Err(sign.error(sign.text, cause));
    let pack = match format {
        Format::Rows => return rows(&lines, rules),
        Format::GamePack => Ok(one_a_line(&lines, game::is_level, |line| game::read(line, rules))),
        Format::Links => Ok(one_a_line(&lines, pzpr::is_link, |line| pzpr::read_link(line, rules))),
        Format::Pzprv3 => {
            pzpr::read_file(&lines[sign.number() - 1..], rules).map(|entry| vec![entry])
        }
        Format::Matrix => matrix::read(&lines, rules),
        Format::RouteMap => return refuse(format!("this is a Moving AI map; expected {EXPECTED}")),
        Format::Coordinates => refuse(format!(
            "this looks like a list of coordinates, whose many dialects cannot be told apart; \
             expected {EXPECTED}, as in `A..` above `..A`"
        )),
    };
    // Nearly any mark can be a colour, so rows such as `[[]]` only look like another format.
    let is_whole = |pack: &Vec<PackEntry>| pack.iter().all(|entry| entry.board.is_ok());
    if pack.as_ref().is_ok_and(|pack| pack.iter().any(|entry| entry.board.is_ok())) {
        return pack;
    }
    rows(&lines, rules).ok().filter(is_whole).map_or(pack, Ok)
}

fn rows(lines: &[Line<'_>], rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let tables = tables(lines, rules)?;
    let entries = tables.iter().map(|table| {
        let board = table.board();
        let notes = board.as_ref().map(|board| notes::on_table(table, board)).unwrap_or_default();
        PackEntry { is_native: true, board, lines: table.lines(), notes }
    });
    let mut entries: Vec<_> = entries.collect();
    notes::add_for_skipped_lines(lines, &tables, &mut entries);
    Ok(entries)
}

/// A format with a board a line. Any other line is an error in its place, unless it is plainly words.
fn one_a_line(
    lines: &[Line<'_>],
    is_board: fn(Line<'_>) -> bool,
    read: impl Fn(Line<'_>) -> Result<Board, ParseError>,
) -> Vec<PackEntry> {
    let is_aside = |line: Line<'_>| {
        line.is_blank()
            || line.is_comment()
            || !is_board(line) && line.is_prose() && !line.text.contains([';', '/'])
    };
    let entry = |&line: &Line<'_>| PackEntry::foreign(read(line), line.number()..=line.number());
    lines.iter().filter(|&&line| !is_aside(line)).map(entry).collect()
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut pack = read_pack(text, Rules::default())?;
        let Some(second) = pack.get(1) else { return pack.swap_remove(0).board };
        let line = recognise::lines(text)?[second.lines.start() - 1];
        Err(line.error(line.text, "a second board starts here; expected one"))
    }
}
