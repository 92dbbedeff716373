//! Jump point search that scans rows and columns a machine word at a time.
//!
//! The search walks a leading move without making a node of each step, and opens the jump points
//! that branch off it. See Harabor and Grastien, "Improving Jump Point Search" (2014).

use super::bits::Bits;
use super::corners::Corners;
use super::cost::{self, Cost};
use super::lanes::Lanes;
use super::moves::{self, Moves, Successors};
use super::search::{Goal, Search, Space, Visit};
use super::stops::{self, Stops};
use crate::utils::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::utils::Point;
use crate::utils::layout::Cell;

/// The steps after which a walk away from the goal may pause. Fewer make too many nodes.
const PAUSE_AFTER: i64 = 8;

pub struct Jps<'a> {
    pub open: &'a Bits,
    pub lanes: &'a Lanes,
    pub successors: &'a Successors,
    pub stops: &'a Stops,
    pub start: Cell,
    pub goal: Goal,
}

impl Jps<'_> {
    /// Opens the jump point that lies `steps` from `from`, unless it is a wall.
    #[inline(always)]
    fn land(&self, parent: Cell, from: Visit, way: Direction, steps: usize, search: &mut Search) {
        let node = self.open.layout.step(from.node, way, steps);
        if self.open.get(node) {
            let cost = from.cost + steps as u64 * cost::STRAIGHT;
            search.offer_from(self, parent, Visit { node, cost, arrival: way as usize }, || {
                self.estimate(node)
            });
        }
    }

    /// Jumps straight from a node, to the goal if that comes first.
    #[inline(always)]
    fn jump(&self, visit: Visit, here: Point, way: Direction, search: &mut Search) {
        let steps = self.lanes.reach(self.lanes.place(here), way);
        self.land(visit.node, visit, way, steps.min(self.steps_to_goal(here, way)), search);
    }

    /// The steps to the goal if it lies straight ahead.
    #[inline(always)]
    fn steps_to_goal(&self, from: Point, way: Direction) -> usize {
        let (to_goal, offset) = (self.goal.point - from, way.offset());
        let ahead = to_goal.x * offset.x + to_goal.y * offset.y;
        if to_goal.x * offset.y == to_goal.y * offset.x && ahead > 0 {
            ahead as usize
        } else {
            usize::MAX
        }
    }

    /// Whether one jump reaches the goal from a cell in its row or column.
    fn sees_goal(&self, from: Point) -> bool {
        Direction::from_offset((self.goal.point - from).signum()).is_none_or(|way| {
            self.lanes.reach(self.lanes.place(from), way) as u64 >= from.manhattan(self.goal.point)
        })
    }

    /// Walks a leading move, whose first step is legal, and jumps along both its branches.
    ///
    /// The walk pauses, as a node, soon after it has come in line with the goal, or after a stretch
    /// that leads away from it. The search may never need the rest.
    #[inline(always)]
    fn sweep(&self, visit: Visit, here: Point, moves: Moves, way: Direction, search: &mut Search) {
        let (layout, [first, second]) = (&self.open.layout, moves.branches(way));
        let toward = moves.steps_until_in_line(way, self.goal.point - here);
        let pause = stops::steps_to_pause(here, way, if toward > 0 { toward } else { PAUSE_AFTER });
        let (mut at, mut place) =
            (Visit { arrival: way as usize, ..visit }, self.lanes.place(here));
        for steps in 1.. {
            at.node = layout.step(at.node, way, 1);
            at.cost += cost::step(way);
            place = self.lanes.step(place, way);
            if steps == toward && self.sees_goal(here + way.offset() * steps) {
                let cost = visit.cost + self.goal.estimate(here);
                return search.offer_from(
                    self,
                    visit.node,
                    Visit { node: self.goal.cell, cost, ..at },
                    || 0,
                );
            }
            if steps == pause {
                return search.offer_from(self, visit.node, at, || self.estimate(at.node));
            }
            self.land(visit.node, at, first, self.lanes.reach(place, first), search);
            self.land(visit.node, at, second, self.lanes.reach(place, second), search);
            let open = |way| self.open.get(layout.step(at.node, way, 1));
            let corners = if moves == Moves::Four { Corners::Both } else { Corners::Never };
            if !corners.allow(open(way), [open(first), open(second)]) {
                return;
            }
        }
    }
}

impl Space for Jps<'_> {
    #[inline]
    fn estimate(&self, cell: usize) -> Cost {
        self.goal.estimate(self.open.layout.point(cell))
    }

    #[inline(always)]
    fn slot(&self, cell: usize) -> usize {
        self.stops.slot(cell, [self.start, self.goal.cell])
    }

    #[inline(always)]
    fn expand(&self, visit: Visit, search: &mut Search) {
        let here = self.open.layout.point(visit.node);
        for way in self.successors.of(visit.arrival, moves::neighbors(self.open, visit.node)) {
            // Each arm names its direction, so that it compiles to a loop of its own.
            match (way, self.goal.moves) {
                (NorthWest, _) => self.sweep(visit, here, Moves::Eight, NorthWest, search),
                (NorthEast, _) => self.sweep(visit, here, Moves::Eight, NorthEast, search),
                (SouthWest, _) => self.sweep(visit, here, Moves::Eight, SouthWest, search),
                (SouthEast, _) => self.sweep(visit, here, Moves::Eight, SouthEast, search),
                (North, Moves::Four) => self.sweep(visit, here, Moves::Four, North, search),
                (South, Moves::Four) => self.sweep(visit, here, Moves::Four, South, search),
                (North, _) => self.jump(visit, here, North, search),
                (South, _) => self.jump(visit, here, South, search),
                (West, _) => self.jump(visit, here, West, search),
                (East, _) => self.jump(visit, here, East, search),
            }
        }
    }
}
