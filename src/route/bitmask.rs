//! A* over one precomputed neighbour byte per cell.
//!
//! One table look-up cuts the byte down to the canonical moves for the way the cell was entered.

use super::cost::{self, Cost};
use super::moves::Successors;
use super::search::{Goal, Search, Space, Visit};
use crate::utils::layout::{Cell, Layout};
use crate::utils::Neighbors;

pub struct Bitmask<'a, F> {
    pub layout: Layout,
    pub neighbors: &'a [Neighbors],
    pub successors: &'a Successors,
    pub goal: Goal,
    /// Called with each cell that is expanded.
    pub observe: F,
}

impl<F: FnMut(Cell)> Space for Bitmask<'_, F> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Cost {
        self.goal.estimate(self.layout.point(cell))
    }

    #[inline(always)]
    fn expand(&mut self, visit: Visit, search: &mut Search) {
        (self.observe)(visit.node);
        for way in self.successors.of(visit.arrival, self.neighbors[visit.node]) {
            let (node, cost) = (self.layout.step(visit.node, way, 1), visit.cost + cost::step(way));
            search.offer(Visit { node, cost, arrival: way as usize }, || self.estimate(node));
        }
    }
}
