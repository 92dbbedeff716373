//! The one A* loop. A technique supplies its successors as a [`Space`].

use super::cost::{self, Cost, SPARE_BITS};
use super::moves::{AT_START, Arrival, Moves};
use crate::utils::Point;
use crate::utils::layout::{Cell, Layout};
use crate::utils::queue::Queue;

/// A bucket of the open list spans about a 27th of a step, so its ring spans 152 steps. The search
/// makes up for the inexact order inside a bucket.
const BUCKET_BITS: u32 = 23 + SPARE_BITS;
const ARRIVAL_MASK: u64 = (1 << SPARE_BITS) - 1;

/// The graph of one query.
pub trait Space {
    /// A consistent lower bound on the cost from `node` to the goal.
    fn estimate(&self, node: usize) -> Cost;

    /// Offers `search` each successor of a node.
    fn expand(&self, visit: Visit, search: &mut Search);
}

/// A node taken from the open list.
#[derive(Clone, Copy)]
pub struct Visit {
    pub node: usize,
    pub cost: Cost,
    pub arrival: Arrival,
}

/// The goal of a query on the grid.
#[derive(Clone, Copy)]
pub struct Goal {
    pub point: Point,
    pub cell: Cell,
    pub moves: Moves,
}

impl Goal {
    #[inline]
    pub fn estimate(&self, from: Point) -> Cost {
        cost::unobstructed(self.moves, self.point - from)
    }
}

/// One thread's search state, reused from query to query.
///
/// A node's best cost is stored as a *rank*: `ceiling - cost`, with its arrival in the low bits.
/// Each query raises the ceiling past every earlier rank, so nothing is cleared, and one comparison
/// tells both whether a node is new and whether a cost improves on it.
#[derive(Default)]
pub struct Search {
    ranks: Vec<u64>,
    parents: Vec<u32>,
    queue: Queue,
    ceiling: u64,
    /// More than any cost that a query can reach.
    span: Cost,
}

impl Search {
    /// Sizes the state for `nodes` nodes on a map laid out as `layout`. Zeroed memory is free
    /// until it is touched, so a short query on a large map stays cheap.
    pub fn fit(&mut self, layout: &Layout, nodes: usize, with_parents: bool) {
        if self.ranks.len() != nodes {
            self.ranks = vec![0; nodes];
            self.parents = vec![0; if with_parents { nodes } else { 0 }];
            self.span = 2 * layout.len() as u64 * cost::DIAGONAL;
        }
    }

    /// Finds a cheapest way from `start` to `goal`, telling `observe` of each node it expands.
    /// With a `goal` that is no node, it finds the cost of everything it can reach.
    pub fn run(
        &mut self,
        space: &impl Space,
        start: usize,
        goal: usize,
        mut observe: impl FnMut(usize),
    ) {
        self.ceiling = self.ceiling.checked_add(self.span).unwrap_or_else(|| {
            self.ranks.fill(0);
            self.span
        });
        self.queue.restart(space.estimate(start) >> BUCKET_BITS);
        self.offer(start, 0, AT_START, || space.estimate(start));
        let mut goal_seen = false;
        loop {
            while let Some((node, rank)) = self.queue.pop() {
                let node = node as usize;
                if self.ranks[node] != rank {
                    continue;
                }
                let cost = self.ceiling - (rank & !ARRIVAL_MASK);
                // The rest of the goal's bucket may still hold a slightly cheaper way.
                goal_seen |= node == goal;
                if goal_seen && Some(cost + space.estimate(node)) >= self.cost(goal) {
                    continue;
                }
                observe(node);
                space.expand(Visit { node, cost, arrival: (rank & ARRIVAL_MASK) as usize }, self);
            }
            if goal_seen || !self.queue.advance() {
                return;
            }
        }
    }

    /// Opens `node` if `cost` is the best way to it so far, and says whether it was.
    #[inline]
    pub fn offer(
        &mut self,
        node: usize,
        cost: Cost,
        arrival: Arrival,
        estimate: impl FnOnce() -> Cost,
    ) -> bool {
        let rank = self.ceiling - cost;
        let improves = rank > self.ranks[node];
        if improves {
            let rank = rank | arrival as u64;
            self.ranks[node] = rank;
            self.queue.push((cost + estimate()) >> BUCKET_BITS, node as u32, rank);
        }
        improves
    }

    /// [`Search::offer`], for a node whose parent does not follow from its arrival.
    #[inline]
    pub fn offer_from(&mut self, parent: usize, next: Visit, estimate: impl FnOnce() -> Cost) {
        if self.offer(next.node, next.cost, next.arrival, estimate) {
            self.parents[next.node] = parent as u32;
        }
    }

    /// The best cost of `node` in the last run, if that reached it.
    pub fn cost(&self, node: usize) -> Option<Cost> {
        Some(self.ceiling - (self.ranks[node] & !ARRIVAL_MASK)).filter(|&cost| cost < self.span)
    }

    /// How the last run entered a node that it reached.
    pub fn arrival(&self, node: usize) -> Arrival {
        (self.ranks[node] & ARRIVAL_MASK) as usize
    }

    /// The chain of parents from `node` back to the start.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            (self.arrival(node) != AT_START).then(|| self.parents[node] as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    /// Nodes 0 to 3 in a row.
    struct Row;

    impl Space for Row {
        fn estimate(&self, _: usize) -> Cost {
            0
        }

        fn expand(&self, visit: Visit, search: &mut Search) {
            search.offer((visit.node + 1).min(3), visit.cost + cost::STRAIGHT, 0, || 0);
        }
    }

    #[test]
    fn running_out_of_ranks_starts_afresh() {
        let mut search = Search::default();
        search.fit(&Layout::new(4, 1), 4, false);
        search.span = 1 << 62;
        for start in [0, 1, 2].repeat(4) {
            search.run(&Row, start, 3, |_| ());
            assert_eq!(search.cost(3), Some((3 - start as u64) * cost::STRAIGHT));
            assert_eq!(search.cost(0).is_some(), start == 0);
        }
    }
}
