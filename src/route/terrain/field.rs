//! The cost and the first step from every cell to a set of goals, found in one search.

use std::f64::consts::SQRT_2;
use std::fmt;

use super::costs::Terrain;
use crate::route::grid::layout::{Cell, Layout};
use crate::utils::{Direction, Neighbors, Point};

/// The size of the ring of buckets. The most expensive step, 255√2, spans 361 of them.
const BUCKETS: usize = 512;

/// Whether a field's routes lead to its goals, or come from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    To,
    From,
}

/// A cheapest route from every cell to the same goals, from
/// [`TerrainRouter::field`](super::TerrainRouter::field). It does not follow later changes to the
/// terrain.
#[derive(Clone)]
pub struct Field {
    layout: Layout,
    /// Infinite where there is no route.
    pub(super) costs: Vec<f64>,
    first_steps: Vec<Option<Direction>>,
}

impl Field {
    pub(super) const BYTES_PER_CELL: usize = size_of::<f64>() + size_of::<Option<Direction>>();

    /// Runs Dijkstra's algorithm from `goals`, with Dial's buckets as its queue. A bucket
    /// is 1 wide, and no step costs less. So no cell can improve another in the same bucket, and
    /// their order does not matter.
    #[inline(always)]
    pub(super) fn new<const N: usize>(
        terrain: &Terrain,
        neighbors: &[Neighbors],
        steps: [Direction; N],
        goals: &[Point],
        way: Way,
    ) -> Self {
        let layout = terrain.layout;
        let mut costs = vec![f64::INFINITY; layout.len()];
        let mut first_steps = vec![None; layout.len()];
        let mut buckets = vec![Vec::new(); BUCKETS];
        for cell in goals.iter().map(|&goal| layout.cell(goal)) {
            costs[cell] = 0.0;
            buckets[0].push(cell as u32);
        }
        let (mut waiting, mut current) = (goals.len(), 0);
        while waiting > 0 {
            let mut bucket = std::mem::take(&mut buckets[current % BUCKETS]);
            waiting -= bucket.len();
            for cell in bucket.drain(..).map(|cell| cell as Cell) {
                let cost = costs[cell];
                if (cost as i64 as usize) < current {
                    // It has moved to an earlier bucket since it was put in this one.
                    continue;
                }
                let (around, legal) =
                    (block(&costs, cell, &layout), block(neighbors, cell, &layout));
                let entries = block(&terrain.costs, cell, &layout);
                // Which neighbours improve is hard to predict, so all are tested without a branch.
                let (mut totals, mut improving) = ([0.0; 8], 0);
                for step in steps {
                    let Point { x, y } = step.offset();
                    let (ahead, behind) = ([1 + x, 1 + y], [1 - x, 1 - y]);
                    let ends = match way {
                        Way::To => [behind, behind, [1, 1]],
                        Way::From => [ahead, [1, 1], ahead],
                    };
                    let [other, from, to] = ends.map(|[x, y]| (x as usize, y as usize));
                    let length = if step.is_diagonal() { SQRT_2 } else { 1.0 };
                    totals[step as usize] = cost + length * f64::from(entries[to.1][to.0]);
                    let is_cheaper = totals[step as usize] < around[other.1][other.0];
                    improving |=
                        (u8::from(is_cheaper) << step as u8) & legal[from.1][from.0].bits();
                }
                for step in Neighbors::from_bits(improving) {
                    let (ahead, total) = (layout.step(cell, step, 1), totals[step as usize]);
                    let other = if way == Way::To { 2 * cell - ahead } else { ahead };
                    (costs[other], first_steps[other]) = (total, Some(step));
                    buckets[total as i64 as usize % BUCKETS].push(other as u32);
                    waiting += 1;
                }
            }
            buckets[current % BUCKETS] = bucket;
            current += 1;
        }
        Self { layout, costs, first_steps }
    }

    /// What a cheapest route from `point` to a goal costs. `None` if there is no route, which
    /// includes walls and points off the terrain.
    #[must_use]
    pub fn cost(&self, point: Point) -> Option<f64> {
        Some(self.costs[self.layout.find(point)?]).filter(|cost| cost.is_finite())
    }

    /// The next cell on a cheapest route from `point`. `None` on a goal, or if there is no route.
    #[must_use]
    pub fn next(&self, point: Point) -> Option<Point> {
        Some(point + self.first_steps[self.layout.find(point)?]?)
    }
}

/// The 3×3 values around a cell. Taking them by rows saves most of the bounds checks.
#[inline(always)]
fn block<'a, T>(values: &'a [T], cell: Cell, layout: &Layout) -> [&'a [T]; 3] {
    let row = |middle: Cell| &values[middle - 1..][..3];
    [row(cell - layout.stride), row(cell), row(cell + layout.stride)]
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({}×{})", self.layout.width, self.layout.height)
    }
}
