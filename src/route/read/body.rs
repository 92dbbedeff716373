//! Finds a map's rows in a text, and decides how they are laid out.

use std::cmp::Ordering;
use std::rc::Rc;

use itertools::{Either, Itertools};

use super::legend::{Legend, Marks};
use super::{header, query, scenario};
use crate::route::map::Map;
use crate::utils::ParseError;
use crate::utils::reading::{
    Line, Lines, Parsed, Row, Rows, Separator, Size, brackets, prose, rows, size,
};

pub const EXPECTED: &str = "a map of `.` and `#`";
/// Titles are collected, so this bounds their memory. Any further line is read as a row.
const MAX_TITLES: usize = 100_000;

/// A map's rows, which are not collected because there may be millions.
pub struct Body<'a, R> {
    pub rows: R,
    pub marks: Marks,
    /// The width and height that a Moving AI header gives.
    pub header: Option<(usize, usize)>,
    pub size: Size<'a>,
    /// The titles, and the statements around a list. They must be checked for instructions.
    pub titles: Vec<Line<'a>>,
    /// Whether the rows are in brackets, where every space is meant.
    pub is_list: bool,
    /// The lists named `start` and `goal`, beside rows in brackets.
    pub ends: Vec<brackets::Table<'a>>,
    /// The last line that belongs to the map.
    pub last: Line<'a>,
}

/// Finds the map in `lines`, which are those of `input`.
pub fn find<'a>(
    input: &'a str,
    mut lines: impl Lines<'a>,
    legend: &Legend,
) -> Parsed<Body<'a, impl Rows<'a>>> {
    refuse_other_files(lines.clone())?;
    let all = lines.clone().take_while(|&line| !query::is_one(line));
    let is_list = |line| {
        brackets::first_opening(input, line)
            .is_some_and(|it| !legend.names(it.as_bytes()[0].into()))
    };
    let mut size = Size::default();
    if all.clone().take(rows::ROWS_SAMPLED).any(is_list) {
        let (mut tables, titles) = brackets::tables(input, all.clone())?;
        let are_more = tables.iter().any(|it| !query::ENDS.contains(&it.name.text));
        let ends =
            tables.extract_if(.., |it| are_more && query::ENDS.contains(&it.name.text)).collect();
        brackets::check_names(&tables)?;
        if let Some(second) = tables.get(1) {
            return Err(second.rows[0].line.refuse("a second map starts here; expected one"));
        }
        // Cloning the iterator must not copy the rows.
        let table = Rc::new(tables.swap_remove(0).rows);
        let rows = (0..table.len()).map(move |y| table[y]);
        let (marks, last) = (Marks::of(&rows, legend), all.last().unwrap_or_default());
        return Ok(Body {
            rows: Either::Left(rows),
            marks,
            header: None,
            size,
            titles,
            is_list: true,
            ends,
            last,
        });
    }

    let (titles, title) = skip_titles(&mut lines, legend);
    let mut filled = lines.clone().filter(|&line| !is_filler(line));
    let header = match (filled.next(), filled.next()) {
        (Some(first), _) if header::begins(first) => Some(header::read(&mut lines)?),
        (Some(first), Some(second))
            if !rows::is_like(trimmed(first), trimmed(second))
                && size.add(first, Map::MAX_CELLS) =>
        {
            lines.find(|line| line.number() == first.number());
            None
        }
        _ => None,
    };
    let block = lines.skip_while(|line| line.raw.is_empty());
    let block = block.take_while(|&line| !line.raw.is_empty() && !query::is_one(line));
    let sure_rows = block.clone().filter(move |&line| !is_comment(line, legend));
    let (separator, marks) = if header.is_some() {
        (Separator::Packed, Marks::MovingAi)
    } else {
        layout(&sure_rows, legend)?
    };

    let blanks_are_floor =
        marks == Marks::Spaces && matches!(separator, Separator::Padded(_) | Separator::Field(_));
    if let Some((title, first)) = title.zip(sure_rows.clone().next()).filter(|_| blanks_are_floor) {
        prose::check_gap(title, first)?;
    }
    if marks == Marks::Spaces && !matches!(separator, Separator::Field(_)) {
        check_prose(title, block.filter(|&line| is_comment(line, legend)), &sure_rows)?;
    }
    let has_padding = !blanks_are_floor && matches!(separator, Separator::Field(_));
    let is_row = move |line: &Line<'_>| blanks_are_floor || !line.is_blank();
    let rows = sure_rows.map(move |line| if has_padding { trimmed(line) } else { line });
    let rows = rows.skip_while(move |line| !is_row(line)).take_while(is_row);
    let last = rows
        .clone()
        .last()
        .ok_or_else(|| ParseError::whole(format!("found no rows; expected {EXPECTED}")))?;
    let rows = rows.map(move |line| Row::new(line, separator));
    let first = rows.clone().next().unwrap_or(Row::new(last, separator));
    let is_cells = rows.clone().take(2).map(Row::width).all_equal()
        && first.cells().all(|cell| legend.meaning(cell, marks).is_some());
    let unlabelled =
        rows::without_labels(rows.clone()).filter(|_| !is_cells || size.lines.is_empty());
    let sides = size::numbers(first.line).filter(|it| it.len() == 2 && it.contains(&2));
    let is_size = sides.is_some_and(|it| it[0].saturating_add(it[1]) == 1 + rows.clone().count());
    if is_cells && size.lines.is_empty() && (unlabelled.is_some() || is_size) {
        return Err(first.line.refuse(
            "this row could be cells, or the map's size or the labels of its columns; delete a \
             size or labels, or put all the rows in brackets",
        ));
    }
    let rows = unlabelled.map_or(Either::Left(rows), Either::Right);
    Ok(Body {
        rows: Either::Right(rows),
        marks,
        header,
        size,
        titles,
        is_list: false,
        ends: Vec::new(),
        last,
    })
}

fn refuse_other_files<'a>(lines: impl Lines<'a>) -> Parsed<()> {
    let mut head = lines.take(rows::ROWS_SAMPLED);
    let value = |key| {
        head.clone().find_map(|line| line.text.strip_prefix(key).map(|it| line.part(it.trim())))
    };
    if let Some(image) = value("image:").filter(|_| value("resolution:").is_some()) {
        let cause =
            format!("this file describes a robot's map; pass its picture, {}, instead", image.text);
        return Err(image.refuse(cause));
    }
    head.find(|&line| scenario::begins(line)).map_or(Ok(()), |line| {
        let cause = "this is a scenario; expected a map (the map comes first, then its scenario)";
        Err(line.refuse(cause))
    })
}

/// Without the blank fields that a spreadsheet pads a line with.
fn trimmed(line: Line<'_>) -> Line<'_> {
    line.part(line.text.trim_end_matches([',', ';']))
}

/// Whether the line is blank, unless the map's floor is spaces or blank fields.
pub fn is_filler(line: Line<'_>) -> bool {
    trimmed(line).is_blank()
}

fn is_comment(line: Line<'_>, legend: &Legend) -> bool {
    prose::is_comment(line) && !line.text.chars().all(|mark| mark == ' ' || legend.knows(mark))
}

/// Skips the titles and comments above the map. Returns the titles, and the last of either.
fn skip_titles<'a>(
    lines: &mut impl Lines<'a>,
    legend: &Legend,
) -> (Vec<Line<'a>>, Option<Line<'a>>) {
    let (mut ahead, mut titles, mut last) = (lines.clone(), Vec::new(), None);
    while let Some(line) = ahead.next() {
        let is_mostly_marks =
            || 2 * line.text.matches(|mark| legend.knows(mark)).count() > line.text.len();
        let below = || ahead.clone().next().filter(|&it| !is_filler(it) && !is_comment(it, legend));
        let is_skipped = line.raw.is_empty() || is_comment(line, legend);
        if is_skipped
            || titles.len() < MAX_TITLES
                && prose::is_title(line, below())
                && !is_mostly_marks()
                && !header::begins(line)
        {
            titles.extend((!is_skipped).then_some(line));
            (*lines, last) = (ahead.clone(), Some(line).filter(|it| !it.is_blank()));
        } else if !is_filler(line) {
            break;
        }
    }
    (titles, last)
}

fn layout<'a>(lines: &impl Lines<'a>, legend: &Legend) -> Parsed<(Separator, Marks)> {
    let filled = lines.clone().filter(|line| !line.is_blank());
    let separator = match Separator::of(filled.clone()) {
        Separator::Field(mark) if legend.names(mark) => Separator::Packed,
        separator => separator,
    };
    let rows = filled.map(|line| Row::new(line, separator));
    let marks = Marks::of(&rows, legend);
    if separator == Separator::Field('\t') && marks != Marks::Spaces {
        return Ok((Separator::Spaces, marks));
    }
    let spaced = lines.clone().find(|line| marks == Marks::Spaces && line.raw.contains(' '));
    let Some(spaced) = spaced.filter(|_| !matches!(separator, Separator::Field(_))) else {
        return Ok((separator, marks));
    };
    // Where another mark is open, the map needs no spaces for its floor.
    let mut cells = rows.flat_map(Row::cells);
    let is_open = |cell: &str| cell.chars().any(|mark| legend.given_cost(mark) > Some(0));
    if separator == Separator::Spaces
        && !legend.names(' ')
        && cells.clone().all(rows::is_cell)
        && cells.any(is_open)
    {
        return Err(spaced.refuse(
            "the spaces could be floor, or only separate the cells; pass `--open ' '` for floor, \
             or else separate the cells with commas",
        ));
    }
    Ok((Separator::Padded(lines.clone().map(width).max().unwrap_or(0)), marks))
}

fn width(line: Line<'_>) -> usize {
    line.raw.trim_end_matches('\t').chars().count()
}

/// Where spaces are floor, words could be a row. This refuses a `title` right above the `rows`, or
/// one of their `comments`, that fits among them.
fn check_prose<'a>(
    title: Option<Line<'a>>,
    comments: impl Lines<'a>,
    rows: &impl Lines<'a>,
) -> Parsed<()> {
    let widest = rows.clone().map(width).max().unwrap_or(0);
    let (first, last) = rows.clone().map(Line::number).minmax().into_option().unwrap_or_default();
    let could_be_row = |&line: &Line<'_>| match width(line).cmp(&widest) {
        Ordering::Greater => false,
        Ordering::Equal if !prose::is_comment(line) || line.text.ends_with('#') => true,
        _ => {
            prose::is_comment(line)
                && ((first..last).contains(&line.number()) || !prose::has_word(line))
        }
    };
    let mut prose = title.filter(|it| it.number() + 1 == first).into_iter().chain(comments);
    prose.find(could_be_row).map_or(Ok(()), |line| {
        Err(line.refuse(
            "this line could be a title or a comment, or a row with marks that have no meaning; \
             put it above the map with an empty line under it, or give its marks a meaning",
        ))
    })
}
