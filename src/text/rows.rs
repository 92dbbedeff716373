//! Splits rows into cells, and checks that they form a rectangle.

use itertools::Itertools;

use super::{Line, Lines, Parsed, text};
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
    /// Exactly one of these, which is ASCII, so that a cell can be blank.
    Field(char),
    /// Any of space, commas and semicolons, as inside brackets.
    List,
}

impl Separator {
    /// The separator that at least half of the rows have, so that one broken row does not decide.
    pub fn of<'a>(lines: impl Lines<'a>) -> Self {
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
        let candidates = [Self::Field(','), Self::Field(';'), Self::Spaces];
        candidates.into_iter().find(fits).unwrap_or_default()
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
                // A field is a byte or two long, which is too short for `str::find` to pay.
                let end = text.bytes().position(|byte| byte == separator as u8);
                let (field, after) = text.split_at(end.unwrap_or(text.len()));
                (field.trim(), after)
            }
            Self::List => Some(split_item(rest.trim_start_matches(is_list_gap)))
                .filter(|it| !it.0.is_empty())?,
        };
        Some((unquoted(cell), rest))
    }
}

/// Whether the rows are cells copied from a spreadsheet, whose empty cells are blank fields.
pub fn are_tab_fields<'a>(lines: impl Lines<'a>) -> bool {
    let rows = lines.clone().map(|line| Row::new(line, Separator::Field('\t')));
    let mut cells = rows.clone().flat_map(Row::cells);
    rows.clone().all(|row| row.line.text.contains('\t') && row.cells().all(is_cell))
        && lines.clone().any(|line| !line.is_blank())
        && rows.map(Row::width).all_equal()
        && !(are_tabs_space(lines) && cells.any(|it| matches!(it, "." | "_" | "-" | "0" | "-1")))
}

/// Whether the rows' blank fields, if any, could be only an indent and trailing tabs.
pub fn are_tabs_space<'a>(mut lines: impl Lines<'a>) -> bool {
    lines.clone().map(|line| line.raw.len() - line.raw.trim_start().len()).all_equal()
        && lines.all(|line| !line.text.contains("\t\t"))
}

/// Whether `field` could be one cell: blank, a character, a number or a truth value.
pub fn is_cell(field: &str) -> bool {
    field.chars().nth(1).is_none()
        || number(field.strip_prefix('-').unwrap_or(field)).is_some()
        || is_infinity(field)
        || truth(field).is_some()
}

/// Whether `cell` is `inf`, `Infinity`, `np.inf` or the like.
pub fn is_infinity(cell: &str) -> bool {
    let name = cell.rsplit('.').next().unwrap_or(cell);
    name.eq_ignore_ascii_case("inf") || name.eq_ignore_ascii_case("infinity")
}

/// The value of `true` or `false`, in any letter case.
pub fn truth(cell: &str) -> Option<bool> {
    let is_true = cell.eq_ignore_ascii_case("true");
    (is_true || cell.eq_ignore_ascii_case("false")).then_some(is_true)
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
    let bare = || text.find(|c| is_list_gap(c) || matches!(c, '[' | ']' | '{' | '}' | '(' | ')'));
    text.split_at(quoted.or_else(bare).unwrap_or(text.len()))
}

/// Without its quotes, or the brackets of a label that R prints, such as `[,1]` or `[1,]`.
pub fn unquoted(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => &cell[1..cell.len() - 1],
        [b'[', b',', .., b']'] | [b'[', .., b',', b']'] => cell.trim_matches(['[', ',', ']']),
        _ => cell,
    }
}

/// Rows that can be gone through again.
pub trait Rows<'a>: Iterator<Item = Row<'a>> + Clone {}
impl<'a, T: Iterator<Item = Row<'a>> + Clone> Rows<'a> for T {}

/// The text of one row, and how to split it.
#[derive(Clone, Copy, Default)]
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
        let is_packed = matches!(self.separator, Separator::Packed | Separator::Padded(_));
        std::iter::from_fn(move || {
            let cell;
            // The usual case is kept small, so that it is inlined.
            (cell, rest) = match rest.split_at_checked(1) {
                Some(split) if is_packed => split,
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

/// A table's rows without the labels that a spreadsheet, R or pandas puts above and before them.
///
/// Where only the columns have labels, the first row may also be cells. The caller decides that.
pub fn without_labels<'a>(rows: impl Rows<'a>) -> Option<impl Rows<'a>> {
    fn count_from<'a>(first: u64, cells: impl Iterator<Item = &'a str>) -> bool {
        let numbers = cells.map(|it| number(it.trim_start_matches(char::is_alphabetic)));
        numbers.zip(first..).all(|(found, expected)| found == Some(expected))
    }
    let (header, second) = rows.clone().next_tuple()?;
    let is_separated = matches!(header.separator, Separator::Field(_) | Separator::Spaces);
    let has_corner = header.cells().next() == Some("");
    let labels = header.cells().skip(has_corner.into());
    let count = if is_separated { labels.clone().count() } else { return None };
    let are_names = labels.clone().all(|it| it.starts_with(char::is_alphabetic));
    let [from_zero, from_one] = [0, 1].map(|first| count_from(first, labels.clone()));
    let index = rows.clone().skip(1).filter_map(|row| row.cells().next());
    let has_index = count + 1 == second.width()
        && (are_names || from_zero || from_one)
        && (count_from(0, index.clone()) || count_from(1, index));
    let are_numbered = if are_names { from_zero || from_one } else { from_zero && count > 2 };
    let inner = move |row: Row<'a>| match row.separator.split(row.line.text, 0) {
        Some((_, rest)) if has_index => {
            Row { line: row.line.part(rest.get(1..).unwrap_or(rest)), ..row }
        }
        _ => row,
    };
    (count > 1 && (has_index || are_numbered && !has_corner)).then(|| rows.skip(1).map(inner))
}

/// Passes each cell to `add` in reading order, and returns the table's width and height.
///
/// `stated_width` is the width that a header gives. Limits on the size are left to `add`.
pub fn read_rectangle<'a>(
    rows: &impl Rows<'a>,
    stated_width: Option<usize>,
    mut add: impl FnMut(&Line<'a>, Point, &'a str) -> Parsed<()>,
) -> Parsed<(usize, usize)> {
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
            let odd_first = |&(_, _, third): &(Row<'a>, _, Row<'a>)| third.width() == found;
            let triple =
                rows.clone().next_tuple().filter(|_| height == 1 && stated_width.is_none());
            let (row, width) = triple.filter(odd_first).map_or((row, expected), |it| (it.0, found));
            return Err(ragged(row, width, source));
        }
        height += 1;
    }
    Ok((width.unwrap_or(0), height))
}

fn ragged(row: Row<'_>, width: usize, source: &str) -> ParseError {
    let hint = if row.separator == Separator::Spaces { " (an empty cell is `.`)" } else { "" };
    let cause = format!("this row has {} cells; expected {width}, as {source}{hint}", row.width());
    row.line.error(row.cells().nth(width).unwrap_or(row.line.end()), cause)
}
