//! Finds the rows in nested lists, as JSON, Python, `NumPy`, C and MATLAB write them.

use std::mem::take;

use super::prose;
use super::rows::{self, Row, Separator, is_list_gap, split_item, unquoted};
use crate::utils::ParseError;
use crate::utils::text::{Line, span};

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
/// Rows are collected, at 56 bytes each, so this bounds their memory at 224 MiB.
const MAX_ROWS: usize = 1 << 22;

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
            && !is_object(span(input, list, input))
            && !prose::is_comment(line)
    };
    brackets.map(|(at, _)| line.text.split_at(at)).find(opens).map(|(_, list)| list)
}

/// The tables in `lines`, which are lines of `input`. There is at least one, and each has a row.
///
/// A row is an innermost list, or a string of several characters. In a list with no lists around
/// it, each line is a row.
pub fn tables<'a>(
    input: &'a str,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Vec<Vec<Row<'a>>>, ParseError> {
    let mut lines = lines.filter(|&line| !prose::is_comment(line));
    let (mut tables, mut rows, mut row_count) = (Vec::new(), Vec::new(), 0);
    // `is_in_row` says that the innermost open list holds cells, so that its end is not the table's.
    let (mut depth, mut is_in_row, mut title, mut final_line) = (0, false, None, Line::default());
    let mut first_name = None;
    while let Some(mut line) = lines.next() {
        if depth == 0 {
            if line.text.contains("\"rules\"") {
                return Err(line.error(
                    line.text,
                    "rules are not read from JSON; remove them, and pass --rules",
                ));
            }
            let list = opening(input, line);
            if list.is_none() && !is_code(line) {
                prose::is_title(line, None).then_some(()).ok_or_else(|| prose::stray(line))?;
                title = title.or(Some(line));
            }
            if let Some(name) = list.and_then(|list| name_of(line, list)) {
                check_same_name(line, name, first_name.get_or_insert(name))?;
            }
            tables.extend((list.is_none() && !rows.is_empty()).then(|| take(&mut rows)));
            line.text = list.unwrap_or(line.end());
        }
        while let Some(mark) = line.text.chars().next() {
            if OPENERS.contains(&mark) {
                (depth, is_in_row, title) = (depth + 1, false, None);
            } else if depth == 0 && !is_list_gap(mark) {
                // What follows the last bracket belongs to the other program, unless it is a list.
                if line.text.contains('[') {
                    return Err(line.error(line.text, "expected one list on this line"));
                }
                break;
            } else if CLOSERS.contains(&mark) {
                depth -= 1;
                tables.extend((!take(&mut is_in_row) && !rows.is_empty()).then(|| take(&mut rows)));
            } else if row_count == MAX_ROWS {
                return Err(
                    line.error(line.text, format!("over the limit of {MAX_ROWS} rows in brackets"))
                );
            } else if !is_list_gap(mark) {
                let row = take_row(input, &mut line, (depth > 1).then_some(&mut lines))?;
                (is_in_row, row_count) = (row.separator == Separator::List, row_count + 1);
                rows.push(row);
                continue;
            }
            line.text = &line.text[mark.len_utf8()..];
        }
        final_line = line;
    }
    tables.extend((!rows.is_empty()).then_some(rows));
    if depth > 0 || tables.is_empty() {
        return Err(final_line.error(
            final_line.end(),
            "expected rows of cells in brackets, and each bracket closed",
        ));
    }
    title.map_or(Ok(tables), |line| Err(prose::stray(line)))
}

/// The name that `line` gives to its `list`, without any number at the end.
fn name_of<'a>(line: Line<'a>, list: &str) -> Option<&'a str> {
    let before = &line.text[..line.text.len() - list.len()];
    let before = before.split(['=', ':', '[']).next()?;
    Some(before.trim_matches(|c: char| !c.is_alphabetic())).filter(|name| !name.is_empty())
}

/// Lists named `level1` and `level2` are both cells, but of `start` and `grid` only one is.
fn check_same_name(line: Line<'_>, name: &str, first: &str) -> Result<(), ParseError> {
    if name == first {
        return Ok(());
    }
    let cause =
        format!("either `{first}` or `{name}` could hold the cells; keep only the list that does");
    Err(line.error(name, cause))
}

/// Whether a line outside the lists is blank, or part of the code or the JSON object around them.
fn is_code(line: Line<'_>) -> bool {
    line.text.trim_start_matches(['{', ' ']).starts_with('"') && line.text.contains(':')
        || line.text.ends_with(')') && prose::has_word(line)
        || !line.text.contains(|c: char| c.is_alphanumeric() || c == '.')
}

/// Takes a row off the front of `line`. A row in a nested list may go on in `more_lines`.
fn take_row<'a>(
    input: &'a str,
    line: &mut Line<'a>,
    mut more_lines: Option<&mut impl Iterator<Item = Line<'a>>>,
) -> Result<Row<'a>, ParseError> {
    let (first_line, mut item);
    (first_line, (item, line.text)) = (*line, split_item(line.text));
    let string = unquoted(item);
    let is_cell = string.chars().nth(1).is_none() || more_lines.is_some() && rows::is_cell(string);
    if string != item && !is_cell {
        return Ok(Row::new(first_line.part(string), Separator::Packed));
    }
    // A semicolon ends the row, unless it is what separates the cells.
    let has_semicolons = line.text.trim_start().starts_with(';');
    loop {
        line.text =
            line.text.trim_start_matches(|c| is_list_gap(c) && (c != ';' || has_semicolons));
        match line.text.chars().next() {
            Some('[' | '{') => {
                return Err(line.error(line.text, "expected a cell, or the end of the row"));
            }
            Some(']' | '}' | ';') => break,
            Some(_) => (item, line.text) = split_item(line.text),
            None => match more_lines.as_mut().and_then(Iterator::next) {
                Some(next) => *line = next,
                None => break,
            },
        }
    }
    let mut whole = first_line.part(span(input, first_line.text, item));
    whole.raw = span(input, first_line.raw, line.raw);
    Ok(Row::new(whole, Separator::List))
}
