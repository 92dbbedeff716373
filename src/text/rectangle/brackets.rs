//! Finds the rows in nested lists, as JSON, Python, `NumPy`, C and MATLAB write them.

use std::mem::take;

use itertools::Itertools;

use crate::text::rectangle;
use crate::text::{Line, Lines, Parsed, Row, Separator, is_number, prose, rows};
use crate::utils::{Point, memory};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// Rows are collected, at 56 bytes each, so this bounds their memory at 224 MiB.
const MAX_ROWS: usize = 1 << 22;

/// Whether `text` starts as a JSON object does.
fn is_object(text: &str) -> bool {
    let after_key = text.strip_prefix('{').map(|inside| rows::split_item(inside.trim_start()).1);
    after_key.is_some_and(|rest| rest.trim_start().starts_with(':'))
}

/// `line` from the bracket that shows a file to be a table in brackets. Unlike [`opening`], this
/// passes over `(0, 1)`, which is more likely a point.
pub fn table_start<'a>(input: &str, line: Line<'a>) -> Option<&'a str> {
    let list = opening(input, line)?;
    let first = list.trim_start_matches(OPENERS).split_once(')');
    first.is_none_or(|(inside, _)| inside.parse::<Point>().is_err()).then_some(list)
}

/// `line` from the bracket that opens a list of cells, which may follow a name, as in `grid = [`.
fn opening<'a>(input: &str, line: Line<'a>) -> Option<&'a str> {
    /// Enough to get past `int map[3][3] =`, and a bound on the work for a long line.
    const BRACKETS_TRIED: usize = 8;
    let brackets = line.text.match_indices(OPENERS).take(BRACKETS_TRIED);
    let opens = |&(name, list): &(&str, &str)| {
        let inside = list[1..].trim_start();
        let items = inside.split(CLOSERS).next().unwrap_or(inside);
        let is_round = list.starts_with('(');
        let is_cell_start = |c: char| "[{(\"'".contains(c) || c.is_ascii_digit() && !is_round;
        let has_gaps = items.contains(',') || items.contains(' ') && !is_round;
        let is_cells = || has_gaps && !prose::has_word(line.part(items));
        let holds_cells = inside.chars().next().is_none_or(is_cell_start) || is_cells();
        // R prints `[,1]` above a column, and `[1,]` before a row.
        let is_label = !is_round && items.contains(',') && is_number(items.trim_matches(','));
        let is_nested = inside.starts_with('[') && !is_round;
        (name.is_empty() || name.trim_end().ends_with(['=', ':', '(']) || is_nested)
            && holds_cells
            && !is_label
            && !is_object(rectangle::span(input, list, input))
            && !prose::is_comment(line)
    };
    brackets.map(|(at, _)| line.text.split_at(at)).find(opens).map(|(_, list)| list)
}

/// A list of rows, of which it has at least one.
#[derive(Default)]
pub struct Table<'a> {
    /// Without any number at its end, so that `level1` and `level2` are alike. It may be empty.
    pub name: Line<'a>,
    pub rows: Vec<Row<'a>>,
}

/// At least one table, and the text around the tables: titles, and statements such as `"name": "x"`.
type Contents<'a> = (Vec<Table<'a>>, Vec<Line<'a>>);

/// Reads `lines`, which are lines of `input`.
///
/// A row is an innermost list, or a string of several characters. In a list with no lists around
/// it, each line is a row.
pub fn tables<'a>(input: &'a str, lines: impl Lines<'a>) -> Parsed<Contents<'a>> {
    let mut lines = lines.filter(|&line| !prose::is_comment(line));
    let (mut tables, mut table, mut around) = (Vec::new(), Table::default(), Vec::new());
    let mut finish = |table: &mut Table<'a>| {
        let rows = take(&mut table.rows);
        tables.extend((!rows.is_empty()).then_some(Table { rows, ..*table }));
    };
    // `is_in_row` says that the innermost open list holds cells, so that its end is not the table's.
    let (mut depth, mut is_in_row, mut title, mut line) = (0, false, None, Line::default());
    let mut row_count = 0;
    while let Some(next) = lines.next() {
        line = next;
        if depth == 0 && opening(input, line).is_none() {
            finish(&mut table);
            if !is_code(line) {
                prose::is_title(line, None).then_some(()).ok_or_else(|| rectangle::stray(line))?;
                title = title.or(Some(line));
            }
        }
        loop {
            line.text = line.text.trim_start_matches(rows::is_list_gap);
            if row_count + around.len() > MAX_ROWS {
                return Err(line.refuse(format!("over the limit of {MAX_ROWS} rows in brackets")));
            } else if depth == 0 {
                let list = opening(input, line).unwrap_or(line.end());
                let code =
                    prose::without_comment(line.part(&line.text[..line.text.len() - list.len()]));
                if (!list.is_empty() || line.text != next.text) && changes_list(code.text) {
                    return Err(code.refuse("this code could change the list; keep only the list"));
                }
                let mut before = statements(code);
                if !list.is_empty()
                    && let Some(name) = before.next().and_then(name_in)
                    && name.text != table.name.text
                {
                    finish(&mut table);
                    table.name = name;
                }
                around.extend(before.take(MAX_ROWS + 1));
                line.text = list;
            }
            let Some(mark) = line.text.chars().next() else { break };
            if OPENERS.contains(&mark) {
                (depth, is_in_row, title) = (depth + 1, false, None);
            } else if CLOSERS.contains(&mark) {
                depth -= 1;
                if !take(&mut is_in_row) {
                    finish(&mut table);
                }
            } else {
                let row = take_row(input, &mut line, (depth > 1).then_some(&mut lines))?;
                (is_in_row, row_count) = (row.separator == Separator::List, row_count + 1);
                memory::grow(&table.rows, 1).map_err(|lack| line.refuse(lack))?;
                table.rows.push(row);
                continue;
            }
            line.text = &line.text[1..];
        }
    }
    finish(&mut table);
    if depth > 0 || tables.is_empty() {
        return Err(line.refuse("expected rows of cells in brackets, and each bracket closed"));
    }
    title.map_or(Ok((tables, around)), |line| Err(rectangle::stray(line)))
}

/// Checks that the tables have one name. Of `walls` and `grid`, only one holds the cells.
pub fn check_names(tables: &[Table<'_>]) -> Parsed<()> {
    let names = tables.iter().map(|table| table.name).filter(|name| !name.is_blank());
    names.unique_by(|name| name.text).next_tuple().map_or(Ok(()), |(first, other)| {
        let names = format!("either `{}` or `{}`", first.text, other.text);
        Err(other.refuse(format!("{names} could hold the cells; keep only the list that does")))
    })
}

/// Whether `code` beside a list could change it, as a method, a slice or MATLAB's `'` after it would,
/// or a call around it that turns, flips or inverts it.
fn changes_list(code: &str) -> bool {
    let is_operator = |after: &str| match after.as_bytes() {
        [b'.', ..] => !after.starts_with(".tolist") && !after.starts_with(".astype"),
        start => matches!(start, [b'[', b':', ..] | [b'\''] | [b'\'', b';' | b' ', ..]),
    };
    let code = code.trim_end().split('"').step_by(2).join("");
    let callee = code.rsplit_once('(').and_then(|it| it.0.rsplit('=').next()).unwrap_or_default();
    !code.ends_with('=') && code.split(')').any(is_operator)
        || ["transpose", "flip", "rot90", "reshape", "~", "1 -", "1-"]
            .iter()
            .any(|it| callee.contains(it))
}

/// The parts of `code` between its commas and braces, last first. A string stays whole, and so do
/// numbers such as `2, 2`.
fn statements(code: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let (mut is_quoted, mut is_before_digit) = (false, false);
    let parts = code.text.rsplit(move |mark: char| {
        is_quoted ^= mark == '"';
        let splits = !is_quoted && !is_before_digit && ",;{}".contains(mark);
        is_before_digit = mark.is_ascii_digit() || is_before_digit && " -".contains(mark);
        splits
    });
    parts.map(move |part| code.part(part.trim())).filter(|part| !part.is_blank())
}

/// The name that `statement` gives to the list after it. Keys such as `"0"` and `"1"` differ, as
/// pandas gives them to columns.
fn name_in(statement: Line<'_>) -> Option<Line<'_>> {
    let name = statement.text.split(['=', ':', '[']).next()?;
    let is_key = name.trim_end().ends_with('"') && !name.contains(char::is_alphabetic);
    let name = name.trim_matches(|c: char| !c.is_alphabetic() && !is_key);
    (!name.is_empty()).then(|| statement.part(name))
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
    mut more_lines: Option<&mut impl Lines<'a>>,
) -> Parsed<Row<'a>> {
    let (first_line, mut item);
    (first_line, (item, line.text)) = (*line, rows::split_item(line.text));
    let string = rows::unquoted(item);
    let is_cell = string.chars().nth(1).is_none() || more_lines.is_some() && rows::is_cell(string);
    if string != item && !is_cell {
        return Ok(Row::new(first_line.part(string), Separator::Packed));
    }
    // A semicolon ends the row, unless it is what separates the cells.
    let has_semicolons = line.text.trim_start().starts_with(';');
    let is_gap = |mark| rows::is_list_gap(mark) && (mark != ';' || has_semicolons);
    loop {
        line.text = line.text.trim_start_matches(is_gap);
        match line.text.chars().next() {
            Some('[' | '{' | '(') => return Err(line.refuse("expected a cell, or the row's end")),
            Some(']' | '}' | ')' | ';') => break,
            Some(_) => (item, line.text) = rows::split_item(line.text),
            None => match more_lines.as_mut().and_then(Iterator::next) {
                Some(next) => *line = next,
                None => break,
            },
        }
    }
    let mut whole = first_line.part(rectangle::span(input, first_line.text, item));
    whole.raw = rectangle::span(input, first_line.raw, line.raw);
    Ok(Row::new(whole, Separator::List))
}
