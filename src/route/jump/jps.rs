//! Finds jump points by scanning rows and columns a machine word at a time.

use super::Scanner;
use crate::route::grid::corners::Corners;
use crate::route::grid::moves::Moves;
use crate::route::grid::runs::Runs;
use crate::route::map::Map;
use crate::utils::Direction::{self, North, NorthEast, NorthWest, South, SouthEast, SouthWest};
use crate::utils::Point;

pub struct BitScanner {
    map: Map,
    runs: Runs,
}

impl BitScanner {
    pub fn new(map: &Map) -> Self {
        Self { map: map.clone(), runs: Runs::to_jump_points(&map.open) }
    }

    #[inline(always)]
    fn walk(
        &self,
        from: Point,
        moves: Moves,
        way: Direction,
        pause: i64,
        mut found: impl FnMut(i64, Direction, i64),
    ) -> i64 {
        let (open, branches) = (&*self.map.open, moves.branches(way));
        let (mut cell, mut place) = (open.layout.cell(from), self.runs.place(from));
        for steps in 1..pause {
            (cell, place) = (open.layout.step(cell, way, 1), self.runs.step(place, way));
            let is_open = |way, steps| open.get(open.layout.step(cell, way, steps));
            for branch in branches {
                let reach = self.runs.reach(place, branch);
                if is_open(branch, reach) {
                    found(steps, branch, reach as i64);
                }
            }
            let corners = if moves == Moves::Four { Corners::Both } else { Corners::Never };
            if !corners.allow(is_open(way, 1), [is_open(branches[0], 1), is_open(branches[1], 1)]) {
                return steps;
            }
        }
        found(pause, way, 0);
        pause
    }
}

impl Scanner for BitScanner {
    #[inline]
    fn jump(&self, from: Point, way: Direction) -> (i64, bool) {
        let (open, reach) = (&self.map.open, self.runs.reach(self.runs.place(from), way));
        let is_jump_point = open.get(open.layout.step(open.layout.cell(from), way, reach));
        (reach as i64 - 1 + i64::from(is_jump_point), is_jump_point)
    }

    #[inline]
    fn sweep(
        &self,
        from: Point,
        _: Moves,
        way: Direction,
        pause: i64,
        found: impl FnMut(i64, Direction, i64),
    ) -> i64 {
        // Each arm names its direction, so that it compiles to a loop of its own.
        match way {
            NorthWest => self.walk(from, Moves::Eight, NorthWest, pause, found),
            NorthEast => self.walk(from, Moves::Eight, NorthEast, pause, found),
            SouthWest => self.walk(from, Moves::Eight, SouthWest, pause, found),
            SouthEast => self.walk(from, Moves::Eight, SouthEast, pause, found),
            North => self.walk(from, Moves::Four, North, pause, found),
            _ => self.walk(from, Moves::Four, South, pause, found),
        }
    }
}
