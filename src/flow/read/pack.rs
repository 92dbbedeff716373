//! Reads a file of boards, whatever its format.

use std::str::FromStr;

use itertools::Itertools;

use super::entry::PackEntry;
use super::lines::{self, EXPECTED, File, Kind};
use super::rules::Rules;
use super::sketch::{Sketch, Style};
use super::table::Table;
use super::{game, pzpr, split};
use crate::flow::board::Board;
use crate::utils::ParseError;
use crate::utils::reading::{brackets, prose};
use crate::utils::text::{self, Line};

/// Locating an error takes time in proportion to its line, which may hold the whole file.
const MAX_BROKEN_BOARDS: usize = 1000;
/// The most notes about titles and comments on one board.
const MAX_NOTES: usize = 5;
/// Words in a title or a comment that suggest other rules than the rows show.
const KINDS: [&str; 7] = ["type:", "kind:", "rules:", "hex", "warp", "bridge", "numberlink"];

#[derive(Clone, Copy)]
enum Format {
    GamePack,
    Links,
    Pzprv3,
    Matrix,
    /// A file that holds no boards we can read, and what it is instead.
    Refused(&'static str),
}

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
pub fn read_pack(text: &str, rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let file = lines::read(text)?;
    let Some((format, line)) = recognise(text, &file) else { return rows(&file, rules) };
    let pack = foreign(text, &file, format, line, rules);
    let has_board = |pack: &Vec<PackEntry>| pack.iter().any(|entry| entry.board.is_ok());
    if pack.as_ref().is_ok_and(has_board)
        || matches!(format, Format::Matrix) && line.text.contains(',')
    {
        return pack;
    }
    // Nearly any mark can be a colour, so rows such as `[[]]` only look like another format.
    let is_whole = |pack: &Vec<PackEntry>| pack.iter().all(|entry| entry.board.is_ok());
    rows(&file, rules).ok().filter(is_whole).map_or(pack, Ok)
}

/// The format and the first line that shows it, unless the file is rows of cells.
fn recognise<'a>(text: &str, file: &File<'a>) -> Option<(Format, Line<'a>)> {
    let format = |line: Line<'_>| {
        Some(match line.text {
            _ if line.text.starts_with("pzprv3") => Format::Pzprv3,
            it if it.eq_ignore_ascii_case("type octile") => Format::Refused("a Moving AI map"),
            it if !it.bytes().any(|byte| matches!(byte, b',' | b'?' | b'[' | b'{')) => return None,
            _ if pzpr::queries(line).next().is_some() => Format::Links,
            _ if game::is_level(line) => Format::GamePack,
            _ if brackets::opening(text, line).is_some() => Format::Matrix,
            it if has_two_points(it) => Format::Refused(
                "probably a list of coordinates, whose many dialects cannot be told apart",
            ),
            _ => return None,
        })
    };
    let lines = file.lines.iter().zip(&file.kinds).filter(|&(_, &kind)| kind != Kind::Wall);
    lines.clone().find_map(|(&line, _)| Some((format(line)?, line))).or_else(|| {
        let (&first, _) = lines.clone().find(|(line, _)| !line.is_blank())?;
        brackets::is_object(text)
            .then_some((Format::Refused("a JSON object with no matrix in it"), first))
    })
}

/// Whether a line has `(0, 1) (2, 3)` or `0,1 2,3`, which no row of cells has.
fn has_two_points(line: &str) -> bool {
    let is_point = |text: &&str| {
        let inside = text.split_once(')').map_or(*text, |(inside, _)| inside);
        inside.contains(',') && inside.split(',').all(|it| text::is_number(it.trim()))
    };
    line.split('(').skip(1).filter(is_point).count() == 2
        || line.split(' ').filter(is_point).count() == 2
}

fn rows(file: &File<'_>, rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let mut entries = split::tables(file, rules)?.iter().map(Table::entry).collect_vec();
    for pair in (0..entries.len()).tuple_windows::<(_, _)>() {
        // The two halves of a board that a blank line has split both have unpaired dots.
        if let (Err(error), Err(_)) = (&entries[pair.0].board, &entries[pair.1].board) {
            entries[pair.0].board = Err(error.clone().with_hint("a blank line ends a board"));
        }
    }
    let titles = file.lines.iter().zip(&file.kinds).filter(|&(_, &kind)| kind == Kind::Title);
    for line in titles.map(|(line, _)| line).chain(&file.comments) {
        let at = entries.partition_point(|entry| *entry.lines.end() < line.number());
        let last = entries.len() - 1;
        let (entry, lowercase) = (&mut entries[at.min(last)], line.text.to_lowercase());
        let note = if entry.board.as_ref().is_ok_and(Board::is_plain)
            && KINDS.iter().any(|it| lowercase.contains(it))
        {
            "names a kind of board, and was ignored; a `rules:` line would count"
        } else if !line.text.starts_with('#') && !line.text.contains(char::is_lowercase) {
            "is read as a title, not as a row"
        } else {
            continue;
        };
        if entry.notes.len() < MAX_NOTES {
            entry.notes.push(format!("line {} {note}", line.number()));
        }
    }
    Ok(entries)
}

/// Reads a format that is not rows of cells.
fn foreign(
    text: &str,
    file: &File<'_>,
    format: Format,
    line: Line<'_>,
    rules: Rules,
) -> Result<Vec<PackEntry>, ParseError> {
    let mut kinds = file.lines.iter().zip(&file.kinds);
    let setting = kinds.find(|&(_, &kind)| matches!(kind, Kind::Rules | Kind::Wall)).map(|it| it.0);
    let entry = |board, line: Line<'_>| PackEntry::foreign(board, line.number()..=line.number());
    match (format, setting) {
        (Format::Refused(what), _) => {
            Err(line.error(line.text, format!("this is {what}; expected {EXPECTED}")))
        }
        (_, Some(line)) => Err(line.error(
            line.text,
            "this format has no settings; use `--rules`, or type the board as rows",
        )),
        (Format::Pzprv3, _) => collect(pzpr::read_files(&file.lines, rules)),
        (Format::GamePack, _) => collect(
            below_titles(file, game::is_level).map(|line| entry(game::read(line, rules), line)),
        ),
        (Format::Links, _) => {
            let lines = below_titles(file, |line| pzpr::queries(line).next().is_some());
            // A line with no address is read as one, so that it gets an error.
            let queries = lines.flat_map(|line| {
                pzpr::queries(line).pad_using(1, move |_| line).dedup_by(|a, b| a.text == b.text)
            });
            collect(queries.map(|query| entry(pzpr::read_query(query, rules), query)))
        }
        (Format::Matrix, _) => {
            let rows: Vec<_> = brackets::rows(text, file.lines.iter().copied()).try_collect()?;
            let tables = rows.split(Option::is_none).filter_map(|table| {
                let lines =
                    table.first()?.as_ref()?.line.number()..=table.last()?.as_ref()?.line.number();
                let sketch = Sketch::read(&table.iter().flatten().copied(), Style::List);
                Some(PackEntry::foreign(sketch.and_then(|mut it| it.board(rules, &[])), lines))
            });
            let empty = || line.error(line.text, "expected rows of cells in these brackets");
            Some(collect(tables)?).filter(|pack| !pack.is_empty()).ok_or_else(empty)
        }
    }
}

/// The lines of a format with a board on each, without blank lines and the titles above boards.
fn below_titles<'a>(
    file: &File<'a>,
    is_board: fn(Line<'_>) -> bool,
) -> impl Iterator<Item = Line<'a>> {
    let last = file.lines.iter().rfind(|&&line| is_board(line)).map_or(0, |line| line.number());
    let is_title = move |line: Line<'_>| {
        line.number() < last
            && !is_board(line)
            && prose::is_title(line, None)
            && !line.text.contains([';', '/'])
    };
    file.lines.iter().copied().filter(move |&line| !line.is_blank() && !is_title(line))
}

/// The entries, or the first error if too many of them are broken.
fn collect(entries: impl Iterator<Item = PackEntry>) -> Result<Vec<PackEntry>, ParseError> {
    let (mut pack, mut errors) = (Vec::new(), Vec::new());
    for entry in entries {
        errors.extend(entry.board.clone().err());
        if errors.len() > MAX_BROKEN_BOARDS {
            return Err(errors.swap_remove(0));
        }
        pack.push(entry);
    }
    Ok(pack)
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut pack = read_pack(text, Rules::default())?;
        let Some(second) = pack.get(1) else { return pack.swap_remove(0).board };
        Err(ParseError::new(
            *second.lines.start(),
            "",
            0,
            "a second board starts here; expected one",
        ))
    }
}
