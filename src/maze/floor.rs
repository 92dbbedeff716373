//! The formula for the walls, and both parts solved with the shared breadth-first search.

use crate::utils::Direction::{North, West};
use crate::utils::{Neighbors, Point, Search};

/// Why a question about the maze has no answer.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The start is a wall.
    #[error("the start {0} is a wall")]
    StartIsWall(Point),
    /// The target is a wall.
    #[error("the target {0} is a wall")]
    TargetIsWall(Point),
    /// Every cell that can be reached was visited, and the target is not among them.
    #[error("the target {0} cannot be reached from the start")]
    Unreachable(Point),
    /// The search gave up at this many cells. An answer may still exist.
    #[error("the search gave up at its limit of {0} cells")]
    SearchLimit(usize),
}

debug_as_display!(MazeError);

/// The floor for one favourite number. It covers every cell with `x, y ≥ 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maze {
    favourite: u64,
    search_limit: usize,
}

impl Maze {
    /// The most cells that one search visits.
    pub const SEARCH_LIMIT: usize = 3_000_000;

    /// The floor for this favourite number.
    #[must_use]
    pub const fn new(favourite: u64) -> Self {
        Self { favourite, search_limit: Self::SEARCH_LIMIT }
    }

    /// The favourite number.
    #[must_use]
    pub const fn favourite(self) -> u64 {
        self.favourite
    }

    /// Whether `cell` is floor rather than wall.
    #[must_use]
    pub fn is_open(self, cell: Point) -> bool {
        // A cell at the very edge of `i64` is a wall, so that no step from an open one overflows.
        let on_floor = (0..i64::MAX).contains(&cell.x) && (0..i64::MAX).contains(&cell.y);
        on_floor && self.formula(cell).count_ones().is_multiple_of(2)
    }

    /// `x² + 3x + 2xy + y + y² + favourite`, for a cell on the floor.
    fn formula(self, cell: Point) -> u128 {
        let (x, sum) = (u128::from(cell.x as u64), u128::from(cell.x as u64 + cell.y as u64));
        sum * sum + sum + 2 * x + u128::from(self.favourite)
    }

    /// The open cells that can be reached from `start`, with their distances, nearest first.
    #[inline]
    fn breadth_first(self, start: Point) -> Result<impl Iterator<Item = (Point, u32)>, MazeError> {
        if !self.is_open(start) {
            return Err(MazeError::StartIsWall(start));
        }
        Ok(Search::plane().breadth_first(
            [start],
            #[inline(always)]
            move |&cell| self.moves(cell).around(cell),
        ))
    }

    /// The directions in which an open cell has an open neighbour.
    #[inline(always)]
    fn moves(self, cell: Point) -> Neighbors {
        /// Multiplying by this copies a number into each 16-bit lane of a word.
        const LANES: u64 = 0x0001_0001_0001_0001;
        let (x, y, sum) = (cell.x as u64, cell.y as u64, cell.x as u64 + cell.y as u64);
        if sum >= 200 || self.favourite >= 20_000 {
            return self.moves_one_by_one(cell).without_diagonals();
        }
        // Below those limits the formula fits 16 bits (200² + 3 × 200 + 20,000 < 2^16), and a step
        // changes it by a linear term. So one word holds its value for all four neighbours: north,
        // west, east and south, from the lowest lane up.
        let mut lanes = (sum * sum + sum + 2 * x + self.favourite) * LANES;
        lanes += ((2 * sum + 4) << 32) + ((2 * sum + 2) << 48);
        lanes -= 2 * sum + ((u64::from(x > 0) * (2 * sum + 2)) << 16);
        for shift in [8, 4, 2, 1] {
            lanes ^= lanes >> shift;
        }
        // Each lane's lowest bit is now its parity. The product gathers them as bits 1, 3, 4 and 6.
        let gathered = (!lanes & LANES).wrapping_mul(1 << 57 | 1 << 43 | 1 << 28 | 1 << 14);
        let off_floor = u8::from(y == 0) << North as u8 | u8::from(x == 0) << West as u8;
        Neighbors::from_bits((gathered >> 56) as u8 & !off_floor).without_diagonals()
    }

    #[inline(never)]
    fn moves_one_by_one(self, cell: Point) -> Neighbors {
        Neighbors::straight(|step| self.is_open(cell + step))
    }

    /// The fewest steps from `start` to `target`.
    ///
    /// # Errors
    /// An end is a wall, the target cannot be reached, or the search passed its limit.
    pub fn distance(self, start: Point, target: Point) -> Result<u32, MazeError> {
        let cells = self.breadth_first(start)?;
        if !self.is_open(target) {
            return Err(MazeError::TargetIsWall(target));
        }
        for (visited, (cell, distance)) in cells.enumerate() {
            if visited == self.search_limit {
                return Err(MazeError::SearchLimit(self.search_limit));
            } else if cell == target {
                return Ok(distance);
            }
        }
        Err(MazeError::Unreachable(target))
    }

    /// How many cells are at most `steps` steps from `start`, the start included.
    ///
    /// # Errors
    /// The start is a wall, or the search passed its limit.
    pub fn reachable(self, start: Point, steps: u64) -> Result<usize, MazeError> {
        let within =
            self.breadth_first(start)?.take_while(|&(_, distance)| u64::from(distance) <= steps);
        let cells = within.take(self.search_limit + 1).count();
        if cells > self.search_limit {
            return Err(MazeError::SearchLimit(self.search_limit));
        }
        Ok(cells)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn four_neighbours_at_once_follow_the_formula() {
        for maze in [0, 1, 1350, 19_999].map(Maze::new) {
            for cell in crate::utils::Grid::filled(210, 210, ()).points() {
                assert_eq!(maze.moves(cell), maze.moves_one_by_one(cell), "{cell}");
            }
        }
    }

    /// With favourite 26, walls enclose the start in a region of 21 cells.
    #[test]
    fn giving_up_is_not_the_same_as_unreachable() {
        let (start, target) = (Point::new(1, 1), Point::new(31, 39));
        let limited = |search_limit| Maze { favourite: 26, search_limit };
        assert_eq!(limited(21).distance(start, target), Err(MazeError::Unreachable(target)));
        assert_eq!(limited(20).distance(start, target), Err(MazeError::SearchLimit(20)));
        assert_eq!(limited(21).reachable(start, 50), Ok(21));
        assert_eq!(limited(20).reachable(start, 50), Err(MazeError::SearchLimit(20)));
    }
}
