//! A solution as a set of edges.

use super::Board;
use crate::utils::{Direction, Grid, Neighbors, Point};

/// Each edge is marked at both its ends, as a side of a cell. A bridge's lanes share one byte.
pub type Links = Grid<Neighbors>;

impl Board {
    pub(crate) fn no_links(&self) -> Links {
        self.grid(Neighbors::NONE)
    }

    /// Joins `point` to the cell beyond an open `side`.
    #[inline]
    pub(crate) fn link(&self, links: &mut Links, point: Point, side: Direction) {
        let next = self.through(point, side);
        links[point] = links[point].with(side);
        links[next] = links[next].with(side.opposite());
    }

    /// Undoes [`Board::link`].
    pub(crate) fn unlink(&self, links: &mut Links, point: Point, side: Direction) {
        let next = self.through(point, side);
        links[point] = links[point].without(side);
        links[next] = links[next].without(side.opposite());
    }

    /// The side by which `to` is one step from `from`, if it is.
    pub(crate) fn side_toward(&self, from: Point, to: Point) -> Option<Direction> {
        self.open_sides(from).into_iter().find(|&side| self.through(from, side) == to)
    }

    /// Joins each cell of `path` to the next.
    pub(crate) fn link_along(&self, links: &mut Links, path: &[Point]) {
        for step in path.windows(2) {
            let side = self.side_toward(step[0], step[1]).expect("a path's cells touch");
            self.link(links, step[0], side);
        }
    }

    /// Joins each pair whose dots are side by side and have no links yet.
    pub(crate) fn link_adjacent_dots(&self, links: &mut Links) {
        for [first, second] in self.pairs().iter().map(|pair| pair.dots) {
            let are_unused = links[first].is_empty() && links[second].is_empty();
            if let Some(side) = self.side_toward(first, second).filter(|_| are_unused) {
                self.link(links, first, side);
            }
        }
    }

    /// For each cell, the index of the pair whose path from its first dot comes there.
    pub(crate) fn owners(&self, links: &Links) -> Grid<Option<usize>> {
        let mut owners = self.grid(None);
        for (index, pair) in self.pairs().iter().enumerate() {
            self.follow(links, pair.dots[0]).for_each(|point| owners[point] = Some(index));
        }
        owners
    }

    /// The cells of the path from a `dot`, to wherever it ends. No cell may have too many links.
    pub(crate) fn follow(&self, links: &Links, dot: Point) -> impl Iterator<Item = Point> {
        let walk = std::iter::successors(Some((dot, links[dot])), move |&(point, onward)| {
            let side = onward.into_iter().next()?;
            let next = self.through(point, side);
            Some((next, links[next].common(self.lane(next, side)).without(side.opposite())))
        });
        walk.map(|(point, _)| point)
    }
}
