//! What boards and maps share: rows that form a rectangle, with labels, a size or brackets around.

pub mod brackets;
pub mod size;

use itertools::Itertools;

use super::prose::has_word;
use super::rows::number;
use super::{Line, Parsed, Row, Separator};
use crate::utils::ParseError;

impl<'a> Line<'a> {
    /// The empty slice just after the line's text, for errors about what is missing.
    pub fn end(self) -> &'a str {
        &self.text[self.text.len()..]
    }
}

/// The part of `text` from the start of `first` to the end of `last`, which are slices of it.
pub fn span<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    &text[offset(first)..offset(last) + last.len()]
}

/// Rows that can be gone through again.
pub trait Rows<'a>: Iterator<Item = Row<'a>> + Clone {}
impl<'a, T: Iterator<Item = Row<'a>> + Clone> Rows<'a> for T {}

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

/// Passes each row and its index to `add`, which returns the number of its cells. Returns the table's
/// width and height.
///
/// `stated_width` is the width that a header gives. Limits on the size are left to `add`.
pub fn read<'a>(
    rows: &impl Rows<'a>,
    stated_width: Option<usize>,
    mut add: impl FnMut(Row<'a>, usize) -> Parsed<usize>,
) -> Parsed<(usize, usize)> {
    let (mut width, mut height) = (stated_width, 0);
    let mut read = |row| {
        let found = add(row, height)?;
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
        Ok(())
    };
    // Unlike a loop, this compiles the rows' chain of adaptors into one pass.
    let fault = rows.clone().find_map(|row| read(row).err());
    fault.map_or(Ok((width.unwrap_or(0), height)), Err)
}

fn ragged(row: Row<'_>, width: usize, source: &str) -> ParseError {
    let hint = if row.separator == Separator::Spaces { " (an empty cell is `.`)" } else { "" };
    let cause = format!("this row has {} cells; expected {width}, as {source}{hint}", row.width());
    row.line.error(row.cells().nth(width).unwrap_or(row.line.end()), cause)
}

/// The error for a line that has no place in the file.
pub fn stray(line: Line<'_>) -> ParseError {
    let cause = "this line is neither a row nor a setting that belongs here; a title goes above \
                 the rows, and a comment starts with `# `";
    line.refuse(cause)
}

/// Names the other reading, if `error` is in a `first` row that may have been meant as a title.
pub fn suggest_title(error: ParseError, first: Line<'_>) -> ParseError {
    let hint = "this line is read as a row; if this line is a title, start it with `# `";
    if error.line() == first.number && has_word(first) { error.with_hint(hint) } else { error }
}

/// Refuses a blank spreadsheet row right under a title, where it has two readings.
pub fn check_gap(title: Line<'_>, first: Line<'_>) -> Parsed<()> {
    let is_blank = first.raw.chars().all(|c| ",;\t".contains(c));
    if is_blank && title.number + 1 == first.number {
        let cause = "this blank row could be a gap under the title, or the first row of the grid; \
                     delete either it or the title";
        return Err(first.error(first.raw, cause));
    }
    Ok(())
}
