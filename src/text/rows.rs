//! Splits rows into cells.

use itertools::Itertools;

use super::line::{Lines, is_number};
use crate::utils::text::Line;

/// How many rows decide a table's layout. It bounds the work on a huge map.
pub const ROWS_SAMPLED: usize = 100;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "days"), allow(dead_code, reason = "each engine has its own kinds"))]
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
    pub fn split(self, rest: &str, count: usize) -> Option<(&str, &str)> {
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
    if is_number(cell) {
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
