//! Straight runs over the grid, a machine word at a time.

use super::bits::Bits;
use crate::utils::{Direction, Point};

/// For each straight direction, the cells that a run that way passes over. Columns are stored as
/// rows, so that they are as quick to scan.
pub struct Runs {
    east: Bits,
    west: Bits,
    south: Bits,
    north: Bits,
}

impl Runs {
    /// Runs that pass over `cells`, whichever way they go.
    pub fn over(cells: Bits) -> Self {
        let columns = cells.transposed();
        Self { east: cells.clone(), west: cells, south: columns.clone(), north: columns }
    }

    /// Runs that stop at a wall or a jump point: a cell just past the end of a wall alongside.
    pub fn to_jump_points(open: &Bits) -> Self {
        let passable = |open: &Bits, behind: isize| {
            let opens = |side: usize| {
                open.starting_at(side) & !open.starting_at(side.wrapping_add_signed(behind))
            };
            let stride = open.layout.stride;
            open.subset(|at| open.starting_at(at) & !opens(at - stride) & !opens(at + stride))
        };
        let columns = open.transposed();
        Self {
            east: passable(open, -1),
            west: passable(open, 1),
            south: passable(&columns, -1),
            north: passable(&columns, 1),
        }
    }

    #[inline]
    pub fn place(&self, point: Point) -> Place {
        let in_columns = self.south.layout.cell(Point::new(point.y, point.x));
        Place { in_rows: self.east.layout.cell(point), in_columns }
    }

    #[inline(always)]
    pub fn step(&self, from: Place, way: Direction) -> Place {
        let Point { x, y } = way.offset();
        let (row, column) = (self.east.layout.stride as i64, self.south.layout.stride as i64);
        Place {
            in_rows: from.in_rows.wrapping_add_signed((y * row + x) as isize),
            in_columns: from.in_columns.wrapping_add_signed((x * column + y) as isize),
        }
    }

    /// The steps from `from` to the first cell that stops a run in the straight direction `way`.
    #[inline(always)]
    pub fn reach(&self, from: Place, way: Direction) -> usize {
        1 + match way {
            Direction::East => self.east.run_forward(from.in_rows + 1),
            Direction::West => self.west.run_backward(from.in_rows - 1),
            Direction::South => self.south.run_forward(from.in_columns + 1),
            _ => self.north.run_backward(from.in_columns - 1),
        }
    }
}

/// A cell's index in the map, and in the transposed map.
#[derive(Clone, Copy)]
pub struct Place {
    in_rows: usize,
    in_columns: usize,
}
