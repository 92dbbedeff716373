//! Reads a file of boards, whatever its format.

use std::str::FromStr;

use super::lines::{self, File, Kind};
use super::rules::{self, Rules};
use super::table::{Pack, PackEntry, Table};
use super::{foreign, split};
use crate::flow::board::Board;
use crate::flow::board::position::Position;
use crate::flow::board::print::ON_BRIDGE;
use crate::text::{Line, Parsed, Separator, instructions};
use crate::utils::ParseError;

const EXAMPLE: &str = "A...\nB.B.\nA...";
/// The most notes about comments on one board.
const MAX_NOTES: usize = 5;

/// Reads every board of a text. One broken board does not hide the others.
///
/// The text may be rows of cells in any layout that `docs/boards.md` lists, one of the game's level
/// packs, puzz.link addresses, a `pzprv3` file or matrices in brackets.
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
pub fn read_pack(text: &str, rules: Rules) -> Parsed<Vec<PackEntry>> {
    let file = lines::read(text)?;
    let unknown = |error: ParseError| error.with_example(EXAMPLE);
    let (mut entries, titles) = read_any_format(text, &file, rules).map_err(unknown)?;
    // With no board, no empty cell and no separated cells, the layout is not one of ours.
    let rows = file.of_kind(Kind::Row);
    let has_empty = || rows.clone().any(|row| row.text.contains('.'));
    let is_ours = || has_empty() || Separator::of(rows.clone()) != Separator::Packed;
    if entries.iter().all(|entry| entry.board.is_err()) && !is_ours() {
        entries.truncate(1);
        entries[0].board = entries[0].board.clone().map_err(unknown);
    }
    for title in titles {
        add_title(&mut entries, title);
    }
    for &comment in &file.comments {
        let at = place_of(&entries, comment);
        let PackEntry { board: Ok(board), notes, .. } = &mut entries[at] else { continue };
        let (words, line) = ([rules::unmet(board), vec!["type", "kind"]].concat(), comment.number);
        if notes.len() < MAX_NOTES && instructions::setting_in(comment.text, &words).is_some() {
            notes.push(format!("line {line} names a kind of board, and was ignored as a comment"));
        }
    }
    Ok(entries)
}

/// The entry that a title or a comment is in or above, or else the last.
fn place_of(entries: &[PackEntry], line: Line<'_>) -> usize {
    entries.partition_point(|entry| *entry.lines.end() < line.number).min(entries.len() - 1)
}

/// Gives `title` to its board, and refuses the boards that it could be an instruction for.
fn add_title(entries: &mut [PackEntry], title: Line<'_>) {
    let at = place_of(entries, title);
    entries[at].title.get_or_insert_with(|| title.text.into());
    let Ok(board) = &entries[at].board else { return };
    let measures = [board.width(), board.height(), board.pairs().len()];
    // `mode: wrap` or `"rules": "wrap"` is understood if the board has that rule anyway.
    let (unmet, parts) = (rules::unmet(board), title.text.split_once([':', '=']));
    let named = parts.and_then(|(_, value)| value.trim_matches([' ', '"']).parse::<Rules>().ok());
    let is_met = named.is_some_and(|it| it != Rules::default())
        && instructions::setting_in(title.text, &unmet).is_none_or(|word| word == "rules");
    let reason = instructions::find(title, &unmet, measures).filter(|_| !is_met);
    let Err(refusal) = instructions::check(title, reason, rules::ADVICE) else { return };
    let touches_previous = at > 0 && entries[at - 1].lines.end() + 1 == title.number;
    for entry in &mut entries[at - usize::from(touches_previous)..=at] {
        *entry = PackEntry::new(Err(refusal.clone()), entry.lines.clone());
    }
}

fn read_any_format<'a>(text: &'a str, file: &'a File<'a>, rules: Rules) -> Parsed<Pack<'a>> {
    let rows = || {
        let entries = split::tables(file, rules)?.iter().map(Table::entry).collect();
        Ok((entries, file.of_kind(Kind::Title).collect()))
    };
    let boards = |(entries, _): &Pack<'_>| entries.iter().filter(|it| it.board.is_ok()).count();
    match foreign::read(text, file, rules) {
        Some(Ok(pack)) if boards(&pack) > 0 => Ok(pack),
        // Nearly any mark can be a colour, so rows such as `[[]]` only look like another format.
        Some(broken) if text.contains(',') && !text.contains("..") => broken,
        Some(broken) => rows().ok().filter(|it| boards(it) == it.0.len()).map_or(broken, Ok),
        None => rows(),
    }
}

/// Like [`read_pack`], but a board may have pipes drawn on it as a solution has. Such a board comes
/// with its [`Position`].
///
/// A pipe may point at an empty cell or a bridge, which is a step into it, and `╴ ╵ ╶ ╷` are the
/// ends of pipes. A bridge is `╪` with a pipe across, `╫` with one down and `┼` with both; in a text
/// that has one of those, every `+` is a bridge. Among hexes, a letter between two pipes is part of
/// a path, and any other is a dot.
///
/// ```
/// use twisty_grids::flow::{self, Rules};
///
/// let (entry, position) = flow::read_positions("R─..R", Rules::default())?.remove(0);
/// assert_eq!(entry.board?.to_string(), "R...R");
/// assert_eq!(position.map(|position| position.steps().len()), Some(2));
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// As for [`read_pack`]. A pipe through a wall or off the board is an error in its board's entry.
pub fn read_positions(text: &str, rules: Rules) -> Parsed<Vec<(PackEntry, Option<Position>)>> {
    let bridges = rules.bridges || !text.is_ascii() && text.contains(ON_BRIDGE);
    let mut pack = read_pack(text, Rules { bridges, in_play: true, ..rules })?;
    let positions: Vec<_> = pack.iter_mut().map(|entry| entry.position.take()).collect();
    Ok(pack.into_iter().zip(positions).collect())
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut pack = read_pack(text, Rules::default())?;
        let Some(second) = pack.get(1) else { return pack.swap_remove(0).board };
        let cause = "a second board starts here; expected one";
        Err(ParseError::new(*second.lines.start(), "", 0, cause))
    }
}
