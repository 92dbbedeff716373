//! Finds a map's rows in a text, and decides how they are laid out.

use std::cmp::Reverse;

use itertools::{Either, Itertools};

use super::legend::{Legend, Marks};
use super::{header, query};
use crate::route::map::Map;
use crate::text::rectangle::size::{self, Size};
use crate::text::rectangle::{self, Rows, brackets};
use crate::text::rows::{self, ROWS_SAMPLED};
use crate::text::{Line, Lines, Parsed, Row, Separator, prose};

/// Titles are collected, so this bounds their memory. Any further line is read as a row.
const MAX_TITLES: usize = 100_000;

const SPACES_DOUBT: &str = "the spaces could be floor, or only separate the cells; pass \
                            `--open ' '` for floor, or else separate the cells with commas";

/// What is found out about a map on the way to its rows.
#[derive(Default)]
pub struct Body<'a> {
    pub marks: Marks,
    /// The width and height that a Moving AI header gives.
    pub header: Option<(usize, usize)>,
    pub size: Size<'a>,
    /// The titles, and the statements around a list. They must be checked for instructions.
    pub titles: Vec<Line<'a>>,
    /// The lists named `start` and `goal`, beside rows in brackets.
    pub ends: Vec<brackets::Table<'a>>,
    /// The longest row, if the floor is spaces or blank fields and neither quotes nor the legend say
    /// that all of them are meant. Such a map may have a margin.
    pub longest_with_blanks: Option<Line<'a>>,
    /// The last line above the rows, if it is a title or a comment.
    pub above: Option<Line<'a>>,
    /// The last line that belongs to a map in brackets.
    pub list_end: Option<Line<'a>>,
}

impl<'a> Body<'a> {
    /// The rows, if they are in brackets. `lines` are those of `input`.
    pub fn list(
        &mut self,
        input: &'a str,
        lines: impl Lines<'a>,
        legend: &Legend,
    ) -> Parsed<Option<Vec<Row<'a>>>> {
        let lines = lines.take_while(|&line| !query::is_one(line));
        let lists = lines.clone().take(ROWS_SAMPLED).map(|it| brackets::table_start(input, it));
        if lists.flatten().all(|list| list.starts_with(|bracket| legend.names(bracket))) {
            return Ok(None);
        }
        let mut tables;
        (tables, self.titles) = brackets::tables(input, lines.clone())?;
        self.ends = tables.extract_if(.., |it| query::ENDS.contains(&it.name.text)).collect();
        brackets::check_names(&tables)?;
        if let Some(second) = tables.get(1) {
            return Err(second.rows[0].line.refuse("a second map starts here; expected one"));
        }
        let rows = tables.pop().map(|table| table.rows).unwrap_or_default();
        self.marks = Marks::of(&rows.iter().copied(), legend);
        self.list_end = lines.last();
        Ok(Some(rows))
    }

    /// The rows, if each is a line. They are not collected, because there may be millions.
    pub fn rows<L: Lines<'a>>(
        &mut self,
        mut lines: L,
        legend: &'a Legend,
    ) -> Parsed<impl Rows<'a> + use<'a, L>> {
        let title = self.skip_titles(&mut lines, legend);
        let mut filled = lines.clone().filter(|&line| !is_filler(line));
        if filled.clone().next().is_some_and(header::begins) {
            self.header = Some(header::read(&mut lines)?);
        } else if let Some((first, second)) = filled.next_tuple()
            && !rectangle::is_like(trimmed(first), trimmed(second))
            && self.size.add(first, Map::MAX_CELLS)
        {
            lines.find(|line| line.number == first.number);
        }
        let block = lines.skip_while(|line| line.raw.is_empty());
        let block = block.take_while(|&line| !line.raw.is_empty() && !query::is_one(line));
        let lines = block.clone().filter(move |&line| !is_comment(line, legend));
        let separator = self.layout(&lines, legend)?;
        let has_fields = matches!(separator, Separator::Field(_));
        if self.marks == Marks::Spaces && !has_fields {
            check_prose(
                title.into_iter().chain(block.filter(|&it| is_comment(it, legend))),
                &lines,
            )?;
        }
        let has_blank_floor = self.marks == Marks::Spaces && separator != Separator::Packed;
        if let Some((title, first)) = title.zip(lines.clone().next()).filter(|_| has_blank_floor) {
            rectangle::check_gap(title, first)?;
        }
        let is_row = move |line: &Line<'_>| has_blank_floor || !line.is_blank();
        let lines =
            lines.map(move |it| if has_fields && !has_blank_floor { trimmed(it) } else { it });
        let lines = lines.skip_while(move |line| !is_row(line)).take_while(is_row);
        let rows = lines.map(move |line| Row::new(line, separator));
        let longest = || rows.clone().map(|row| row.line).min_by_key(|it| Reverse(it.text.len()));
        self.longest_with_blanks = (has_blank_floor && !legend.names(' ')).then(longest).flatten();
        self.above = title;
        let unlabelled = rectangle::without_labels(rows.clone());
        let has_labels = self.has_labels(&rows, unlabelled.is_some(), legend)?;
        Ok(unlabelled.filter(|_| has_labels).map_or(Either::Left(rows), Either::Right))
    }

    /// Skips the titles and comments above the map, and returns the last.
    fn skip_titles(&mut self, lines: &mut impl Lines<'a>, legend: &Legend) -> Option<Line<'a>> {
        let (mut ahead, mut last) = (lines.clone(), None);
        while let Some(line) = ahead.next().filter(|&it| !header::begins(it)) {
            let marks = line.text.matches(|mark| legend.knows(mark));
            let is_row = |&line: &Line<'_>| !is_filler(line) && !is_comment(line, legend);
            let is_title = self.titles.len() < MAX_TITLES
                && prose::is_title(line, ahead.clone().next().filter(is_row))
                && 2 * marks.count() <= line.text.len();
            let is_skipped = line.raw.is_empty() || is_comment(line, legend);
            if is_skipped || is_title {
                self.titles.extend((!is_skipped).then_some(line));
                (*lines, last) = (ahead.clone(), Some(line).filter(|it| !it.is_blank()));
            } else if !is_filler(line) {
                break;
            }
        }
        last
    }

    /// Decides the marks of the rows on `lines`, and returns their separator.
    fn layout(&mut self, lines: &impl Lines<'a>, legend: &Legend) -> Parsed<Separator> {
        if self.header.is_some() {
            self.marks = Marks::MovingAi;
            return Ok(Separator::Packed);
        }
        let filled = lines.clone().filter(|line| !line.is_blank());
        let separator = match Separator::of(filled.clone()) {
            Separator::Field(mark) if legend.names(mark) => Separator::Packed,
            separator => separator,
        };
        let rows = filled.clone().map(|line| Row::new(line, separator));
        self.marks = Marks::of(&rows, legend);
        // Where another mark is open, the map needs no spaces for its floor.
        let is_open = |cell: &str| cell.chars().any(|mark| legend.given_cost(mark) > Some(0));
        let cells = rows.take(ROWS_SAMPLED).flat_map(Row::cells);
        let is_table = || cells.clone().all(rows::is_cell) && cells.clone().any(is_open);
        let are_tabs_space = || rows::are_tabs_space(filled.clone());
        let has_spaces = self.marks == Marks::Spaces;
        let spaced = has_spaces.then(|| lines.clone().find(|it| it.raw.contains(' '))).flatten();
        match (separator, spaced) {
            (Separator::Field('\t'), _) if !has_spaces && are_tabs_space() => Ok(Separator::Spaces),
            (Separator::Field(_), _) | (_, None) => Ok(separator),
            (Separator::Spaces, Some(line)) if !legend.names(' ') && is_table() => {
                Err(line.refuse(SPACES_DOUBT))
            }
            _ => Ok(Separator::Padded(lines.clone().map(width).max().unwrap_or(0))),
        }
    }

    /// Whether the first row must be labels. `labels` says that it looks like them. A row that could
    /// be cells, and also labels or a size, is refused.
    fn has_labels(&self, rows: &impl Rows<'a>, labels: bool, legend: &Legend) -> Parsed<bool> {
        let Some((first, second)) = rows.clone().next_tuple() else { return Ok(false) };
        let has_meaning = |cell| legend.meaning(cell, self.marks).is_some();
        let numbers = size::numbers(first.line).unwrap_or_default();
        let is_size = matches!(numbers[..], [2, n] | [n, 2] if n == rows.clone().count() - 1);
        let is_cells = || first.width() == second.width() && first.cells().all(has_meaning);
        let cause = "this row could be cells, or the map's size or the labels of its columns; \
                     delete a size or labels, or put all the rows in brackets";
        let is_doubtful = (labels || is_size) && self.size.lines.is_empty() && is_cells();
        if is_doubtful { Err(first.line.refuse(cause)) } else { Ok(labels && !is_cells()) }
    }
}

/// Without the blank fields that a spreadsheet pads a line with.
fn trimmed(line: Line<'_>) -> Line<'_> {
    line.part(line.text.trim_end_matches([',', ';']))
}

/// Whether the line is blank, unless the map's floor is spaces or blank fields.
pub fn is_filler(line: Line<'_>) -> bool {
    trimmed(line).is_blank()
}

#[inline]
fn is_comment(line: Line<'_>, legend: &Legend) -> bool {
    prose::is_comment(line) && !line.text.chars().all(|mark| mark == ' ' || legend.knows(mark))
}

fn width(line: Line<'_>) -> usize {
    line.raw.trim_end_matches('\t').chars().count()
}

/// Where spaces are floor, words could be a row. This refuses a title or a comment of `prose` that
/// touches the `rows` and fits among them.
fn check_prose<'a>(prose: impl Lines<'a>, rows: &impl Lines<'a>) -> Parsed<()> {
    let first = rows.clone().next().map_or(0, |row| row.number);
    let mut prose = prose.filter(|line| line.number + 1 >= first);
    if prose.clone().next().is_none() {
        return Ok(());
    }
    let (widest, last) = rows.clone().fold((0, 0), |(max, _), it| (width(it).max(max), it.number));
    let could_be_row = |&line: &Line<'_>| {
        let is_between = (first..last).contains(&line.number);
        width(line) == widest && (!prose::is_comment(line) || line.text.ends_with('#'))
            || width(line) <= widest
                && prose::is_comment(line)
                && (is_between || !prose::has_word(line))
    };
    let cause = "this line could be a title or a comment, or a row with marks that have no meaning; \
                 put it above the map with an empty line under it, or give its marks a meaning";
    prose.find(could_be_row).map_or(Ok(()), |line| Err(line.refuse(cause)))
}
