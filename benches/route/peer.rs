//! The `pathfinding` crate's A* on a grid, called in two ways. The benchmarks use the faster.

use itertools::Itertools;
use twisty_grids::route::{Moves, Query, Terrain};
use twisty_grids::utils::Point;

/// A grid as a flat array with a border of walls. Costs are `u32`, and successors do not allocate.
pub struct Peer {
    /// What entering each cell costs, or 0 for a wall.
    costs: Vec<u8>,
    lowest: u32,
    stride: u32,
}

impl Peer {
    const STRAIGHT: u32 = 2378;
    const DIAGONAL: u32 = 3363;

    pub fn new(map: &Terrain) -> Self {
        let rows = (-1..=map.height() as i64).cartesian_product(-1..=map.width() as i64);
        let costs = rows.map(|(y, x)| map.cost(Point::new(x, y))).collect_vec();
        let lowest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap().into();
        Self { costs, lowest, stride: map.width() as u32 + 2 }
    }

    /// The plain call: nodes are `(x, y)` pairs, so the estimate needs no division. If `EVEN`,
    /// every open cell costs 1.
    pub fn by_pairs<const EVEN: bool>(&self, query: &Query, moves: Moves) -> f64 {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let [start, goal] = [query.from, query.to].map(|at| (at.x as i32 + 1, at.y as i32 + 1));
        let cost = |x: i32, y: i32| self.costs[(y * self.stride as i32 + x) as usize];
        let (steps, extra) = match moves {
            Moves::Four => (&STEPS[..4], Self::STRAIGHT),
            Moves::Eight => (&STEPS[..], Self::DIAGONAL - Self::STRAIGHT),
        };
        let successors = |&(x, y): &(i32, i32)| {
            steps.iter().filter_map(move |&(dx, dy)| {
                let (entry, is_diagonal) = (cost(x + dx, y + dy), dx != 0 && dy != 0);
                if entry == 0 || is_diagonal && (cost(x + dx, y) == 0 || cost(x, y + dy) == 0) {
                    return None;
                }
                let length = if is_diagonal { Self::DIAGONAL } else { Self::STRAIGHT };
                Some(((x + dx, y + dy), if EVEN { length } else { length * u32::from(entry) }))
            })
        };
        let estimate = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            (Self::STRAIGHT * dx.max(dy) + extra * dx.min(dy)) * if EVEN { 1 } else { self.lowest }
        };
        let found = pathfinding::prelude::astar(&start, successors, estimate, |&at| at == goal);
        f64::from(found.unwrap().1) / f64::from(Self::STRAIGHT)
    }

    /// Nodes are indices into the array, which are quicker to hash.
    pub fn by_indices<const EVEN: bool>(&self, query: &Query, moves: Moves) -> f64 {
        let stride = self.stride;
        let cell = |point: Point| (point.y as u32 + 1) * stride + point.x as u32 + 1;
        let (goal, goal_x, goal_y) = (cell(query.to), query.to.x as u32 + 1, query.to.y as u32 + 1);
        let open = |cell: u32| self.costs[cell as usize] > 0;
        let successors = |&at: &u32| {
            let (mut found, mut count) = ([(0, 0); 8], 0);
            let mut add = |cell, unit, legal: bool| {
                found[count] =
                    (cell, if EVEN { unit } else { unit * u32::from(self.costs[cell as usize]) });
                count += usize::from(legal);
            };
            for cell in [at - stride, at - 1, at + 1, at + stride] {
                add(cell, Self::STRAIGHT, open(cell));
            }
            if moves == Moves::Eight {
                for row in [at - stride, at + stride] {
                    add(row - 1, Self::DIAGONAL, open(row) && open(at - 1) && open(row - 1));
                    add(row + 1, Self::DIAGONAL, open(row) && open(at + 1) && open(row + 1));
                }
            }
            found.into_iter().take(count)
        };
        let extra = Self::DIAGONAL - Self::STRAIGHT;
        let extra = if moves == Moves::Eight { extra } else { Self::STRAIGHT };
        let estimate = |&at: &u32| {
            let (dx, dy) = ((at % stride).abs_diff(goal_x), (at / stride).abs_diff(goal_y));
            (Self::STRAIGHT * dx.max(dy) + extra * dx.min(dy)) * if EVEN { 1 } else { self.lowest }
        };
        let found =
            pathfinding::prelude::astar(&cell(query.from), successors, estimate, |&at| at == goal);
        f64::from(found.unwrap().1) / f64::from(Self::STRAIGHT)
    }
}
