//! The A* loop that all techniques share. A technique supplies its successors as a [`Space`].

pub mod bitmask;
pub mod naive;
pub mod pool;

use super::grid::cost::{self, Cost, SPARE_BITS};
use super::grid::layout::{Cell, Layout};
use super::grid::moves::{AT_START, Arrival, Moves};
use crate::utils::queue::Queue;
use crate::utils::{Direction, Point};

const ARRIVAL_MASK: u64 = (1 << SPARE_BITS) - 1;

/// The graph of one query.
pub trait Space {
    /// A lower bound on the cost from `node` to the goal. Where it is not consistent, nodes may be
    /// expanded again. The default of 0 makes the search Dijkstra's.
    fn estimate(&self, _node: usize) -> Cost {
        0
    }

    /// Offers `search` each successor of a node.
    fn expand(&mut self, visit: Visit, search: &mut AStar);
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
/// A node's best cost is stored as `offset - cost`, with its arrival in the low bits. This value is
/// called its rank. The offset grows with each query by more than any cost, so entries from earlier
/// queries read as unvisited and the array is never cleared. One comparison tests both whether a
/// node is unvisited and whether a cost improves on it.
pub struct AStar {
    ranks: Vec<u64>,
    parents: Vec<u32>,
    queue: Queue,
    offset: u64,
    scale: Scale,
}

/// The range of a search's costs, and the width of its buckets.
#[derive(Clone, Copy)]
pub struct Scale {
    /// More than any cost that a query can reach.
    span: Cost,
    /// How many low bits of a priority a bucket of the open list ignores. Nodes within a bucket
    /// come out in any order. The result is still exact, because the search reopens a node whose
    /// cost improves, and finishes the goal's bucket.
    bucket_bits: u32,
}

impl Scale {
    pub fn new(layout: &Layout, max_step_cost: Cost, bucket_width: Cost) -> Self {
        Self { span: 2 * layout.len() as u64 * max_step_cost, bucket_bits: bucket_width.ilog2() }
    }

    /// For maps without costs. The width rounds down to a 13th of a step, so the ring spans 305
    /// steps. Widths from a third to a 27th of a step are about equally fast.
    pub fn even(layout: &Layout) -> Self {
        Self::new(layout, cost::DIAGONAL, cost::STRAIGHT / 8)
    }
}

impl AStar {
    /// The state for `nodes` nodes. Zeroed memory is free until it is touched, so a short query on
    /// a large map stays cheap.
    pub fn new(nodes: usize, with_parents: bool, scale: Scale) -> Self {
        let parents = vec![0; if with_parents { nodes } else { 0 }];
        Self { ranks: vec![0; nodes], parents, queue: Queue::default(), offset: 0, scale }
    }

    /// The memory that [`AStar::new`] asks for.
    pub fn bytes(nodes: usize, with_parents: bool) -> usize {
        nodes * (size_of::<u64>() + usize::from(with_parents) * size_of::<u32>())
    }

    /// Finds a cheapest way from `start` to a goal, and returns that goal. It calls `observe` with
    /// each node that it expands. If it finds no goal, it finds the cost of everything it can
    /// reach.
    pub fn run(
        &mut self,
        space: &mut impl Space,
        start: usize,
        is_goal: impl Fn(usize) -> bool,
        mut observe: impl FnMut(usize),
    ) -> Option<usize> {
        self.offset = self.offset.checked_add(self.scale.span).unwrap_or_else(|| {
            // The offset has overflowed. Clearing the ranks would touch all their memory, while a
            // new zeroed allocation touches none.
            let nodes = std::mem::take(&mut self.ranks).len();
            self.ranks = vec![0; nodes];
            self.scale.span
        });
        self.queue.restart(space.estimate(start) >> self.scale.bucket_bits);
        let first = Visit { node: start, cost: 0, arrival: AT_START };
        self.open(first, space.estimate(start));
        let mut best: Option<(Cost, usize)> = None;
        loop {
            while let Some((node, rank)) = self.queue.pop() {
                let node = node as usize;
                if self.ranks[node] != rank {
                    continue;
                }
                let cost = self.offset - (rank & !ARRIVAL_MASK);
                // The rest of the goal's bucket may still hold a slightly cheaper way.
                if best.is_some_and(|(best, _)| cost + space.estimate(node) >= best) {
                    continue;
                }
                if is_goal(node) {
                    best = Some((cost, node));
                    continue;
                }
                observe(node);
                space.expand(Visit { node, cost, arrival: (rank & ARRIVAL_MASK) as usize }, self);
            }
            if best.is_some() || !self.queue.advance() {
                return best.map(|(_, goal)| goal);
            }
        }
    }

    /// Whether `cost` is the best way to `node` so far.
    #[inline]
    pub fn would_improve(&self, node: usize, cost: Cost) -> bool {
        self.offset - cost > self.ranks[node]
    }

    /// Opens a node, if `next` is the best way to it so far.
    #[inline(always)]
    pub fn offer(&mut self, next: Visit, estimate: impl FnOnce() -> Cost) {
        if self.would_improve(next.node, next.cost) {
            self.open(next, estimate());
        }
    }

    /// [`AStar::offer`], for a node whose parent does not follow from its arrival.
    #[inline(always)]
    pub fn offer_from(&mut self, parent: usize, next: Visit, estimate: impl FnOnce() -> Cost) {
        if self.would_improve(next.node, next.cost) {
            self.parents[next.node] = parent as u32;
            self.open(next, estimate());
        }
    }

    /// Opens a node by a way that is known to be the best so far.
    #[inline(always)]
    pub fn open(&mut self, next: Visit, estimate: Cost) {
        let rank = self.record(next);
        let bucket = (next.cost + estimate) >> self.scale.bucket_bits;
        self.queue.push(bucket.max(self.queue.current()), next.node as u32, rank);
    }

    /// Stores the best way so far to a node, and returns its rank. Unless the caller opens the
    /// node, it must expand it itself.
    #[inline(always)]
    pub fn record(&mut self, next: Visit) -> u64 {
        let rank = (self.offset - next.cost) | next.arrival as u64;
        self.ranks[next.node] = rank;
        rank
    }

    /// The best cost of `node` in the last run, if that reached it.
    pub fn cost(&self, node: usize) -> Option<Cost> {
        Some(self.offset - (self.ranks[node] & !ARRIVAL_MASK))
            .filter(|&cost| cost < self.scale.span)
    }

    /// How the last run entered a node that it reached.
    fn arrival(&self, node: usize) -> Arrival {
        (self.ranks[node] & ARRIVAL_MASK) as usize
    }

    /// Fills `turns` with the start, each turn and `end`, after a run whose moves are single steps,
    /// so that a cell's arrival names its parent.
    pub fn retrace_steps(&self, layout: &Layout, end: Cell, turns: &mut Vec<Point>) {
        let (mut cell, mut heading) = (end, None);
        while let Some(&arrival) = Direction::ALL.get(self.arrival(cell)) {
            if heading.replace(arrival) != Some(arrival) {
                turns.push(layout.point(cell));
            }
            cell = layout.step(cell, arrival.opposite(), 1);
        }
        turns.push(layout.point(cell));
        turns.reverse();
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
        fn expand(&mut self, visit: Visit, search: &mut AStar) {
            let (node, cost) = ((visit.node + 1).min(3), visit.cost + cost::STRAIGHT);
            search.offer(Visit { node, cost, arrival: 0 }, || 0);
        }
    }

    #[test]
    fn running_out_of_ranks_starts_afresh() {
        let mut search =
            AStar::new(4, false, Scale { span: 1 << 62, ..Scale::even(&Layout::new(4, 1)) });
        for start in [0, 1, 2].repeat(4) {
            search.run(&mut Row, start, |node| node == 3, |_| ());
            assert_eq!(search.cost(3), Some((3 - start as u64) * cost::STRAIGHT));
            assert_eq!(search.cost(0).is_some(), start == 0);
        }
    }
}
