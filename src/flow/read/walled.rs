//! Squares a space apart, with walls and warps drawn between and around them.
//!
//! ```text
//! A .|. B ~
//!   -
//! A . . B
//!     ~
//! ```

use itertools::Itertools;

use super::sketch::{Sign, Sketch, signs};
use crate::flow::board::{Board, Shape};
use crate::utils::Direction::{East, South};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

/// Each row and a line under it, and one more to be refused.
const MAX_LINES: usize = 2 * Board::MAX_SIDE + 1;

fn is_only(symbol: char, line: Line<'_>) -> bool {
    signs(line).all(|sign| sign.symbol == symbol)
}

fn is_row(line: Line<'_>) -> bool {
    !is_only('-', line) && !is_only('~', line)
}

/// Whether `lines` are meant as this layout: they show a wall or a warp, and most rows fit it.
pub fn recognises(lines: &[Line<'_>]) -> bool {
    let lines = &lines[..lines.len().min(MAX_LINES)];
    let rows = lines.iter().filter(|&&line| is_row(line)).collect_vec();
    let is_apart = |row: &Line<'_>| {
        row.text.chars().skip(1).step_by(2).all(|gap| gap == '|' || gap.is_whitespace())
    };
    let has_marks = |row: &&Line<'_>| row.text.contains('|') || row.text.ends_with('~');
    let dashes_are_cells = rows.iter().any(|row| row.text.contains('-'));
    (rows.iter().any(has_marks) || rows.len() < lines.len() && !dashes_are_cells)
        && !rows.is_empty()
        && 2 * rows.iter().filter(|row| is_apart(row)).count() >= rows.len()
}

struct Row<'a> {
    line: Line<'a>,
    cells: Vec<Sign<'a>>,
    /// The cells that have a wall to their east.
    walled: Vec<i64>,
    is_warped: bool,
}

impl<'a> Row<'a> {
    fn read(line: Line<'a>) -> Result<Self, ParseError> {
        let mut signs = signs(line).collect_vec();
        let is_warped = signs.pop_if(|sign| sign.symbol == '~').is_some();
        let (mut cells, mut walled) = (Vec::<Sign<'a>>::new(), Vec::new());
        for (index, &sign) in signs.iter().enumerate() {
            if sign.symbol == '|' {
                if cells.is_empty() || signs.get(index + 1).is_none_or(|next| next.symbol == '|') {
                    return Err(sign.error("expected a cell on each side of this wall"));
                }
                walled.push(cells.len() as i64 - 1);
            } else if cells.last().is_some_and(|last| last.column + 1 == sign.column) {
                return Err(sign.error("expected a space or `|` between two cells"));
            } else if cells.len() == Board::MAX_SIDE {
                return Err(sign.too_far());
            } else {
                cells.push(sign);
            }
        }
        Ok(Self { line, cells, walled, is_warped })
    }

    /// The column of the board that `sign`, on another line, is in line with.
    fn column_of(&self, sign: Sign<'_>) -> Result<i64, ParseError> {
        let x = self.cells.iter().position(|cell| cell.column == sign.column);
        let astray = || sign.error(format!("expected this `{}` right under a cell", sign.symbol));
        x.map(|x| x as i64).ok_or_else(astray)
    }
}

/// Reads lines that [`recognises`] accepts.
pub fn read<'a>(lines: &[Line<'a>]) -> Result<Sketch<'a>, ParseError> {
    let rows = lines.iter().filter(|&&line| is_row(line)).take(Board::MAX_SIDE + 1);
    let rows: Vec<_> = rows.map(|&line| Row::read(line)).try_collect()?;
    if let Some(row) = rows.get(Board::MAX_SIDE) {
        return Err(row.cells[0].too_far());
    }
    // The commonest width is the right one, so that a broken first row is the one blamed.
    let widths = || rows.iter().map(|row| row.cells.len());
    let alike = |width: &usize| widths().filter(|other| other == width).count();
    let width = widths().rev().max_by_key(alike).unwrap_or(0);
    if let Some(Row { line, cells, .. }) = rows.iter().find(|row| row.cells.len() != width) {
        let cause =
            format!("this row has {} cells; expected {width}, as in the others", cells.len());
        return Err(match cells.get(width) {
            Some(extra) => extra.error(cause),
            None => line.error(line.end(), cause),
        });
    }
    let cell = |Point { x, y }| Some(rows[y as usize].cells[x as usize]);
    let mut sketch = Sketch::new(Grid::from_fn(width, rows.len(), cell), Shape::Square);

    let mut rows_above = 0;
    for &line in lines {
        let y = rows_above as i64;
        if is_row(line) {
            let row = &rows[rows_above];
            let cells = row.walled.iter().map(|&x| Point::new(x, y));
            sketch.walls.extend(cells.map(|cell| [cell, cell + East]));
            sketch.warped_rows.extend(row.is_warped.then_some(y));
            rows_above += 1;
            continue;
        }
        // The row below is the better guide: a paste often loses its first line's indent.
        let guide = &rows[rows_above.min(rows.len() - 1)];
        for sign in signs(line) {
            match (sign.symbol, rows_above == rows.len()) {
                ('~', true) => sketch.warped_columns.push(guide.column_of(sign)?),
                ('~', false) => return Err(sign.error("a column's `~` goes under the last row")),
                (_, false) if rows_above > 0 => {
                    let cell = Point::new(guide.column_of(sign)?, y - 1);
                    sketch.walls.push([cell, cell + South]);
                }
                _ => return Err(sign.error("expected a row above and below this wall")),
            }
        }
    }
    Ok(sketch)
}
