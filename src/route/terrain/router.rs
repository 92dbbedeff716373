//! A terrain prepared for queries, which may change between them.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::Range;

use itertools::{Itertools, izip};

use super::bounds::Bounds;
use super::costs::Terrain;
use super::field::{Field, Way};
use super::flood::Floods;
use super::goals::Goals;
use super::rim;
use super::space::{DIAGONAL, STRAIGHT, Weighted};
use crate::route::astar::pool::{Pool, has_room};
use crate::route::astar::{AStar, Scale};
use crate::route::error::RouteError;
use crate::route::grid::corners::Corners;
use crate::route::grid::layout::Cell;
use crate::route::grid::moves::Moves;
use crate::route::path::Route;
use crate::utils::{Direction, Neighbors, Point};

/// The work of expanding a cell inside a patch of one cost, where any other cell counts as 1.
const PLAIN_WORK: f64 = 0.3;

/// Finds cheapest routes over a [`Terrain`], by A* on one neighbour byte per cell.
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
    bounds: Option<Bounds>,
    searches: Pool<(AStar, Floods)>,
}

impl TerrainRouter {
    /// Works out every cell's neighbour byte.
    #[must_use]
    pub fn new(terrain: Terrain, moves: Moves, corners: Corners) -> Self {
        let (layout, neighbors) = (terrain.layout, vec![Neighbors::NONE; terrain.layout.len()]);
        let mut router =
            Self { terrain, neighbors, moves, corners, bounds: None, searches: Pool::default() };
        router.refresh(0..layout.len());
        router
    }

    /// Spends as much on preparation as `queries` routes between random cells will repay.
    /// Routes are the cheapest whatever changes afterwards, but the gain lasts only while no cell is
    /// cheaper than it is now. So call this with the doors open.
    pub fn prepare_for(&mut self, queries: usize) {
        self.prepare_for_spans(queries as f64 * self.typical_span());
    }

    /// [`TerrainRouter::prepare_for`] queries whose spans have this sum.
    pub(in crate::route) fn prepare_for_spans(&mut self, spans: f64) {
        self.bounds = None;
        // Even searches of half the terrain would not repay it.
        let most = spans / self.typical_span() * self.neighbors.len() as f64 / 2.0;
        if Bounds::groups_for(&self.terrain, most) == 0 {
            return;
        }
        let samples = rim::samples(&self.terrain);
        // A few short searches show how many cells are expanded for a span.
        let (mut expanded, mut tried) = (0.0, 1.0);
        for cells in samples.chunks(8).take(4) {
            let from = cells[0];
            let to = *cells[1..].iter().min_by_key(|to| to.manhattan(from)).unwrap_or(&from);
            let is_plain = |at| self.terrain.is_plain(self.terrain.layout.cell(at));
            let count = |at| expanded += if is_plain(at) { PLAIN_WORK } else { 1.0 };
            _ = self.find(from, &[to], false, count);
            tried += span(from, to);
        }
        let groups = Bounds::groups_for(&self.terrain, most.min(spans * expanded / tried));
        let field = |landmark, way| self.flood(&[landmark], way);
        self.bounds = (groups > 0).then(|| Bounds::new(&self.terrain, &samples, groups, field));
    }

    /// The mean span between two random cells.
    fn typical_span(&self) -> f64 {
        (self.terrain.width().pow(2) + self.terrain.height().pow(2)) as f64 / 6.0
    }

    /// The terrain as it is now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Changes what a cell costs, where 0 makes it a wall. This rewrites at most the neighbour
    /// bytes of the cell and the eight around it.
    ///
    /// # Errors
    /// The cell is off the terrain.
    pub fn set_cost(&mut self, point: Point, cost: u8) -> Result<(), RouteError> {
        let cell = self.cell(point)?;
        let old = self.terrain.replace(point, cost);
        if old != cost {
            if let Some(bounds) = &mut self.bounds {
                bounds.replace(cell, old, cost);
            }
            let stride = self.terrain.layout.stride;
            for middle in [cell - stride, cell, cell + stride] {
                self.refresh(middle - 1..middle + 2);
            }
        }
        Ok(())
    }

    /// A cheapest route from `from` to any of `goals`. If walls shut the start or the goals in, it
    /// fails without searching.
    ///
    /// # Errors
    /// A cell is off the terrain, the start or every goal is a wall, or no route exists.
    pub fn route(&self, from: Point, goals: &[Point]) -> Result<Route, RouteError> {
        self.find(from, goals, false, drop)
    }

    /// [`TerrainRouter::route`] where a goal can be reached. Otherwise a cheapest route to the
    /// reachable cell with the least straight-line distance to a goal. A goal may be a wall.
    ///
    /// # Errors
    /// A cell is off the terrain, the start is a wall, or there is no goal.
    pub fn closest(&self, from: Point, goals: &[Point]) -> Result<Route, RouteError> {
        self.find(from, goals, true, drop)
    }

    /// A cheapest route from every cell to any of `goals`, found in one search. Use it to send many
    /// units to the same place.
    ///
    /// # Errors
    /// A goal is off the terrain, every goal is a wall, or there is no goal.
    pub fn field(&self, goals: &[Point]) -> Result<Field, RouteError> {
        let (goals, bytes) =
            (self.goals(goals, false)?, self.neighbors.len() * Field::BYTES_PER_CELL);
        let field = has_room(bytes).then(|| self.flood(&goals.points, Way::To));
        field.ok_or(RouteError::OutOfMemory(bytes >> 20))
    }

    /// Each arm is compiled for its own steps and way.
    fn flood(&self, goals: &[Point], way: Way) -> Field {
        let Self { terrain, neighbors, .. } = self;
        let (four, eight) = (Direction::STRAIGHT, Direction::ALL);
        match (self.moves, way) {
            (Moves::Four, Way::To) => Field::new(terrain, neighbors, four, goals, Way::To),
            (Moves::Four, Way::From) => Field::new(terrain, neighbors, four, goals, Way::From),
            (Moves::Eight, Way::To) => Field::new(terrain, neighbors, eight, goals, Way::To),
            (Moves::Eight, Way::From) => Field::new(terrain, neighbors, eight, goals, Way::From),
        }
    }

    /// Checks that the goals are on the terrain, and drops those that are walls unless
    /// `keep_walls`.
    fn goals(&self, goals: &[Point], keep_walls: bool) -> Result<Goals, RouteError> {
        goals.iter().try_for_each(|&goal| self.cell(goal).map(drop))?;
        let kept = goals.iter().copied().filter(|&goal| keep_walls || self.terrain.cost(goal) > 0);
        Goals::new(kept)
            .ok_or(goals.first().map_or(RouteError::NoRoute, |&it| RouteError::Wall(it)))
    }

    /// Answers either kind of query, and calls `expanded` with each cell that the search expands.
    pub(in crate::route) fn find(
        &self,
        from: Point,
        goals: &[Point],
        or_closest: bool,
        expanded: impl FnMut(Point),
    ) -> Result<Route, RouteError> {
        let (start, layout) = (self.cell(from)?, &self.terrain.layout);
        let goals = self.goals(goals, or_closest);
        if self.terrain.cost(from) == 0 && !matches!(goals, Err(RouteError::OffMap(_))) {
            return Err(RouteError::Wall(from));
        }
        let goals = goals?;

        let Self { terrain, neighbors, moves, bounds, .. } = self;
        let mut space =
            Weighted::new(terrain, neighbors, *moves, &goals, bounds.as_ref(), expanded);
        let scale = Scale::new(layout, u64::from(u8::MAX) * DIAGONAL, STRAIGHT / 8);
        let make = || (AStar::new(layout.len(), false, scale), Floods::new(layout));
        let bytes = AStar::bytes(layout.len(), false) + Floods::bytes(layout);
        let squeezes = self.moves == Moves::Eight && self.corners == Corners::Both;
        self.searches.lend(bytes, make, |(search, floods)| {
            if !or_closest && !floods.connect(&self.terrain, from, &goals.points, squeezes) {
                return Err(RouteError::NoRoute);
            }
            let is_goal = |cell| goals.contains(layout.point(cell));
            let goal = search.run(&mut space, start, is_goal, drop);
            let end = goal.or_else(|| or_closest.then(|| self.nearest(search, start, &goals)));
            Ok(self.retrace(search, end.ok_or(RouteError::NoRoute)?, goal.is_some()))
        })?
    }

    /// Of the cells that a failed search reached, the nearest to a goal, and then the cheapest.
    fn nearest(&self, search: &AStar, start: Cell, goals: &Goals) -> Cell {
        let (layout, mut best) = (&self.terrain.layout, (u64::MAX, 0, start));
        // A cell whose four straight steps are all open cannot be the nearest, because one of them
        // leads nearer.
        let is_on_edge = |&cell: &Cell| self.neighbors[cell].without_diagonals().len() < 4;
        for cell in (0..layout.len()).filter(is_on_edge) {
            if let Some(cost) = search.cost(cell)
                && let Some(distance) = goals.nearest(layout.point(cell), best.0)
            {
                best = best.min((distance, cost, cell));
            }
        }
        best.2
    }

    fn cell(&self, point: Point) -> Result<Cell, RouteError> {
        self.terrain.layout.find(point).ok_or(RouteError::OffMap(point))
    }

    fn retrace(&self, search: &AStar, end: Cell, reached: bool) -> Route {
        let mut turns = Vec::new();
        search.retrace_steps(&self.terrain.layout, end, &mut turns);
        let mut route = Route::through(turns, self.moves);
        let mut sums = [0_u64; 2];
        for (from, to) in route.cells().tuple_windows() {
            sums[usize::from(from.manhattan(to) == 2)] += u64::from(self.terrain.cost(to));
        }
        (route.cost, route.reached) = (sums[0] as f64 + sums[1] as f64 * SQRT_2, reached);
        route
    }

    /// Works out the steps that a cheapest route may take from each of `cells`. It takes one step
    /// at a time for them all, with no branch, so that the loop compiles to vector instructions.
    #[expect(clippy::needless_bitwise_bool, reason = "`&&` would branch")]
    fn refresh(&mut self, cells: Range<Cell>) {
        let (Terrain { layout, costs, .. }, corners) = (&self.terrain, self.corners);
        let first = cells.start.max(layout.stride + 1);
        let end = cells.end.min((layout.height + 1) * layout.stride);
        let Some(neighbors) = self.neighbors.get_mut(first..end) else { return };
        neighbors.fill(Neighbors::NONE);
        // The corner rule becomes a count here, to keep its `match` out of the loop.
        let passes_one_wall = corners.allow(true, [true, false]);
        let passes_two_walls = corners.allow(true, [false, false]);
        let most_walls = u8::from(passes_one_wall) + u8::from(passes_two_walls);
        for step in Direction::ALL {
            // A straight step passes between no cells, so its target stands in for both sides.
            let sides = match (step.is_diagonal(), self.moves) {
                (false, _) => [step; 2],
                (true, Moves::Eight) => [step.horizontal(), step.vertical()],
                (true, Moves::Four) => continue,
            };
            let toward = |step| &costs[layout.step(first, step, 1)..];
            let cells = izip!(&costs[first..], toward(step), toward(sides[0]), toward(sides[1]));
            for (byte, (&here, &target, &one, &other)) in neighbors.iter_mut().zip(cells) {
                let walls = u8::from(one == 0) + u8::from(other == 0);
                let is_legal = (here > 0) & (target > 0) & (walls <= most_walls);
                let is_needless = is_detour_cheaper(one, target) | is_detour_cheaper(other, target);
                let bit = u8::from(is_legal & !is_needless) << step as u8;
                *byte = Neighbors::from_bits(byte.bits() | bit);
            }
        }
    }
}

/// Whether two straight steps, by way of an open cell that costs `side`, beat the diagonal step
/// into one that costs `target`, so that no cheapest route takes that step.
#[inline]
fn is_detour_cheaper(side: u8, target: u8) -> bool {
    // No ratio of two bytes lies between 70/169 and √2 - 1, so this is exact in 16 bits.
    (side > 0) & (169 * u16::from(side) <= 70 * u16::from(target))
}

/// The squared distance between a query's ends, which the cells that it expands grow with.
pub fn span(from: Point, to: Point) -> f64 {
    (from.x.abs_diff(to.x) as f64).powi(2) + (from.y.abs_diff(to.y) as f64).powi(2)
}

impl fmt::Debug for TerrainRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TerrainRouter({:?}, {:?} moves, {:?})", self.terrain, self.moves, self.corners)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utils::random::Random;

    #[test]
    fn preparation_saves_work_except_while_a_cell_is_cheaper() {
        let mut random = Random::new(1);
        let terrain = Terrain::from_fn(64, 64, |_| 2 + random.below(8) as u8).unwrap();
        let (door, mut router) =
            (Point::new(0, 63), TerrainRouter::new(terrain, Moves::Eight, Corners::Never));
        let work = |router: &TerrainRouter| {
            let mut expanded = 0;
            router.find(Point::new(5, 9), &[Point::new(60, 40)], false, |_| expanded += 1).unwrap();
            expanded
        };
        let (unprepared, cost) = (work(&router), router.terrain.cost(door));
        router.prepare_for(1000);
        for (cost, is_quick) in [(0, true), (cost, true), (1, false), (255, true), (cost, true)] {
            router.set_cost(door, cost).unwrap();
            assert_eq!(4 * work(&router) < unprepared, is_quick, "with a door of {cost}");
        }
    }

    #[test]
    fn a_very_costly_road_does_not_make_a_search_repeat_itself() {
        let mut random = Random::new(1);
        let is_wall = |Point { x, y }| y % 2 == 1 && x != [0, 127][y as usize / 2 % 2];
        let cost = |at: Point| match at.x {
            129.. => 1 + random.below(9) as u8,
            128 => u8::from(at.y == 0),
            _ => 255 * u8::from(!is_wall(at)),
        };
        let terrain = Terrain::from_fn(256, 256, cost).unwrap();
        let mut router = TerrainRouter::new(terrain, Moves::Eight, Corners::Never);
        router.prepare_for(100_000);
        let (mut expanded, cells) = (0, 256 * 256);
        let count = |_| {
            expanded += 1;
            assert!(expanded < cells);
        };
        router.find(Point::new(250, 250), &[Point::new(5, 254)], false, count).unwrap();
    }
}
