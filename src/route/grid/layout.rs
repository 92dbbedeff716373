//! How cells are numbered in the flat arrays.

use crate::utils::{Direction, Point};

/// A cell's index in a [`Layout`].
pub type Cell = usize;

/// Numbers a map's cells row by row inside a border of walls, so that no step needs a bounds check.
/// One border column serves both sides, since the end of a row touches the start of the next.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
    /// `2^64 / stride`, rounded up, which turns a division into a multiplication.
    reciprocal: u64,
    offsets: [isize; 8],
}

impl Layout {
    pub fn new(width: usize, height: usize) -> Self {
        let stride = width.max(1) + 1;
        let offsets = Direction::ALL.map(|direction| {
            (direction.offset().y * stride as i64 + direction.offset().x) as isize
        });
        Self { width, height, stride, reciprocal: u64::MAX / stride as u64 + 1, offsets }
    }

    /// The length of an array with a place for every cell and the border.
    pub fn len(&self) -> usize {
        (self.height + 2) * self.stride + 1
    }

    pub fn contains(&self, point: Point) -> bool {
        (point.x as u64) < self.width as u64 && (point.y as u64) < self.height as u64
    }

    /// The cell at `point`, if that is on the map.
    #[inline]
    pub fn find(&self, point: Point) -> Option<Cell> {
        self.contains(point).then(|| self.cell(point))
    }

    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        ((point.y + 1) * self.stride as i64 + point.x + 1) as usize
    }

    #[inline]
    pub fn point(&self, cell: Cell) -> Point {
        let row = ((u128::from(self.reciprocal) * cell as u128) >> 64) as usize;
        Point::new((cell - row * self.stride) as i64 - 1, row as i64 - 1)
    }

    /// The cell that lies `steps` steps from `cell`.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction, steps: usize) -> Cell {
        cell.wrapping_add_signed(self.offsets[direction as usize] * steps as isize)
    }
}
