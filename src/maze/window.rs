//! A breadth-first search in a small window of the floor, with no hashing and no allocation.
//!
//! Walls enclose most starts within a few dozen cells. If the search does leave the window, the
//! unbounded search answers instead, so the results are the same.

use super::{Maze, MazeError};
use crate::utils::Point;

const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

/// Searches a [`Maze`] inside a 64×64 window, whose rows are one `u64` each.
pub(crate) struct Window(pub Maze);

/// Where a search stopped.
struct Stop {
    at_target: bool,
    steps: u32,
    cells: usize,
}

impl Window {
    pub fn distance(&self, start: Point, target: Point) -> Result<u32, MazeError> {
        match self.breadth_first(start, Some(target), u64::MAX) {
            Some(stop) if stop.at_target => Ok(stop.steps),
            Some(_) if self.0.is_open(target) => Err(MazeError::Unreachable(target)),
            _ => self.0.distance(start, target),
        }
    }

    pub fn reachable(&self, start: Point, steps: u64) -> Result<usize, MazeError> {
        match self.breadth_first(start, None, steps) {
            Some(stop) => Ok(stop.cells),
            None => self.0.reachable(start, steps),
        }
    }

    /// `None` if the search leaves the window, or the formula could overflow a `u64`.
    fn breadth_first(&self, start: Point, target: Option<Point>, max_steps: u64) -> Option<Stop> {
        let (maze, half) = (self.0, SIDE as i64 / 2);
        let fits_u64 = start.x.max(start.y) < 1 << 30 && maze.favourite() < 1 << 63;
        if !fits_u64 || !maze.is_open(start) {
            return None;
        }
        // The window's first row and column lie just off the floor when the start is near it.
        let origin = Point::new((start.x - half).max(-1), (start.y - half).max(-1));
        let index = |cell: Point| {
            let (x, y) = (cell.x.checked_sub(origin.x)?, cell.y.checked_sub(origin.y)?);
            ((x as u64 | y as u64) < SIDE as u64).then(|| y as usize * SIDE + x as usize)
        };
        let target = target.and_then(index).unwrap_or(CELLS);

        // Walls are marked too, so that the formula is worked out once for each cell.
        let mut seen = [u64::from(origin.x < 0); SIDE];
        seen[0] = if origin.y < 0 { u64::MAX } else { seen[0] };
        let mut queue = [0_u16; CELLS / 4];
        let first = index(start)?;
        queue[0] = first as u16;
        seen[first / SIDE] |= 1 << (first % SIDE);

        let (mut head, mut tail, mut steps) = (0, 1, 0);
        while head < tail && u64::from(steps) < max_steps {
            let ring_end = tail;
            while head < ring_end {
                let cell = usize::from(queue[head]);
                head += 1;
                if cell == target {
                    return Some(Stop { at_target: true, steps, cells: tail });
                }
                let (column, row) = (cell % SIDE, cell / SIDE);
                let inside = 1..SIDE - 1;
                if !inside.contains(&column) || !inside.contains(&row) || tail + 4 > queue.len() {
                    return None;
                }
                let x = (origin.x + column as i64) as u64;
                let sum = x + (origin.y + row as i64) as u64;
                let value = sum * sum + sum + 2 * x + maze.favourite();
                // A step changes the formula by a linear term.
                for (next, value) in [
                    (cell + 1, value + 2 * sum + 4),
                    (cell + SIDE, value + 2 * sum + 2),
                    (cell - 1, value.wrapping_sub(2 * sum + 2)),
                    (cell - SIDE, value.wrapping_sub(2 * sum)),
                ] {
                    let (word, bit) = (&mut seen[next / SIDE], 1 << (next % SIDE));
                    if *word & bit == 0 {
                        *word |= bit;
                        queue[tail] = next as u16;
                        tail += usize::from(value.count_ones().is_multiple_of(2));
                    }
                }
            }
            steps += 1;
        }
        Some(Stop { at_target: false, steps, cells: tail })
    }
}
