//! Matrices in brackets, as JSON, Python and `NumPy` print them. A list of matrices is a pack.

use super::dots;
use super::entry::PackEntry;
use super::rules::Rules;
use super::table::Token;
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

/// A row's line, and its cells as they are written there.
type Row<'a> = (Line<'a>, Vec<&'a str>);

/// The line from its first bracket on, if only a name, as in `grid = [`, comes before that.
fn from_bracket(line: Line<'_>) -> Option<&str> {
    let (lead, rest) = line.text.split_at(line.text.find('[')?);
    (lead.is_empty() || lead.trim_end().ends_with(['=', ':', '('])).then_some(rest)
}

pub fn opens(line: Line<'_>) -> bool {
    from_bracket(line).is_some_and(|rest| {
        let inside = rest[1..].trim_start();
        inside.is_empty()
            || inside.starts_with(['[', '"', '\''])
            || inside.contains([',', ' ']) && !line.is_prose()
    })
}

#[derive(Default)]
struct Reader<'a> {
    depth: usize,
    /// The cells of the innermost open list, each with its line.
    cells: Vec<(Line<'a>, &'a str)>,
    rows: Vec<Row<'a>>,
    matrices: Vec<Vec<Row<'a>>>,
}

pub fn read(lines: &[Line<'_>], rules: Rules) -> Result<Vec<PackEntry>, ParseError> {
    let mut reader = Reader::default();
    for &line in lines.iter().filter(|line| !line.is_comment()) {
        if reader.depth > 0 {
            reader.take(line, line.text)?;
        } else if let Some(rest) = from_bracket(line).filter(|_| opens(line)) {
            reader.take(line, rest)?;
        } else if line.is_prose() || !line.text.contains(|c: char| c.is_alphanumeric() || c == '.')
        {
            reader.end_matrix();
        } else {
            return Err(line.error(line.text, "expected a row in brackets, as on the other lines"));
        }
    }
    reader.end_matrix();
    let last = lines[lines.len() - 1];
    if reader.depth > 0 || reader.matrices.is_empty() {
        return Err(
            last.error(last.end(), "expected rows of cells in brackets, and each bracket closed")
        );
    }
    let entry = |rows: &Vec<Row<'_>>| {
        let lines = rows[0].0.number()..=rows[rows.len() - 1].0.number();
        PackEntry::foreign(dots::board_of_rows(rows, token, rules), lines)
    };
    Ok(reader.matrices.iter().map(entry).collect())
}

impl<'a> Reader<'a> {
    fn take(&mut self, line: Line<'a>, mut rest: &'a str) -> Result<(), ParseError> {
        while let Some(mark) = rest.chars().next() {
            let mut length = mark.len_utf8();
            match mark {
                '[' if !self.cells.is_empty() => {
                    return Err(line.error(rest, "expected a cell, or the end of the row"));
                }
                '[' => self.depth += 1,
                ']' if self.depth > 0 => self.close(),
                ',' | ';' | ')' | '}' | ' ' | '\t' => {}
                _ if self.depth == 0 && rest.contains('[') => {
                    return Err(line.error(rest, "expected one list on this line"));
                }
                // What follows the outermost bracket is the other program's business.
                _ if self.depth == 0 => break,
                '"' | '\'' => {
                    length += 1 + rest[1..]
                        .find(mark)
                        .ok_or_else(|| line.error(rest, "this quote is not closed"))?;
                    self.cells.push((line, &rest[1..length - 1]));
                }
                _ => {
                    length = rest.find([',', ' ', '\t', '[', ']']).unwrap_or(rest.len());
                    self.cells.push((line, &rest[..length]));
                }
            }
            rest = &rest[length..];
        }
        Ok(())
    }

    fn close(&mut self) {
        self.depth -= 1;
        let cells = std::mem::take(&mut self.cells);
        let is_whole_row = |&(_, cell): &(_, &str)| {
            cell.chars().nth(1).is_some()
                && (self.rows.is_empty() && token(Line::new(1, cell), cell).is_err())
        };
        if cells.iter().any(is_whole_row) && cells.iter().all(|(_, cell)| cell.len() > 1) {
            // A list of strings, each of which is a row.
            self.rows.extend(
                cells
                    .into_iter()
                    .map(|(line, row)| (line, row.split_inclusive(|_| true).collect())),
            );
            self.end_matrix();
        } else if let Some(&(line, _)) = cells.first() {
            self.rows.push((line, cells.into_iter().map(|(_, cell)| cell).collect()));
        } else {
            self.end_matrix();
        }
    }

    fn end_matrix(&mut self) {
        if !self.rows.is_empty() {
            self.matrices.push(std::mem::take(&mut self.rows));
        }
    }
}

fn token(line: Line<'_>, cell: &str) -> Result<Token, ParseError> {
    let mut marks = cell.chars();
    match (cell, marks.next(), marks.next()) {
        ("" | " " | "." | "0" | "_" | "-" | "null" | "None", ..) => Ok(Token::Empty),
        ("#", ..) => Ok(Token::Hole),
        _ if text::is_number(cell) => cell
            .parse()
            .map(Token::Number)
            .map_err(|_| line.error(cell, "this number is too large for a colour")),
        (_, Some(mark), None) => Ok(Token::Mark(mark)),
        _ => Err(line.error(cell, "expected 0 for an empty cell, or a colour's number or letter")),
    }
}
