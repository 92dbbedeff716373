//! A terrain prepared for queries, which may change between them.

use std::f64::consts::SQRT_2;
use std::fmt;

use itertools::Itertools;

use super::goals::Goals;
use super::ground::Terrain;
use super::space::{DIAGONAL, Ground, STRAIGHT, is_cheaper_round};
use crate::route::corners::Corners;
use crate::route::error::RouteError;
use crate::route::moves::Moves;
use crate::route::path::Route;
use crate::route::pool::Pool;
use crate::route::search::{Scale, Search};
use crate::utils::layout::Cell;
use crate::utils::{Direction, Neighbors, Point};

/// A cheapest route over a [`Terrain`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The way, and its length.
    pub route: Route,
    /// The sum over its steps of the step's length times the cost of the cell that it enters.
    pub cost: f64,
    /// Whether it ends on a goal. Only [`TerrainRouter::closest`] gives one that does not.
    pub reached: bool,
}

/// Finds cheapest routes over a [`Terrain`], by A* on one neighbour byte a cell.
///
/// Threads can share one between changes.
///
/// ```
/// use twisty_grids::route::{Corners, Moves, Terrain, TerrainRouter};
/// use twisty_grids::utils::Point;
///
/// let [west, door, east] = [0, 1, 2].map(|x| Point::new(x, 0));
/// let mud = Terrain::from_fn(3, 2, |at| if at.y == 1 { 5 } else { 1 }).unwrap();
/// let mut router = TerrainRouter::new(mud, Moves::Four, Corners::Never);
/// assert_eq!(router.route(west, &[east])?.cost, 2.0);
/// router.set_cost(door, 0)?;
/// assert_eq!(router.route(west, &[east])?.cost, 16.0);
/// # Ok::<(), twisty_grids::route::RouteError>(())
/// ```
pub struct TerrainRouter {
    terrain: Terrain,
    neighbors: Vec<Neighbors>,
    moves: Moves,
    corners: Corners,
    searches: Pool<Search>,
}

impl TerrainRouter {
    /// Works out every cell's neighbour byte.
    #[must_use]
    pub fn new(terrain: Terrain, moves: Moves, corners: Corners) -> Self {
        let (layout, neighbors) = (terrain.layout, vec![Neighbors::NONE; terrain.layout.len()]);
        let mut router = Self { terrain, neighbors, moves, corners, searches: Pool::default() };
        (layout.stride + 1..(layout.height + 1) * layout.stride)
            .for_each(|cell| router.refresh(cell));
        router
    }

    /// The terrain as it is now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Changes what a cell costs, where 0 makes it a wall. This rewrites at most the neighbour bytes
    /// of the cell and the eight around it.
    ///
    /// # Errors
    /// The cell is off the terrain.
    pub fn set_cost(&mut self, point: Point, cost: u8) -> Result<(), RouteError> {
        let cell = self.cell(point)?;
        if self.terrain.replace(point, cost) != cost {
            self.refresh(cell);
            for step in Direction::ALL {
                self.refresh(self.terrain.layout.step(cell, step, 1));
            }
        }
        Ok(())
    }

    /// A cheapest route from `from` to any of `goals`.
    ///
    /// # Errors
    /// A cell is off the terrain, the start or every goal is a wall, or no route exists.
    pub fn route(&self, from: Point, goals: &[Point]) -> Result<Trip, RouteError> {
        self.trace(from, goals, |_| ())
    }

    /// [`TerrainRouter::route`], telling `expanded` of each cell that the search works from.
    ///
    /// # Errors
    /// As for [`TerrainRouter::route`].
    pub fn trace(
        &self,
        from: Point,
        goals: &[Point],
        mut expanded: impl FnMut(Point),
    ) -> Result<Trip, RouteError> {
        let start = self.start(from, goals)?;
        let open = Goals::new(goals.iter().copied().filter(|&goal| self.terrain.cost(goal) > 0));
        if open.is_empty() {
            return Err(goals.first().map_or(RouteError::NoRoute, |&goal| RouteError::Wall(goal)));
        }
        let observe = |cell| expanded(self.terrain.layout.point(cell));
        let found =
            self.search(start, &open, observe, |search, goal| Some(self.trip(search, goal?, true)));
        found?.ok_or(RouteError::NoRoute)
    }

    /// [`TerrainRouter::route`] where a goal can be reached. Otherwise a cheapest route to the
    /// reachable cell that is nearest to a goal as the crow flies. A goal may be a wall.
    ///
    /// # Errors
    /// A cell is off the terrain, the start is a wall, or there is no goal.
    pub fn closest(&self, from: Point, goals: &[Point]) -> Result<Trip, RouteError> {
        let (start, layout) = (self.start(from, goals)?, &self.terrain.layout);
        let goals = Some(Goals::new(goals.iter().copied()))
            .filter(|it| !it.is_empty())
            .ok_or(RouteError::NoRoute)?;
        self.search(
            start,
            &goals,
            |_| (),
            |search, goal| {
                let mut best = (u64::MAX, 0, start);
                // From a cell with every straight step open, one of those leads nearer.
                let is_on_edge = |&cell: &Cell| self.neighbors[cell].without_diagonals().len() < 4;
                for cell in (0..if goal.is_some() { 0 } else { layout.len() }).filter(is_on_edge) {
                    if let Some(cost) = search.cost(cell)
                        && let Some(distance) = goals.nearest(layout.point(cell), best.0)
                    {
                        best = best.min((distance, cost, cell));
                    }
                }
                self.trip(search, goal.unwrap_or(best.2), goal.is_some())
            },
        )
    }

    fn cell(&self, point: Point) -> Result<Cell, RouteError> {
        let layout = &self.terrain.layout;
        layout.contains(point).then(|| layout.cell(point)).ok_or(RouteError::OffMap(point))
    }

    /// Checks a query's cells, and returns the first.
    fn start(&self, from: Point, goals: &[Point]) -> Result<Cell, RouteError> {
        let start = self.cell(from)?;
        goals.iter().try_for_each(|&goal| self.cell(goal).map(drop))?;
        if self.terrain.cost(from) == 0 { Err(RouteError::Wall(from)) } else { Ok(start) }
    }

    /// Searches, and lets `conclude` read the result with the goal that was reached.
    fn search<R>(
        &self,
        start: Cell,
        goals: &Goals,
        observe: impl FnMut(Cell),
        conclude: impl FnOnce(&Search, Option<Cell>) -> R,
    ) -> Result<R, RouteError> {
        let layout = &self.terrain.layout;
        let space = Ground::new(&self.terrain, &self.neighbors, self.moves, goals);
        let make = || {
            Search::new(
                layout.len(),
                false,
                Scale::new(layout, u64::from(u8::MAX) * DIAGONAL, STRAIGHT / 4),
            )
        };
        self.searches.lend(Search::bytes(layout.len(), false), make, |search| {
            let goal =
                search.run(&space, start, |cell| goals.contains(layout.point(cell)), observe);
            conclude(search, goal)
        })
    }

    fn trip(&self, search: &Search, end: Cell, reached: bool) -> Trip {
        let mut turns = Vec::new();
        search.retrace_steps(&self.terrain.layout, end, &mut turns);
        let route = Route::through(&turns, self.moves);
        let mut tolls = [0_u64; 2];
        for (from, to) in route.cells().tuple_windows() {
            tolls[usize::from(from.manhattan(to) == 2)] += u64::from(self.terrain.cost(to));
        }
        Trip { route, cost: tolls[0] as f64 + tolls[1] as f64 * SQRT_2, reached }
    }

    /// Works out the steps from a cell that a cheapest route may take.
    #[inline]
    fn refresh(&mut self, cell: Cell) {
        let Terrain { layout, costs, .. } = &self.terrain;
        if costs[cell] == 0 {
            self.neighbors[cell] = Neighbors::NONE;
            return;
        }
        let cost = |step| costs[layout.step(cell, step, 1)];
        let mut open = [false; 8];
        for step in Direction::ALL {
            open[step as usize] = cost(step) > 0;
        }
        let (legal, mut bits) = (self.corners.legal_steps(open), 0);
        for step in Direction::ALL {
            let round = |side| is_cheaper_round(cost(side), cost(step));
            let is_needless =
                step.is_diagonal() && round(step.horizontal()) | round(step.vertical());
            bits |= (u8::from(legal[step as usize]) & u8::from(!is_needless)) << step as u8;
        }
        let steps = Neighbors::from_bits(bits);
        self.neighbors[cell] =
            if self.moves == Moves::Four { steps.without_diagonals() } else { steps };
    }
}

impl fmt::Debug for TerrainRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TerrainRouter({:?}, {:?} moves, {:?})", self.terrain, self.moves, self.corners)
    }
}
