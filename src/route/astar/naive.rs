//! Textbook A*: it works out a cell's neighbours each time it expands the cell, and tries them all.

use super::{AStar, Goal, Space, Visit};
use crate::route::grid::corners::Corners;
use crate::route::grid::cost;
use crate::route::grid::moves::Moves;
use crate::route::map::Map;
use crate::utils::{Direction, Point};

pub struct Naive<'a> {
    pub map: &'a Map,
    pub goal: Goal,
}

impl Space for Naive<'_> {
    #[inline(always)]
    fn estimate(&self, cell: usize) -> cost::Cost {
        self.goal.estimate(self.map.layout().point(cell))
    }

    #[inline(always)]
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        let (map, here) = (self.map, self.map.layout().point(visit.node));
        let directions: &[_] = match self.goal.moves {
            Moves::Four => &Direction::STRAIGHT,
            Moves::Eight => &Direction::ALL,
        };
        for &direction in directions {
            let next = here + direction;
            let beside = [Point::new(here.x, next.y), Point::new(next.x, here.y)];
            if Corners::Never.allow(map.is_open(next), beside.map(|cell| map.is_open(cell))) {
                let cost = visit.cost + cost::step(direction);
                let (node, arrival) = (map.layout().cell(next), direction as usize);
                search.offer(Visit { node, cost, arrival }, || self.goal.estimate(next));
            }
        }
    }
}
