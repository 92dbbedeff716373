//! Finds the rows in nested lists, as JSON, Python, `NumPy`, C and MATLAB write them.

use super::prose;
use super::rows::{self, Row, Separator, is_list_gap, split_item, unquoted};
use crate::utils::ParseError;
use crate::utils::text::Line;

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
const UNCLOSED: &str = "expected rows of cells in brackets, and each bracket closed";

/// Where `part`, a slice of `input`, starts.
fn offset(input: &str, part: &str) -> usize {
    part.as_ptr().addr() - input.as_ptr().addr()
}

/// Whether `text` starts as a JSON object does.
pub fn is_object(text: &str) -> bool {
    let after_key = |inside: &str| split_item(inside.trim_start()).1.trim_start().starts_with(':');
    text.trim_start().strip_prefix('{').is_some_and(after_key)
}

/// `line` from the bracket that opens a list of cells, which may follow a name, as in `grid = [`.
pub fn opening<'a>(input: &str, line: Line<'a>) -> Option<&'a str> {
    /// Enough to get past `int map[3][3] =`, and a bound on the work for a long line.
    const BRACKETS_TRIED: usize = 8;
    let brackets = line.text.match_indices(OPENERS).take(BRACKETS_TRIED);
    let opens = |&(name, list): &(&str, &str)| {
        let inside = list[1..].trim_start();
        let holds_cells = inside.is_empty()
            || inside.starts_with(|c: char| "[{\"'".contains(c) || c.is_ascii_digit())
            || inside.contains([',', ' ']) && !prose::has_word(line.part(list));
        (name.is_empty() || name.trim_end().ends_with(['=', ':', '(']) || inside.starts_with('['))
            && holds_cells
            && !is_object(&input[offset(input, list)..])
            && !prose::is_comment(line)
    };
    brackets.map(|(at, _)| line.text.split_at(at)).find(opens).map(|(_, list)| list)
}

/// The rows in `lines`, which are lines of `input`. A `None` ends each table.
///
/// A row is an innermost list, or a string of several characters. In a list with no lists around
/// it, each line is a row.
pub fn rows<'a>(
    input: &'a str,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Result<Option<Row<'a>>, ParseError>> + Clone {
    let (lines, line) = (lines.filter(|&line| !prose::is_comment(line)), Line::new(1, ""));
    Scanner { input, lines, line, rest: "", depth: 0, is_in_row: false, title: None }
}

#[derive(Clone)]
struct Scanner<'a, I> {
    input: &'a str,
    lines: I,
    line: Line<'a>,
    /// What is left of `line`.
    rest: &'a str,
    depth: usize,
    /// Whether the innermost open list holds cells, so that its end is not the table's.
    is_in_row: bool,
    /// A title that no list has followed yet.
    title: Option<Line<'a>>,
}

impl<'a, I: Iterator<Item = Line<'a>>> Iterator for Scanner<'a, I> {
    type Item = Result<Option<Row<'a>>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.rest = self.rest.trim_start_matches(is_list_gap);
            if self.rest.is_empty() {
                if self.next_line().is_none() {
                    let is_unclosed = std::mem::take(&mut self.depth) > 0;
                    let unclosed = is_unclosed.then(|| self.line.error(self.line.end(), UNCLOSED));
                    return unclosed.or(self.title.take().map(prose::stray)).map(Err);
                } else if self.depth == 0 {
                    self.rest = opening(self.input, self.line).unwrap_or_default();
                    if self.rest.is_empty() {
                        return Some(self.skip_line().map(|()| None));
                    }
                }
            } else if let Some(rest) = self.rest.strip_prefix(OPENERS) {
                (self.rest, self.is_in_row, self.title) = (rest, false, None);
                self.depth += 1;
            } else if self.depth == 0 {
                // What follows the last bracket belongs to the other program, unless it is a list.
                let rest = std::mem::take(&mut self.rest);
                if rest.contains('[') {
                    return Some(Err(self.line.error(rest, "expected one list on this line")));
                }
            } else if let Some(rest) = self.rest.strip_prefix(CLOSERS) {
                (self.rest, self.depth) = (rest, self.depth - 1);
                if !std::mem::take(&mut self.is_in_row) {
                    return Some(Ok(None));
                }
            } else {
                return Some(self.row().map(Some));
            }
        }
    }
}

impl<'a, I: Iterator<Item = Line<'a>>> Scanner<'a, I> {
    fn next_line(&mut self) -> Option<()> {
        self.line = self.lines.next()?;
        self.rest = self.line.text;
        Some(())
    }

    /// Accepts a line outside the lists if it is a title, or part of the code around them.
    fn skip_line(&mut self) -> Result<(), ParseError> {
        let Self { line, .. } = *self;
        let has_cells = line.text.contains(|c: char| c.is_alphanumeric() || c == '.');
        let is_member =
            line.text.trim_start_matches(['{', ' ']).starts_with('"') && line.text.contains(':');
        if has_cells && !is_member && !line.text.ends_with(')') {
            if !prose::is_title(line, None) {
                return Err(
                    line.error(line.text, "expected a row in brackets, as on the other lines")
                );
            }
            self.title.get_or_insert(line);
        }
        Ok(())
    }

    fn row(&mut self) -> Result<Row<'a>, ParseError> {
        let (first_line, mut last);
        (first_line, (last, self.rest)) = (self.line, split_item(self.rest));
        let (first, string) = (last, unquoted(last));
        let is_cell = string.chars().nth(1).is_none() || self.depth > 1 && rows::is_cell(string);
        if string.len() < first.len() && !is_cell {
            return Ok(Row::new(first_line.part(string), Separator::Packed));
        }
        self.is_in_row = true;
        // A semicolon ends the row, unless it is what separates the cells.
        let has_semicolons = self.rest.trim_start().starts_with(';');
        loop {
            self.rest =
                self.rest.trim_start_matches(|c| is_list_gap(c) && (c != ';' || has_semicolons));
            if self.rest.starts_with(OPENERS) {
                return Err(self.line.error(self.rest, "expected a cell, or the end of the row"));
            } else if self.rest.starts_with([']', '}', ';']) {
                break;
            } else if !self.rest.is_empty() {
                (last, self.rest) = split_item(self.rest);
            } else if self.depth == 1 || self.next_line().is_none() {
                break;
            }
        }
        let [line_start, start, end] =
            [first_line.raw, first, &last[last.len()..]].map(|it| offset(self.input, it));
        let mut line = first_line.part(&self.input[start..end]);
        line.raw = &self.input[line_start..end.max(line_start + line.raw.len())];
        Ok(Row::new(line, Separator::List))
    }
}
