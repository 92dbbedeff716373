//! Breadth-first search, over a grid or an unbounded plane.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Direction, Neighbors, Point};

/// A breadth-first wave. It yields each cell with its distance, nearest first, and does no more
/// work than is asked of it, so the space may be unbounded.
///
/// ```
/// use twisty_grids::utils::{Bfs, Neighbors, Point};
///
/// let mut wave = Bfs::new(Point::new(0, 0), |_| Neighbors::straight(|_| true));
/// let target = Point::new(2, -1);
/// assert_eq!(wave.find(|&(cell, _)| cell == target), Some((target, 3)));
/// assert_eq!(wave.path_to(target).map(|path| path.len()), Some(4));
/// ```
#[derive(Clone, Debug)]
pub struct Bfs<F> {
    moves: F,
    queue: VecDeque<(Point, u32)>,
    /// For each cell seen, the step that leads back down the wave. The start has none.
    back: FxHashMap<Point, Option<Direction>>,
}

impl<F: FnMut(Point) -> Neighbors> Bfs<F> {
    /// A wave from `start`, where `moves` gives a cell's legal moves.
    pub fn new(start: Point, moves: F) -> Self {
        Self {
            moves,
            queue: VecDeque::from([(start, 0)]),
            back: FxHashMap::from_iter([(start, None)]),
        }
    }

    /// A shortest path from the start to `end`, both included, if the wave has got that far.
    pub fn path_to(&self, end: Point) -> Option<Vec<Point>> {
        let mut path = vec![end];
        let mut cell = end;
        while let Some(step) = *self.back.get(&cell)? {
            cell += step;
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }
}

impl<F: FnMut(Point) -> Neighbors> Iterator for Bfs<F> {
    type Item = (Point, u32);

    fn next(&mut self) -> Option<(Point, u32)> {
        let (cell, distance) = self.queue.pop_front()?;
        for step in (self.moves)(cell) {
            if let Entry::Vacant(unseen) = self.back.entry(cell + step) {
                unseen.insert(Some(step.opposite()));
                self.queue.push_back((cell + step, distance + 1));
            }
        }
        Some((cell, distance))
    }
}
