//! A* over one precomputed neighbour byte per cell.
//!
//! One table look-up cuts the byte down to the canonical moves for the way the cell was entered.
//! That leaves most cells with a single move. Such a cell is expanded at once, without a trip
//! through the open list. If a cheaper way to it turns up later, it is expanded again.

use super::{AStar, Goal, Space, Visit};
use crate::route::grid::cost::{self, Cost};
use crate::route::grid::layout::{Cell, Layout};
use crate::route::grid::moves::Successors;
use crate::utils::{Direction, Neighbors};

/// The most cells in a row that are expanded at once. A longer run strays further past what A*
/// needs to see. A shorter one goes through the open list more often.
const MAX_RUN: usize = 20;

pub struct Bitmask<'a, F> {
    pub layout: Layout,
    pub neighbors: &'a [Neighbors],
    pub successors: &'a Successors,
    pub goal: Goal,
    /// Called with each cell that is expanded.
    pub observe: F,
}

impl<F: FnMut(Cell)> Bitmask<'_, F> {
    /// Steps from `at` in the direction `way`, and goes on for as long as there is only one move.
    #[inline(always)]
    fn follow(&mut self, mut at: Visit, mut way: Direction, search: &mut AStar) {
        let mut budget = MAX_RUN;
        loop {
            let ahead = Neighbors::NONE.with(way);
            let moves = loop {
                let node = self.layout.step(at.node, way, 1);
                at = Visit { node, cost: at.cost + cost::step(way), arrival: way as usize };
                if !search.would_improve(node, at.cost) {
                    return;
                }
                if budget == 0 || node == self.goal.cell {
                    return search.open(at, self.estimate(node));
                }
                budget -= 1;
                search.record(at);
                let moves = self.successors.of(at.arrival, self.neighbors[node]);
                if moves != ahead {
                    break moves;
                }
                (self.observe)(node);
            };
            let mut moves = moves.into_iter();
            let first = moves.next();
            if moves.next().is_some() {
                return search.open(at, self.estimate(at.node));
            }
            (self.observe)(at.node);
            let Some(only) = first else { return };
            way = only;
        }
    }
}

impl<F: FnMut(Cell)> Space for Bitmask<'_, F> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Cost {
        self.goal.estimate(self.layout.point(cell))
    }

    #[inline(always)]
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        (self.observe)(visit.node);
        for way in self.successors.of(visit.arrival, self.neighbors[visit.node]) {
            self.follow(visit, way, search);
        }
    }
}
