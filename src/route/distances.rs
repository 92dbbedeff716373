//! The distances from some cells to all the others.

use super::astar::pool::has_room;
use super::astar::{AStar, Scale, Space, Visit};
use super::error::RouteError;
use super::grid::cost;
use super::grid::layout::{Cell, Layout};
use super::grid::moves::{self, Moves, Successors};
use super::map::Map;
use crate::utils::{Grid, Neighbors, Point};

/// A cell of the border, from which the search steps to each source at no cost.
const START: Cell = 0;

impl Map {
    /// The length of a shortest route to each cell from the nearest of `sources`. It is infinite
    /// for a wall, and for a cell that no route reaches. Equal lengths are equal numbers.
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
    /// A source is off the map or a wall, or there is too little memory.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Point>,
        moves: Moves,
    ) -> Result<Grid<f64>, RouteError> {
        let sources = sources.into_iter().map(|point| self.open_cell(point));
        let (sources, layout) = (sources.collect::<Result<_, _>>()?, *self.layout());
        let bytes = AStar::bytes(layout.len(), false) + layout.len() * (size_of::<f64>() + 1);
        if !has_room(bytes) {
            return Err(RouteError::OutOfMemory(bytes >> 20));
        }
        let lengths = Grid::filled(self.width(), self.height(), f64::INFINITY);
        let (neighbors, successors) = (moves::all_neighbors(&self.open), moves.successors());
        let mut space = Everywhere { layout, neighbors, successors, sources, lengths };
        let mut search = AStar::new(layout.len(), false, Scale::even(&layout));
        search.run(&mut space, START, |_| false, drop);
        Ok(space.lengths)
    }
}

/// With no estimate and no goal, A* is Dijkstra's search of the whole map.
struct Everywhere {
    layout: Layout,
    neighbors: Vec<Neighbors>,
    successors: &'static Successors,
    sources: Vec<Cell>,
    lengths: Grid<f64>,
}

impl Space for Everywhere {
    #[inline(always)]
    fn expand(&mut self, Visit { node, cost, arrival }: Visit, search: &mut AStar) {
        if node == START {
            for &node in &self.sources {
                search.offer(Visit { node, cost, arrival }, || 0);
            }
            return;
        }
        // A cell's last visit is by its shortest route.
        self.lengths[self.layout.point(node)] = cost::length(cost);
        for step in self.successors.of(arrival, self.neighbors[node]) {
            let (node, cost) = (self.layout.step(node, step, 1), cost + cost::step(step));
            search.offer(Visit { node, cost, arrival: step as usize }, || 0);
        }
    }
}
