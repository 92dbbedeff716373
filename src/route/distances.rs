//! The distances from some cells to all the others, found with the searches in `utils`.

use super::error::RouteError;
use super::grid::cost;
use super::grid::layout::{Cell, Layout};
use super::grid::moves::{self, Moves};
use super::map::Map;
use crate::utils::{Grid, Neighbors, Point, Search};

/// Breadth-first search with four moves, over a map's neighbour bytes.
pub(crate) struct BreadthFirst<'a> {
    map: &'a Map,
    neighbors: Vec<Neighbors>,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, neighbors: moves::all_neighbors(&map.open) }
    }

    /// The fewest steps between two cells.
    pub fn steps(&self, from: Point, to: Point) -> Result<u32, RouteError> {
        let (start, goal) = (self.map.open_cell(from)?, self.map.open_cell(to)?);
        let found = self.reach([start]).find(|&(cell, _)| cell == goal);
        found.map(|(_, steps)| steps).ok_or(RouteError::NoRoute)
    }

    fn reach(&self, starts: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, u32)> {
        let layout: &Layout = self.map.layout();
        // With `u32` cells, the search needs a quarter less memory.
        let starts = starts.into_iter().map(|cell| cell as u32);
        Search::numbered(layout.len(), |&cell: &u32| cell as usize)
            .breadth_first(starts, move |&cell| {
                let steps = self.neighbors[cell as usize].without_diagonals().into_iter();
                steps.map(move |step| layout.step(cell as usize, step, 1) as u32)
            })
            .map(|(cell, steps)| (cell as usize, steps))
    }
}

impl Map {
    /// The length of a shortest route to each cell from the nearest of `sources`. It is infinite
    /// for a wall, and for a cell that no route reaches.
    ///
    /// ```
    /// use twisty_grids::route::{Map, Moves};
    /// use twisty_grids::utils::Point;
    ///
    /// let map: Map = ".#.\n...".parse()?;
    /// let distances = map.distances([Point::new(0, 0)], Moves::Four)?;
    /// assert_eq!(distances[Point::new(2, 0)], 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A source is off the map or a wall.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Point>,
        moves: Moves,
    ) -> Result<Grid<f64>, RouteError> {
        let starts = sources.into_iter().map(|point| self.open_cell(point));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        let (search, layout) = (BreadthFirst::new(self), self.layout());
        let mut lengths = Grid::filled(self.width(), self.height(), f64::INFINITY);
        let mut note = |cell, length| lengths[layout.point(cell)] = length;
        match moves {
            Moves::Four => search.reach(starts).for_each(|(cell, steps)| note(cell, steps.into())),
            Moves::Eight => Search::numbered(layout.len(), |&cell: &Cell| cell)
                .cheapest_first(starts, |&cell| {
                    let steps = search.neighbors[cell].into_iter();
                    steps.map(move |step| (layout.step(cell, step, 1), cost::step(step)))
                })
                .for_each(|(cell, cost)| note(cell, cost as f64 / cost::STRAIGHT as f64)),
        }
        Ok(lengths)
    }
}
