//! Reads hexes as they stand on the screen, with half a row on each line.
//!
//! In a solution, `│` joins the cells above and below it, and `╱` or `╲` joins the cell beside it to
//! the one that it points up at.
//!
//! ```text
//!   A            A
//! .   .        A╱  A
//!   .          │ A╱│
//! .   A        A╱  A
//! ```

use super::raw::{RawBoard, TOO_LARGE};
use crate::flow::board::{Board, Shape};
use crate::text::{Line, Parsed, Separator};
use crate::utils::Direction::{North, NorthEast, NorthWest};
use crate::utils::{Grid, Point};

const OUT_OF_LINE: &str = "this hex is out of line; expected each line to hold every other column, \
                           between those of the line above";

/// A character, and where it stands on the screen.
struct Glyph<'a> {
    half_row: usize,
    column: usize,
    place: Line<'a>,
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}

pub fn read<'a>(lines: &[Line<'a>]) -> Parsed<RawBoard<'a>> {
    // These bounds are past any board, so what they cut off is refused anyway.
    let glyphs = lines.iter().zip(0..=2 * Board::MAX_SIDE).flat_map(|(&line, half_row)| {
        let glyph = move |(column, mark)| Glyph { half_row, column, place: line.part(mark) };
        line.columns().take(4 * Board::MAX_SIDE).map(glyph)
    });
    let (joints, cells): (Vec<_>, Vec<_>) = glyphs.partition(|it| "│╱╲".contains(it.place.text));
    let no_cells = || lines[0].refuse("expected the cells of a board of hexes");
    let left = cells.iter().map(|cell| cell.column).min().ok_or_else(no_cells)?;
    // Columns are usually two characters apart, and a slip should be blamed on its own cell.
    let offsets = || cells.iter().map(|cell| cell.column - left);
    let pitch = match offsets().fold(0, gcd) {
        1 if 4 * offsets().filter(|it| it % 2 == 0).count() > 3 * cells.len() => 2,
        pitch => pitch,
    };
    // A lone column has no lines between its cells, but for those of its pipes.
    let position = |cell: &Glyph<'_>| match (cell.column - left).checked_div(pitch) {
        Some(x) => Point::new(x as i64, cell.half_row as i64 / 2),
        None => Point::new(0, cells.partition_point(|it| it.half_row < cell.half_row) as i64),
    };
    let mut raw = RawBoard::new(lines[0], Separator::Drawn);
    raw.shape = Shape::Hex { odd_columns_higher: position(&cells[0]).x % 2 == 1 };
    for cell in &cells {
        let Point { x, y } = position(cell);
        let is_in_line = || {
            (cell.column - left).is_multiple_of(pitch)
                && raw.shape.is_higher(x) == cell.half_row.is_multiple_of(2)
        };
        (raw.width, raw.height) = (raw.width.max(x as usize + 1), y as usize + 1);
        return Err(cell.place.refuse(match cell.place.text {
            "|" => "a wall between hexes is a line `wall X,Y X,Y` under the rows",
            _ if pitch > 0 && !is_in_line() => OUT_OF_LINE,
            _ if x.max(y) >= Board::MAX_SIDE as i64 => TOO_LARGE,
            _ => continue,
        }));
    }
    // A hex that is not typed is a hole.
    let mut grid = Grid::filled(raw.width, raw.height, lines[0].part("#"));
    for cell in &cells {
        grid[position(cell)] = cell.place;
    }
    grid.points().try_for_each(|at| raw.add(&grid[at], at, grid[at].text))?;

    for joint in joints {
        let (start, side) = match joint.place.text {
            "╱" => ((joint.half_row, joint.column.wrapping_sub(1)), NorthEast),
            "╲" => ((joint.half_row, joint.column + 1), NorthWest),
            _ => ((joint.half_row + 1, joint.column), North),
        };
        let index = cells.binary_search_by_key(&start, |cell| (cell.half_row, cell.column));
        let index = index.map_err(|_| joint.place.refuse("this pipe starts at no cell"))?;
        raw.pipes.push((position(&cells[index]), side, joint.place));
    }
    Ok(raw)
}
