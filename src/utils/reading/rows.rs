//! Splits rows into cells, and checks that they form a rectangle.

use itertools::Itertools;

use crate::utils::text::{self, Line};
use crate::utils::{ParseError, Point};

/// How many rows decide a table's layout. It bounds the work on a huge map.
pub const ROWS_SAMPLED: usize = 100;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Separator {
    /// Nothing: each character is a cell.
    #[default]
    Packed,
    /// Nothing, and the spaces around the row count. Blank cells fill it up to this width.
    Padded(usize),
    /// Any amount of space.
    Spaces,
    /// Space, or `|` for a wall, as in a board that is drawn with walls or as hexes.
    Drawn,
    /// Exactly one of these, so that a cell can be blank.
    Field(char),
    /// Any of space, commas and semicolons, as inside brackets.
    List,
}

impl Separator {
    /// The separator that at least half of the rows have, so that one broken row does not decide.
    pub fn of<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        let lines = lines.take(ROWS_SAMPLED);
        let is_gap = |byte| matches!(byte, b',' | b';' | ..=b' ' | 128..);
        if are_tab_fields(lines.clone()) {
            return Self::Field('\t');
        } else if !lines.clone().any(|line| line.text.bytes().any(is_gap)) {
            return Self::Packed;
        }
        let fits = |&separator: &Self| {
            let is_separated = |&line: &Line<'_>| {
                let mut cells = Row::new(line, separator).cells();
                cells.clone().nth(1).is_some() && cells.all(is_cell)
            };
            2 * lines.clone().filter(is_separated).count() >= lines.clone().count()
        };
        [Self::Field(','), Self::Field(';'), Self::Spaces]
            .into_iter()
            .find(fits)
            .unwrap_or_default()
    }

    /// Splits the next cell off `rest`, which follows `count` cells of a row.
    fn split(self, rest: &str, count: usize) -> Option<(&str, &str)> {
        let character = || rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        let word = |is_gap: fn(char) -> bool| {
            let text = Some(rest.trim_start_matches(is_gap)).filter(|it| !it.is_empty())?;
            Some(text.split_at(text.find(is_gap).unwrap_or(text.len())))
        };
        let (cell, rest) = match self {
            Self::Packed => (!rest.is_empty()).then(character)?,
            Self::Padded(width) => (count < width).then(character)?,
            Self::Spaces => word(char::is_whitespace)?,
            Self::Drawn => word(|c| c.is_whitespace() || c == '|')?,
            Self::Field(separator) => {
                let text = if count == 0 { rest } else { rest.strip_prefix(separator)? };
                let (field, after) = text.split_at(text.find(separator).unwrap_or(text.len()));
                (field.trim(), after)
            }
            Self::List => Some(split_item(rest.trim_start_matches(is_list_gap)))
                .filter(|it| !it.0.is_empty())?,
        };
        Some((unquoted(cell), rest))
    }
}

/// Whether the rows are cells copied from a spreadsheet, whose empty cells are blank fields.
/// Anywhere else a tab is only space.
pub fn are_tab_fields<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let is_mark = |cell| is_cell(cell) && !matches!(cell, "." | "_" | "-" | "0" | "-1");
    let rows = lines.map(|line| Row::new(line, Separator::Field('\t')));
    rows.clone().all(|row| row.line.text.contains('\t') && row.cells().all(is_mark))
        && rows.clone().any(|row| !row.line.text.trim().is_empty())
        && rows.map(Row::width).all_equal()
}

/// Whether `field` could be one cell: blank, a character, or a number.
pub fn is_cell(field: &str) -> bool {
    field.chars().nth(1).is_none() || number(field.strip_prefix('-').unwrap_or(field)).is_some()
}

/// The value of a whole number from 0 up, which may be written as `1.0` or `1.0e+00`.
pub fn number(cell: &str) -> Option<u64> {
    if text::is_number(cell) {
        return cell.parse().ok();
    }
    let is_decimal = cell.starts_with(|c: char| c.is_ascii_digit()) && cell.contains(['.', '+']);
    let value: f64 = is_decimal.then(|| cell.parse().ok())??;
    (value.fract() == 0.0 && value <= f64::from(u32::MAX)).then_some(value as u64)
}

/// Whether `mark` is a box-drawing character, as solutions are drawn with.
pub fn is_pipe(mark: char) -> bool {
    ('─'..='╿').contains(&mark)
}

pub fn is_list_gap(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

/// Splits the first item off a list. A quoted item may hold any character but its quote.
pub fn split_item(text: &str) -> (&str, &str) {
    let quote = text.chars().next().filter(|&c| c == '"' || c == '\'');
    let quoted = quote.and_then(|quote| text[1..].find(quote)).map(|length| length + 2);
    let bare = || text.find(|c| is_list_gap(c) || "[]{}".contains(c));
    text.split_at(quoted.or_else(bare).unwrap_or(text.len()))
}

pub fn unquoted(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => &cell[1..cell.len() - 1],
        _ => cell,
    }
}

/// The text of one row, and how to split it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: Line<'a>,
    pub separator: Separator,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>, separator: Separator) -> Self {
        let line = match separator {
            Separator::Field('\t') => line.part(line.raw),
            Separator::Padded(_) => line.part(line.raw.trim_end_matches('\t')),
            _ => line,
        };
        Self { line, separator }
    }

    /// The cells, without quotes or the space around them. Each is a slice of the line.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        let (mut rest, mut count) = (self.line.text, 0);
        std::iter::from_fn(move || {
            let cell;
            // The usual case is kept small, so that it is inlined.
            (cell, rest) = match rest.split_at_checked(1) {
                Some(split) if self.separator == Separator::Packed => split,
                _ => self.separator.split(rest, count)?,
            };
            count += 1;
            Some(cell)
        })
    }

    pub fn width(self) -> usize {
        self.cells().count()
    }
}

/// Whether `line` has as many cells as `row`, when it is split in the same way.
pub fn is_like(line: Line<'_>, row: Line<'_>) -> bool {
    let separator = Separator::of(std::iter::once(row));
    Row::new(line, separator).width() == Row::new(row, separator).width()
        && (separator != Separator::Packed || !line.text.contains([' ', '\t', ',', ';']))
}

/// A spreadsheet's rows without the first row and column, if those only label the others.
pub fn without_labels<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
) -> Option<impl Iterator<Item = Row<'a>> + Clone> {
    fn are_labels<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
        let has_corner = cells.next() == Some("") && cells.clone().nth(1).is_some();
        let count_from = |first| cells.clone().zip(first..).all(|(it, n)| number(it) == Some(n));
        let are_letters = || cells.clone().zip(b'A'..=b'~').all(|(it, c)| it.as_bytes() == [c]);
        has_corner && (count_from(0) || count_from(1) || are_letters())
    }
    let first = rows.clone().next()?;
    let Separator::Field(separator) = first.separator else { return None };
    let inner = move |row: Row<'a>| {
        let (_, cells) = row.line.text.split_once(separator).unwrap_or(("", row.line.end()));
        Row { line: row.line.part(cells), ..row }
    };
    (are_labels(first.cells()) && are_labels(rows.clone().filter_map(|row| row.cells().next())))
        .then(|| rows.skip(1).map(inner))
}

/// Passes each cell to `add` in reading order, and returns the table's width and height.
///
/// `stated_width` is the width that a header gives. Limits on the size are left to `add`.
pub fn read_rectangle<'a>(
    rows: &(impl Iterator<Item = Row<'a>> + Clone),
    stated_width: Option<usize>,
    mut add: impl FnMut(&Line<'a>, Point, &'a str) -> Result<(), ParseError>,
) -> Result<(usize, usize), ParseError> {
    let (mut width, mut height) = (stated_width, 0);
    for row in rows.clone() {
        let mut found = 0;
        for cell in row.cells() {
            add(&row.line, Point::new(found as i64, height as i64), cell)?;
            found += 1;
        }
        let expected = *width.get_or_insert(found);
        if found != expected {
            let source = if stated_width.is_some() { "the header says" } else { "in the others" };
            // Where the second and third rows agree, the first is the odd one.
            return Err(match rows.clone().next_tuple() {
                Some((first, _, third))
                    if height == 1 && stated_width.is_none() && third.width() == found =>
                {
                    ragged(first, found, source)
                }
                _ => ragged(row, expected, source),
            });
        }
        height += 1;
    }
    Ok((width.unwrap_or(0), height))
}

fn ragged(row: Row<'_>, expected: usize, source: &str) -> ParseError {
    let hint = if row.separator == Separator::Spaces { " (an empty cell is `.`)" } else { "" };
    row.line.error(
        row.cells().nth(expected).unwrap_or(row.line.end()),
        format!("this row has {} cells; expected {expected}, as {source}{hint}", row.width()),
    )
}
