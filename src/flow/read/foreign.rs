//! Recognises and reads other programs' formats.

use itertools::Itertools;

use super::entry::{Pack, PackEntry};
use super::level::Level;
use super::lines::{EXPECTED, File, Kind};
use super::rules::Rules;
use super::sketch::Sketch;
use super::{game, pzpr};
use crate::utils::reading::{Line, Parsed, Separator, brackets, prose};

/// Locating an error takes time in proportion to its line, which may hold the whole file.
const MAX_BROKEN_BOARDS: usize = 1000;

#[derive(Clone, Copy)]
pub enum Format {
    GamePack,
    Links,
    Pzprv3,
    Matrix,
    /// A file that holds no boards we can read, and what it is instead.
    Refused(&'static str),
}

/// The format and the first line that shows it, unless the file is rows of cells.
pub fn recognise<'a>(text: &str, file: &File<'a>) -> Option<(Format, Line<'a>)> {
    let format = |line: Line<'_>| {
        Some(match line.text {
            _ if line.text.starts_with("pzprv3") => Format::Pzprv3,
            it if it.eq_ignore_ascii_case("type octile") => Format::Refused("a Moving AI map"),
            it if !it.bytes().any(|byte| matches!(byte, b',' | b'?' | b'[' | b'{' | b'(')) => {
                return None;
            }
            _ if pzpr::queries(line).next().is_some() => Format::Links,
            _ if game::is_level(line) => Format::GamePack,
            _ if brackets::first_opening(text, line).is_some() => Format::Matrix,
            it if brackets::tuples(it, '(').count() > 1
                || brackets::tuples(it, ' ').count() == 2 =>
            {
                Format::Refused(
                    "probably a list of coordinates, whose many dialects cannot be told apart",
                )
            }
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

/// Reads a file in the `format` that `line` shows.
pub fn read<'a>(
    text: &'a str,
    file: &File<'a>,
    format: Format,
    line: Line<'_>,
    rules: Rules,
) -> Parsed<Pack<'a>> {
    match (format, file.of_kind(Kind::Rules).chain(file.of_kind(Kind::Wall)).next()) {
        (Format::Refused(what), _) => {
            Err(line.refuse(format!("this is {what}; expected {EXPECTED}")))
        }
        (_, Some(line)) => {
            Err(line
                .refuse("this format has no settings; use `--rules`, or type the board as rows"))
        }
        (Format::Pzprv3, _) => {
            let titles = file.of_kind(Kind::Title).take_while(|it| it.number() < line.number());
            Ok((collect(pzpr::read_files(&file.lines, rules))?, titles.collect()))
        }
        (Format::GamePack, _) => {
            let (titles, lines) = split_titles(file, game::is_level);
            Ok((collect(lines.into_iter().map(|line| (game::read(line, rules), line)))?, titles))
        }
        (Format::Links, _) => {
            let (titles, lines) = split_titles(file, |line| pzpr::queries(line).next().is_some());
            // A line with no address is read as one, so that it gets an error. A Markdown link
            // may show its address twice.
            let queries = lines.into_iter().flat_map(|line| {
                pzpr::queries(line).pad_using(1, move |_| line).dedup_by(|a, b| a.text == b.text)
            });
            Ok((collect(queries.map(|query| (pzpr::read_query(query, rules), query)))?, titles))
        }
        (Format::Matrix, _) => {
            let (tables, titles) = brackets::tables(text, file.lines.iter().copied())?;
            brackets::check_names(&tables)?;
            let levels = tables.iter().map(|brackets::Table { rows, .. }| {
                let sketch = Sketch::read(&rows.iter().copied(), Separator::List);
                (sketch.and_then(|it| it.level(rules, &[])), rows[0].line)
            });
            Ok((collect(levels)?, titles))
        }
    }
}

/// The titles of a format with a board on each line, and its other lines that are not blank.
fn split_titles<'a>(
    file: &File<'a>,
    is_board: fn(Line<'_>) -> bool,
) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let last = file.lines.iter().rfind(|&&line| is_board(line)).map_or(0, |line| line.number());
    file.lines.iter().filter(|line| !line.is_blank()).partition(|&&line| {
        line.number() < last
            && !is_board(line)
            && prose::is_title(line, None)
            && !line.text.contains([';', '/'])
    })
}

/// The entries for levels that start on these lines, or the first error if too many are broken.
fn collect<'a>(levels: impl Iterator<Item = (Parsed<Level>, Line<'a>)>) -> Parsed<Vec<PackEntry>> {
    let (mut pack, mut errors) = (Vec::new(), Vec::new());
    for (level, line) in levels {
        errors.extend(level.as_ref().err().cloned());
        if errors.len() > MAX_BROKEN_BOARDS {
            return Err(errors.swap_remove(0));
        }
        pack.push(PackEntry::new(level, line.number()..=line.number()));
    }
    Ok(pack)
}
