//! A terrain's successors and estimate, for the A* loop.

use super::bounds::{Bounds, Target};
use super::costs::Terrain;
use super::goals::Goals;
use crate::route::astar::{AStar, Space, Visit};
use crate::route::grid::cost::{Cost, SPARE_BITS};
use crate::route::grid::layout::Cell;
use crate::route::grid::moves::{Moves, Successors};
use crate::utils::{Direction, Neighbors, Point};

/// A coarser convergent of √2 than maps without costs use, so that 255 times the longest route
/// still fits. It is off by three parts in 10^13.
pub const STRAIGHT: Cost = 1_136_689 << SPARE_BITS;
pub const DIAGONAL: Cost = 1_607_521 << SPARE_BITS;

/// The most cells in a row that are expanded at once, without a trip through the open list.
const MAX_RUN: usize = 6;

/// For each arrival, the steps that are worth trying. A cell that is one straight step from the
/// parent, or is the parent, always costs less from there.
const ONWARD: [Neighbors; 16] = {
    let mut onward = [Neighbors::from_bits(u8::MAX); 16];
    let mut index = 0;
    while index < 64 {
        let (arrival, next) = (Direction::ALL[index / 8].offset(), Direction::ALL[index % 8]);
        if Point::new(-arrival.x, -arrival.y).manhattan(next.offset()) <= 1 {
            onward[index / 8] = onward[index / 8].without(next);
        }
        index += 1;
    }
    onward
};

pub struct Weighted<'a, F> {
    terrain: &'a Terrain,
    neighbors: &'a [Neighbors],
    goals: &'a Goals,
    moves: Moves,
    successors: &'a Successors,
    /// The least that a step along the longer axis can cost, and what the shorter adds to it.
    least: [Cost; 2],
    target: Option<Target<'a>>,
    /// Called with each cell that is expanded.
    observe: F,
}

impl<'a, F: FnMut(Point)> Weighted<'a, F> {
    pub fn new(
        terrain: &'a Terrain,
        neighbors: &'a [Neighbors],
        moves: Moves,
        goals: &'a Goals,
        bounds: Option<&'a Bounds>,
        observe: F,
    ) -> Self {
        let extra = if moves == Moves::Four { STRAIGHT } else { DIAGONAL - STRAIGHT };
        let least = [STRAIGHT, extra].map(|unit| unit * Cost::from(terrain.lowest_cost()));
        let cells = goals.points.iter().map(|&goal| terrain.layout.cell(goal));
        let target = bounds.and_then(|bounds| bounds.target(cells));
        let successors = moves.successors();
        Self { terrain, neighbors, goals, moves, successors, least, target, observe }
    }

    #[inline(always)]
    fn estimate_at(&self, cell: Cell, point: Point) -> Cost {
        let measure = |dx: u64, dy| self.least[0] * dx.max(dy) + self.least[1] * dx.min(dy);
        let direct = self.goals.lower_bound(point, measure);
        let Some(target) = &self.target else { return direct };
        target.bound(cell).max(direct)
    }

    #[inline(always)]
    fn try_steps<const N: usize>(&self, steps: [Direction; N], visit: Visit, search: &mut AStar) {
        let Terrain { layout, costs, .. } = self.terrain;
        // Which steps improve on a cell is hard to predict, so all are tried without a branch.
        let (mut totals, mut improving) = ([0; 8], 0);
        for step in steps {
            let Point { x, y } = step.offset();
            let next = visit.node.wrapping_add_signed((y * layout.stride as i64 + x) as isize);
            let unit = if step.is_diagonal() { DIAGONAL } else { STRAIGHT };
            let total = visit.cost + unit * Cost::from(costs[next]);
            totals[step as usize] = total;
            improving |= u8::from(search.would_improve(next, total)) << step as u8;
        }
        let tried = self.neighbors[visit.node].common(ONWARD[visit.arrival % 16]);
        let here = layout.point(visit.node);
        for step in tried.common(Neighbors::from_bits(improving)) {
            let node = layout.step(visit.node, step, 1);
            let next = Visit { node, cost: totals[step as usize], arrival: step as usize };
            search.open(next, self.estimate_at(node, here + step));
        }
    }

    /// Steps from a plain cell in the direction `way`, and goes on while that is the only move.
    #[inline(always)]
    fn follow(&mut self, mut at: Visit, way: Direction, search: &mut AStar) {
        let Terrain { layout, costs, .. } = self.terrain;
        let step = if way.is_diagonal() { DIAGONAL } else { STRAIGHT } * Cost::from(costs[at.node]);
        let (mut budget, mut point) =
            (if self.moves.leads(way) { 0 } else { MAX_RUN }, layout.point(at.node));
        loop {
            let node = layout.step(at.node, way, 1);
            (at, point) =
                (Visit { node, cost: at.cost + step, arrival: way as usize }, point + way);
            if !search.would_improve(node, at.cost) {
                return;
            }
            if budget == 0 || !self.terrain.is_plain(node) || self.goals.contains(point) {
                return search.open(at, self.estimate_at(node, point));
            }
            budget -= 1;
            search.record(at);
            (self.observe)(point);
        }
    }
}

impl<F: FnMut(Point)> Space for Weighted<'_, F> {
    fn estimate(&self, cell: usize) -> Cost {
        self.estimate_at(cell, self.terrain.layout.point(cell))
    }

    #[inline(always)]
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        (self.observe)(self.terrain.layout.point(visit.node));
        // Among equal costs the canonical moves are enough. The parent reaches every other
        // neighbour at least as cheaply without this cell.
        if self.terrain.is_plain(visit.node) {
            let ways = self.successors.of(visit.arrival, Neighbors::from_bits(u8::MAX));
            return ways.into_iter().for_each(|way| self.follow(visit, way, search));
        }
        match self.moves {
            Moves::Four => self.try_steps(Direction::STRAIGHT, visit, search),
            Moves::Eight => self.try_steps(Direction::ALL, visit, search),
        }
    }
}
