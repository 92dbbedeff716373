//! Lower bounds on costs, from the triangle inequality and the [`Field`]s of a few landmarks.
//!
//! A route costs more one way than the other, so each landmark has two lanes: the cost of reaching
//! it, and the negated cost of coming from it. A route costs at least as much as any lane falls along
//! it. That stays true when cells get more expensive, but not when one gets cheaper.

use itertools::Itertools;

use super::costs::Terrain;
use super::field::{Field, Way};
use super::rim;
use super::space::STRAIGHT;
use crate::route::astar::pool::has_room;
use crate::route::grid::cost::Cost;
use crate::route::grid::layout::Cell;
use crate::utils::Point;

/// The lanes of four landmarks, which are compared in one vector.
type Group = [u16; LANES];
const LANES: usize = 8;
/// How many times as fast a search typically is with each number of groups.
const GAINS: [(usize, f64); 4] = [(0, 1.0), (1, 2.2), (2, 3.0), (4, 3.8)];
/// The time that a lane takes for each cell, over the time of an expansion.
const LANE_WORK: f64 = 0.9;
const MAX_BYTES: usize = 256 << 20;

pub struct Bounds {
    /// Each cell's groups, in whole units, rounded down and saturated.
    lanes: Vec<Group>,
    groups: usize,
    unit: Cost,
    /// The costs for which the lanes were made, and the number of cells that are cheaper now.
    baseline: Vec<u8>,
    cheaper: usize,
}

/// The bounds toward one set of goals.
pub struct Target<'a> {
    bounds: &'a Bounds,
    /// Each lane's highest value on a goal, and one unit more for the rounding.
    floors: Vec<Group>,
}

impl Bounds {
    /// The number of groups that is quickest overall and fits in memory, for searches that would
    /// expand so many cells with none.
    pub fn groups_for(terrain: &Terrain, expansions: f64) -> usize {
        let cells = terrain.layout.len();
        let work = |&(groups, gain): &(usize, f64)| {
            LANE_WORK * (groups * LANES * cells) as f64 + expansions / gain
        };
        let fits = |&(groups, _): &(usize, f64)| {
            let bytes = groups * size_of::<Group>() * cells;
            bytes <= MAX_BYTES && has_room(bytes + (Field::BYTES_PER_CELL + 1) * cells)
        };
        let best = GAINS.into_iter().sorted_by(|a, b| work(a).total_cmp(&work(b))).find(fits);
        best.map_or(0, |(groups, _)| groups)
    }

    /// Picks landmarks among the `samples`, of which there is at least one.
    pub fn new(
        terrain: &Terrain,
        samples: &[Point],
        groups: usize,
        field: impl Fn(Point, Way) -> Field,
    ) -> Self {
        let landmarks = rim::landmarks(samples, groups);
        let (mut lanes, mut unit) = (vec![[0; LANES]; groups * terrain.layout.len()], None);
        for (lane, (landmark, way)) in landmarks.cartesian_product([Way::To, Way::From]).enumerate()
        {
            let costs = field(landmark, way).costs;
            // No two cells are much further apart than twice the furthest from one of them.
            let longest = || costs.iter().copied().filter(|it| it.is_finite()).fold(1.0, f64::max);
            // A search takes cells within a unit of each other in any order, and so may expand them
            // many times. That is worse than lanes that saturate.
            let coarsest = f64::from(terrain.lowest_cost()) / 2.0;
            let unit =
                *unit.get_or_insert_with(|| coarsest.min(2.0 * longest() / f64::from(u16::MAX)));
            let (scale, negation) = (unit.recip(), if way == Way::From { u16::MAX } else { 0 });
            for (cell, cost) in lanes.chunks_exact_mut(groups).zip(costs) {
                cell[lane / LANES][lane % LANES] = (cost * scale) as u16 ^ negation;
            }
        }
        // One less, so that the errors of floating point cannot make a bound too high.
        let unit = (unit.unwrap_or(0.0) * STRAIGHT as f64) as Cost - 1;
        Self { lanes, groups, unit, baseline: terrain.costs.clone(), cheaper: 0 }
    }

    /// Notes that a cell's cost has changed.
    pub fn replace(&mut self, cell: Cell, old: u8, new: u8) {
        // Wrapping makes a wall the most expensive.
        let is_cheaper = |cost: u8| cost.wrapping_sub(1) < self.baseline[cell].wrapping_sub(1);
        self.cheaper = self.cheaper + usize::from(is_cheaper(new)) - usize::from(is_cheaper(old));
    }

    /// `None` while a cell is cheaper than it was.
    pub fn target(&self, goals: impl Iterator<Item = Cell>) -> Option<Target<'_>> {
        let mut floors = (self.cheaper == 0).then(|| vec![[0; LANES]; self.groups])?;
        for goal in goals {
            for (floor, lane) in
                floors.as_flattened_mut().iter_mut().zip(self.of(goal).as_flattened())
            {
                *floor = lane.saturating_add(1).max(*floor);
            }
        }
        Some(Target { bounds: self, floors })
    }

    #[inline(always)]
    fn of(&self, cell: Cell) -> &[Group] {
        &self.lanes[cell * self.groups..][..self.groups]
    }
}

impl Target<'_> {
    /// A lower bound on the cost from `cell` to the nearest goal.
    #[inline(always)]
    pub fn bound(&self, cell: Cell) -> Cost {
        let mut falls = [0; LANES];
        for (group, floors) in self.bounds.of(cell).iter().zip(&self.floors) {
            for lane in 0..LANES {
                falls[lane] = group[lane].saturating_sub(floors[lane]).max(falls[lane]);
            }
        }
        Cost::from(falls.into_iter().fold(0, u16::max)) * self.bounds.unit
    }
}
