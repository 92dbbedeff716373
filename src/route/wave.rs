//! A plain breadth-first search with four moves, which is day 15's variant `Wave`.

use super::error::RouteError;
use super::grid::moves;
use super::map::Map;
use crate::utils::{Neighbors, Point, Search};

/// A map with its neighbour bytes.
pub struct PlainSearch<'a> {
    map: &'a Map,
    neighbors: Vec<Neighbors>,
}

impl<'a> PlainSearch<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, neighbors: moves::all_neighbors(&map.open) }
    }

    /// The fewest steps between two cells.
    pub fn steps(&self, from: Point, to: Point) -> Result<u32, RouteError> {
        // With `u32` cells, the search needs a quarter less memory.
        let (start, goal) = (self.map.open_cell(from)? as u32, self.map.open_cell(to)? as u32);
        let layout = self.map.layout();
        let onward = |&cell: &u32| {
            let steps = self.neighbors[cell as usize].without_diagonals().into_iter();
            steps.map(move |step| layout.step(cell as usize, step, 1) as u32)
        };
        let search = Search::numbered(layout.len(), |&cell: &u32| cell as usize);
        let found = search.breadth_first([start], onward).find(|&(cell, _)| cell == goal);
        found.map(|(_, steps)| steps).ok_or(RouteError::NoRoute)
    }
}
