//! Boards and solutions as text.

use std::fmt::{self, Write};

use super::board::{Board, Cell};
use super::pipes::Pipes;
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::{Neighbors, Point};

/// Each pipe's character, and the two sides that it joins.
pub const SHAPES: [(char, [Direction; 2]); 6] = [
    ('─', [West, East]),
    ('│', [North, South]),
    ('┌', [East, South]),
    ('┐', [West, South]),
    ('└', [North, East]),
    ('┘', [North, West]),
];

/// Writes the rows, with `empty` choosing the character of each cell that is no dot or hole.
fn draw(board: &Board, f: &mut fmt::Formatter<'_>, empty: impl Fn(Point) -> char) -> fmt::Result {
    for point in board.0.cells.points() {
        if point.x == 0 && point.y > 0 {
            f.write_char('\n')?;
        }
        f.write_char(match board.cell(point) {
            Cell::Empty => empty(point),
            Cell::Bridge => '+',
            Cell::Hole => '#',
            Cell::Dot(pair) => board.pairs()[pair].mark,
        })?;
    }
    Ok(())
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(self, f, |_| '.')
    }
}

impl fmt::Display for Pipes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(self.board(), f, |point| {
            let fits = |sides: &[Direction; 2]| self.links[point] == Neighbors::from_iter(*sides);
            SHAPES.iter().find(|(_, sides)| fits(sides)).map_or('.', |&(shape, _)| shape)
        })
    }
}
