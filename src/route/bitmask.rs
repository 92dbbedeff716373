//! A* over one precomputed neighbour byte a cell.
//!
//! One table look-up cuts the byte down to the canonical moves for the way the cell was entered,
//! so an expansion visits one or two set bits instead of eight neighbours.

use super::cost::{self, Cost};
use super::moves::Successors;
use super::search::{Goal, Search, Space, Visit};
use crate::utils::Neighbors;
use crate::utils::layout::Layout;

pub struct Bitmask<'a> {
    pub layout: Layout,
    pub neighbors: &'a [Neighbors],
    pub successors: &'a Successors,
    pub goal: Goal,
}

impl Space for Bitmask<'_> {
    fn estimate(&self, cell: usize) -> Cost {
        self.goal.estimate(self.layout.point(cell))
    }

    #[inline(always)]
    fn expand(&self, visit: Visit, search: &mut Search) {
        let here = self.layout.point(visit.node);
        for direction in self.successors.of(visit.arrival, self.neighbors[visit.node]) {
            let next = self.layout.step(visit.node, direction, 1);
            let cost = visit.cost + cost::step(direction);
            search.offer(next, cost, direction as usize, || self.goal.estimate(here + direction));
        }
    }
}
