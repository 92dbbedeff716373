//! Recognises and reads other programs' formats.

use super::level::Located;
use super::lines::{File, Kind};
use super::raw::RawBoard;
use super::rules::Rules;
use super::table::{Pack, PackEntry};
use super::{game, pzpr};
use crate::text::rectangle::brackets;
use crate::text::{Line, Parsed, Separator, prose};

/// Locating an error takes time in proportion to its line, which may hold the whole file.
const MAX_BROKEN_BOARDS: usize = 1000;

/// Whether `text` has a character that marks another format, such as the `z` of `pzprv3`.
/// Most rows of cells have none. With no early exit, the search
/// is vectorised.
fn has_signs(text: &str) -> bool {
    text.bytes().fold(false, |has, it| has | matches!(it, b',' | b'?' | b'[' | b'{' | b'(' | b'z'))
}

/// The boards of a file, if one of its lines shows another program's format.
pub fn read<'a>(text: &'a str, file: &File<'a>, rules: Rules) -> Option<Parsed<Pack<'a>>> {
    let lines = has_signs(text).then_some(&file.lines)?.iter().zip(&file.kinds);
    let mut lines = lines.filter(|(line, kind)| **kind != Kind::Wall && has_signs(line.text));
    let pack = lines.find_map(|(&line, _)| {
        Some(if line.text.starts_with("pzprv3") {
            let titles = file.of_kind(Kind::Title).take_while(|it| it.number < line.number);
            collect(pzpr::read_files(&file.lines, rules), titles.collect())
        } else if pzpr::has_address(line) {
            let (titles, lines) = split_titles(file, pzpr::has_address);
            let queries = lines.into_iter().flat_map(pzpr::queries_to_read);
            collect(queries.map(|query| (pzpr::read_query(query, rules), query)), titles)
        } else if game::is_level(line) {
            let (titles, lines) = split_titles(file, game::is_level);
            collect(lines.into_iter().map(|line| (game::read(line, rules), line)), titles)
        } else {
            brackets::table_start(text, line)?;
            matrices(text, file, rules)
        })
    })?;
    let setting = file.of_kind(Kind::Rules).chain(file.of_kind(Kind::Wall)).next();
    let cause = "this format has no settings; use `--rules`, or type the board as rows";
    Some(setting.map_or(pack, |line| Err(line.refuse(cause))))
}

fn matrices<'a>(text: &'a str, file: &File<'a>, rules: Rules) -> Parsed<Pack<'a>> {
    let (tables, titles) = brackets::tables(text, file.lines.iter().copied())?;
    brackets::check_names(&tables)?;
    let levels = tables.iter().map(|brackets::Table { rows, .. }| {
        let raw = RawBoard::read(&rows.iter().copied(), Separator::List, None);
        (raw.and_then(|it| it.level(rules, &[])), rows[0].line)
    });
    collect(levels, titles)
}

/// The titles of a format with a board on each line, and its other lines that are not blank.
fn split_titles<'a>(file: &File<'a>, is_board: fn(Line) -> bool) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let last = file.lines.iter().rfind(|&&line| is_board(line)).map_or(0, |line| line.number);
    let has_words = |line: Line<'_>| prose::is_title(line, None) && !line.text.contains([';', '/']);
    let is_title = |&line: &Line<'_>| line.number < last && !is_board(line) && has_words(line);
    file.lines.iter().copied().filter(|line| !line.is_blank()).partition(is_title)
}

/// The pack of levels that start on these lines, or the first error if too many are broken.
fn collect<'a>(
    levels: impl Iterator<Item = Located<'a>>,
    titles: Vec<Line<'a>>,
) -> Parsed<Pack<'a>> {
    let (mut entries, mut errors) = (Vec::new(), Vec::new());
    for (level, line) in levels {
        errors.extend(level.as_ref().err().cloned());
        if errors.len() > MAX_BROKEN_BOARDS {
            return Err(errors.swap_remove(0));
        }
        entries.push(PackEntry::new(level, line.number..=line.number));
    }
    Ok((entries, titles))
}
