//! Reads squares that stand a space apart, with walls and warps drawn between and around them.
//!
//! ```text
//! A .|. B ~
//!   -
//! A . . B
//!     ~
//! ```

use itertools::Itertools;

use super::raw::RawBoard;
use crate::flow::board::Board;
use crate::flow::board::builder::Element;
use crate::text::{Line, Parsed, Row, Separator};
use crate::utils::Direction::{East, South};
use crate::utils::Point;

fn is_row(line: Line<'_>) -> bool {
    !['-', '~'].into_iter().any(|mark| line.text.chars().all(|c| c == mark || c.is_whitespace()))
}

/// Reads `lines` if they are meant as this layout: they show a wall or a warp, and most rows fit it.
pub fn read<'a>(lines: &[Line<'a>]) -> Option<Parsed<RawBoard<'a>>> {
    // Each row may have a line under it, and one more row is enough to be refused.
    let lines = &lines[..lines.len().min(2 * Board::MAX_SIDE + 1)];
    let rows = lines.iter().copied().filter(|&line| is_row(line)).collect_vec();
    let is_spaced = |row: &&Line<'_>| {
        row.text.chars().skip(1).step_by(2).all(|gap| gap == '|' || gap.is_whitespace())
    };
    let has_marks = rows.iter().any(|row| row.text.contains('|') || row.text.ends_with('~'));
    let has_lines = rows.len() < lines.len() && !rows.iter().any(|row| row.text.contains('-'));
    ((has_marks || has_lines) && 2 * rows.iter().filter(is_spaced).count() >= rows.len().max(1))
        .then(|| raw(lines, &rows))
}

fn raw<'a>(lines: &[Line<'a>], rows: &[Line<'a>]) -> Parsed<RawBoard<'a>> {
    let cells = |line: Line<'a>| line.part(line.text.strip_suffix('~').unwrap_or(line.text));
    let split_rows = rows.iter().map(|&line| Row::new(cells(line), Separator::Drawn));
    let mut raw = RawBoard::read(&split_rows, Separator::Drawn, None)?;
    let mut y = 0;
    for &line in lines {
        if is_row(line) {
            let (row, mut x) = (cells(line).text, 0);
            for ((before, after), wall) in row.split('|').tuple_windows().zip(row.matches('|')) {
                x += before.split_whitespace().count() as i64;
                if x == 0 || after.trim().is_empty() {
                    return Err(line.error(wall, "expected a cell on each side of this wall"));
                }
                let cell = Point::new(x - 1, y as i64);
                raw.elements.push(Element::Wall(cell, cell + East));
            }
            raw.elements.extend(line.text.ends_with('~').then_some(Element::RowWarp(y as i64)));
            y += 1;
            continue;
        }
        // The row below is the better guide, because a paste often loses its first line's indent.
        let guide = rows[y.min(rows.len() - 1)].columns().filter(|&(_, mark)| mark != "|");
        let columns = guide.take(raw.width).collect_vec();
        for (column, mark) in line.columns() {
            let x = columns.iter().position(|&(at, _)| at == column);
            let above = x.map(|x| Point::new(x as i64, y as i64 - 1));
            let element = match (mark, above, (1..rows.len()).contains(&y)) {
                ("~", ..) if y < rows.len() => Err("a column's `~` goes under the last row".into()),
                ("-", _, false) => Err("expected a row above and below this wall".into()),
                (_, None, _) => Err(format!("expected this `{mark}` right under a cell")),
                ("~", Some(cell), _) => Ok(Element::ColumnWarp(cell.x)),
                (_, Some(cell), _) => Ok(Element::Wall(cell, cell + South)),
            };
            raw.elements.push(element.map_err(|cause: String| line.error(mark, cause))?);
        }
    }
    Ok(raw)
}
