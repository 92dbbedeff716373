//! Paths laid on a board.

use std::fmt;

use itertools::Itertools;

use super::Board;
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::{Grid, Neighbors, Point};

/// Each pipe's character, and the two sides that it joins.
pub(super) const SHAPES: [(char, [Direction; 2]); 6] = [
    ('─', [West, East]),
    ('│', [North, South]),
    ('┌', [East, South]),
    ('┐', [West, South]),
    ('└', [North, East]),
    ('┘', [North, West]),
];

/// For each cell, the sides on which it is joined to a neighbour.
pub(super) type Links = Grid<Neighbors>;

/// Joins `point` and its neighbour.
pub(super) fn link(links: &mut Links, point: Point, step: Direction) {
    links[point] = links[point].with(step);
    links[point + step] = links[point + step].with(step.opposite());
}

/// Joins each cell of `path` to the next.
pub(super) fn link_along(links: &mut Links, path: &[Point]) {
    for (&from, &to) in path.iter().tuple_windows() {
        link(links, from, Direction::from_offset(to - from).expect("a path's cells touch"));
    }
}

/// The cells met by following the links from `start`, to the path's end or once round its loop.
pub(super) fn follow(links: &Links, start: Point) -> impl Iterator<Item = Point> {
    let first = (start, links[start]);
    let walk = std::iter::successors(Some(first), move |&(point, onward)| {
        let step = onward.into_iter().next()?;
        let next = point + step;
        (next != start).then(|| (next, links[next].without(step.opposite())))
    });
    walk.map(|(point, _)| point)
}

/// A board with paths on it: a solution, or as far as a greedy strategy got.
///
/// It prints with the dots' own characters, `─ │ ┌ ┐ └ ┘` on the paths, and `.` where there is
/// none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pipes {
    board: Board,
    pub(super) links: Links,
}

impl Pipes {
    pub(super) fn new(board: &Board, links: Links) -> Self {
        Self { board: board.clone(), links }
    }

    /// The board that the paths lie on.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Each laid path with its pair's mark, from the first dot in reading order to the second.
    pub fn paths(&self) -> impl Iterator<Item = (char, Vec<Point>)> {
        let laid = self.board.pairs().iter().filter(|pair| !self.links[pair.dots[0]].is_empty());
        laid.map(|pair| (pair.mark, follow(&self.links, pair.dots[0]).collect()))
    }
}

impl fmt::Display for Pipes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.draw(f, |point| {
            let fits = |sides: &[Direction; 2]| self.links[point] == Neighbors::from_iter(*sides);
            SHAPES.iter().find(|(_, sides)| fits(sides)).map_or('.', |&(shape, _)| shape)
        })
    }
}
