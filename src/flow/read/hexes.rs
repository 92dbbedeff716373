//! Hexes as they stand on the screen, with half a row on each line.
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

use itertools::Itertools;

use super::sketch::{Sign, Sketch, signs};
use crate::flow::board::{Board, Shape};
use crate::utils::Direction::{North, NorthEast, NorthWest};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

fn is_joint(sign: &Sign<'_>) -> bool {
    "│╱╲".contains(sign.symbol)
}

/// Whether the lines start in different columns, as those of hexes do.
pub fn is_staggered(lines: &[Line<'_>]) -> bool {
    !lines.iter().map(|&line| signs(line).next().map(|sign| sign.column)).all_equal()
}

fn common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

pub fn read<'a>(lines: &[Line<'a>]) -> Result<Sketch<'a>, ParseError> {
    let numbered = lines.iter().take(2 * Board::MAX_SIDE + 1).enumerate();
    let all = numbered.flat_map(|(half_row, &line)| signs(line).map(move |sign| (half_row, sign)));
    let (joints, cells): (Vec<_>, Vec<_>) = all.partition(|(_, sign)| is_joint(sign));
    let Some(left) = cells.iter().map(|(_, sign)| sign.column).min() else {
        return Err(lines[0].error(lines[0].text, "expected the cells of a board of hexes"));
    };
    if let Some((_, sign)) = cells.iter().find(|(_, sign)| sign.symbol == '|') {
        return Err(sign.error("a wall between hexes is a line `wall X,Y X,Y` under the rows"));
    }
    // Columns are usually two characters apart, and a slip should be blamed on its own cell.
    let on_even = cells.iter().filter(|(_, sign)| (sign.column - left).is_multiple_of(2)).count();
    let pitch = match cells.iter().map(|(_, sign)| sign.column - left).fold(0, common_divisor) {
        1 if 4 * on_even > 3 * cells.len() => 2,
        pitch => pitch,
    };
    // A lone column has no lines between its cells.
    let place = |half_row: usize, sign: Sign<'_>| match (sign.column - left).checked_div(pitch) {
        Some(x) => Point::new(x as i64, half_row as i64 / 2),
        None => Point::new(0, half_row as i64),
    };
    let shape = Shape::Hex { odd_columns_higher: place(0, cells[0].1).x % 2 == 1 };

    let mut corner = Point::default();
    for &(half_row, sign) in &cells {
        let Point { x, y } = place(half_row, sign);
        let is_in_line = || {
            (sign.column - left).is_multiple_of(pitch)
                && shape.is_higher(x) == half_row.is_multiple_of(2)
        };
        if pitch > 0 && !is_in_line() {
            return Err(sign.error(
                "this hex is out of line; expected each line to hold every other column, \
                 between those of the line above",
            ));
        } else if x.max(y) >= Board::MAX_SIDE as i64 {
            return Err(sign.too_far());
        }
        corner = Point::new(corner.x.max(x), corner.y.max(y));
    }
    let mut grid = Grid::filled(corner.x as usize + 1, corner.y as usize + 1, None);
    for &(half_row, sign) in &cells {
        grid[place(half_row, sign)] = Some(sign);
    }
    let mut sketch = Sketch::new(grid, shape);

    for (half_row, joint) in joints {
        let (half_row, column, side) = match joint.symbol {
            '╱' => (half_row, joint.column.wrapping_sub(1), NorthEast),
            '╲' => (half_row, joint.column + 1, NorthWest),
            _ => (half_row + 1, joint.column, North),
        };
        let found =
            cells.binary_search_by_key(&(half_row, column), |(at, sign)| (*at, sign.column));
        let index = found.map_err(|_| joint.error("this pipe starts at no cell"))?;
        sketch.pipes.push((place(half_row, cells[index].1), side));
    }
    Ok(sketch)
}
