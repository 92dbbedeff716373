//! Jump point search, for any way of finding the jumps.
//!
//! The nodes are the cells in [`stops`]. A node's successors do not depend on the
//! goal, so each thread keeps those that it has found, and later queries reuse them. The goal is
//! tested separately, from each node that is expanded.
//!
//! See Harabor and Grastien, "Improving Jump Point Search" (2014), and Harabor, Uras, Stuckey and
//! Koenig, "Regarding Jump Point Search and Subgoal Graphs" (2019).

mod cache;
pub mod jps;
pub mod jps_plus;
pub mod stops;

use self::cache::{JumpCache, List, Successor};
use super::astar::{AStar, Goal, Space, Visit};
use super::grid::bits::Bits;
use super::grid::cost::{self, Cost};
use super::grid::layout::{Cell, Layout};
use super::grid::moves::{self, AT_START, Arrival, Moves};
use super::grid::rank::Ranks;
use super::map::Map;
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::Point;

/// Finds jump points.
pub trait Scanner {
    /// How many open cells a straight jump from `from` covers, and whether the last is a jump
    /// point.
    fn jump(&self, from: Point, way: Direction) -> (i64, bool);

    /// Follows a leading move, whose first step is legal, and jumps along both its branches. It
    /// calls `found` with the leading steps, the branch and the straight steps to each jump point.
    /// After `pause` steps it stops, and reports that cell with no straight steps. Returns the
    /// number of leading steps taken.
    fn sweep(
        &self,
        from: Point,
        moves: Moves,
        way: Direction,
        pause: i64,
        found: impl FnMut(i64, Direction, i64),
    ) -> i64;

    /// Calls `found` with each jump point that a search from `from` opens first, with no pauses.
    /// Returns the longest sweep.
    #[inline]
    fn jump_points(
        &self,
        open: &Bits,
        moves: Moves,
        from: Point,
        mut found: impl FnMut(Point),
    ) -> i64 {
        let mut longest = 0;
        for way in moves.successors().of(AT_START, moves::neighbors(open, open.layout.cell(from))) {
            let mut found = |leading, branch: Direction, straight| {
                found(from + way.offset() * leading + branch.offset() * straight);
            };
            if moves.leads(way) {
                longest = longest.max(self.sweep(from, moves, way, i64::MAX, found));
            } else if let (steps, true) = self.jump(from, way) {
                found(0, way, steps);
            }
        }
        longest
    }
}

/// A scanner, and the numbers of the cells at which it can stop.
pub struct Jumps<S> {
    map: Map,
    moves: Moves,
    pub scanner: S,
    stops: Ranks,
}

/// One thread's working memory.
pub struct JumpMemory {
    cache: JumpCache,
    /// The cell of each node that has been found.
    cells: Vec<u32>,
}

impl JumpMemory {
    pub const BYTES_PER_NODE: usize = JumpCache::BYTES_PER_NODE + size_of::<u32>();

    pub fn new(nodes: usize) -> Self {
        Self { cache: JumpCache::new(nodes), cells: vec![0; nodes] }
    }
}

impl<S: Scanner> Jumps<S> {
    pub fn new(map: &Map, moves: Moves, scanner: S, stops: Ranks) -> Self {
        Self { map: map.clone(), moves, scanner, stops }
    }

    /// The stops, and two more for a query's start and goal.
    pub fn nodes(&self) -> usize {
        self.stops.len() + 2
    }

    /// Finds the successors of the jump points in advance, as far as they fit.
    pub fn fill(&self, scratch: &mut JumpMemory) {
        let open = &*self.map.open;
        for cell in
            open.cells_where(|first| moves::corners(open, first)).into_iter().map(|it| it as Cell)
        {
            let (node, legal) = (self.stops.of(cell), moves::neighbors(open, cell));
            scratch.cells[node] = cell as u32;
            for way in Direction::STRAIGHT.into_iter().filter(|&way| !self.moves.leads(way)) {
                let turns = self.moves.successors().of(way as usize, legal).without(way);
                if legal.contains(way.opposite())
                    && !turns.is_empty()
                    && !scratch.cache.is_half_full()
                {
                    self.scan(node, way as usize, scratch);
                }
            }
        }
    }

    /// Fills `waypoints` with a shortest route from `start`, which is connected to the goal.
    pub fn find(
        &self,
        start: Cell,
        goal: Goal,
        search: &mut AStar,
        scratch: &mut JumpMemory,
        waypoints: &mut Vec<Point>,
        mut observe: impl FnMut(Cell),
    ) {
        let (first, last) = (self.stops.len(), self.stops.len() + 1);
        scratch.cells[first..].copy_from_slice(&[start as u32, goal.cell as u32]);
        let cross = [North, West, East, South].map(|way| self.before_wall(goal.point, way));
        let mut space = JumpSpace {
            cross,
            jumps: self,
            layout: *self.map.layout(),
            scratch,
            goal,
            observe: &mut observe,
        };
        search.run(&mut space, first, |node| node == last, |_| ());
        waypoints.extend(search.ancestry(last).map(|node| space.point(node)));
        waypoints.reverse();
    }

    /// Finds a node's successors, and adds them to the cache.
    #[inline(never)]
    fn scan(
        &self,
        node: usize,
        arrival: Arrival,
        JumpMemory { cache, cells }: &mut JumpMemory,
    ) -> List {
        let (open, moves, cell) = (&*self.map.open, self.moves, cells[node] as Cell);
        let here = open.layout.point(cell);
        cache.insert(node, arrival, |list| {
            let mut add = |way: Direction, leading: i64, branch: Direction, straight: i64| {
                let cell = open.layout.step(cell, way, leading as usize);
                let cell = open.layout.step(cell, branch, straight as usize);
                let node = self.stops.of(cell);
                cells[node] = cell as u32;
                list.push(Successor::new(node, branch as usize, [leading as u64, straight as u64]));
            };
            let mut longest = 0;
            for way in moves.successors().of(arrival, moves::neighbors(open, cell)) {
                if moves.leads(way) {
                    let found = |leading, branch, straight| add(way, leading, branch, straight);
                    let pause = stops::steps_to_pause(here, way);
                    longest = longest.max(self.scanner.sweep(here, moves, way, pause, found));
                } else if let (steps, true) = self.scanner.jump(here, way) {
                    add(way, 0, way, steps);
                }
            }
            longest
        })
    }

    /// The last open cell on the straight line from `from`.
    fn before_wall(&self, mut from: Point, way: Direction) -> Point {
        loop {
            let (steps, is_jump_point) = self.scanner.jump(from, way);
            from += way.offset() * steps;
            if !is_jump_point {
                return from;
            }
        }
    }
}

struct JumpSpace<'a, S, F> {
    jumps: &'a Jumps<S>,
    layout: Layout,
    scratch: &'a mut JumpMemory,
    goal: Goal,
    /// How far the goal's column and row are open: to the north, west, east and south.
    cross: [Point; 4],
    /// Called with each cell that is expanded.
    observe: F,
}

impl<S, F> JumpSpace<'_, S, F> {
    #[inline(always)]
    fn point(&self, node: usize) -> Point {
        self.layout.point(self.scratch.cells[node] as Cell)
    }

    /// Whether leading steps and then straight ones lead from `from` to the goal.
    #[inline(always)]
    fn sees_goal(&self, from: Point) -> bool {
        let (bend, [north, west, east, south]) =
            (self.goal.moves.bend(from, self.goal.point), self.cross);
        (west.x..=east.x).contains(&bend.x)
            && (north.y..=south.y).contains(&bend.y)
            && moves::is_line_clear(&self.jumps.map.open, from, bend)
    }
}

impl<S: Scanner, F: FnMut(Cell)> Space for JumpSpace<'_, S, F> {
    #[inline(always)]
    fn estimate(&self, node: usize) -> Cost {
        self.goal.estimate(self.point(node))
    }

    #[inline(always)]
    fn expand(&mut self, Visit { node, cost, arrival }: Visit, search: &mut AStar) {
        (self.observe)(self.scratch.cells[node] as Cell);
        let (here, Goal { point: goal, moves, .. }) = (self.point(node), self.goal);
        let cached = self.scratch.cache.get(node, arrival);
        let list = cached.unwrap_or_else(|| self.jumps.scan(node, arrival, self.scratch));
        if moves.leading_steps(goal - here) <= list.longest_sweep && self.sees_goal(here) {
            let cost = cost + self.goal.estimate(here);
            search.offer_from(node, Visit { node: self.jumps.nodes() - 1, cost, arrival: 0 }, || 0);
        } else {
            let leading_step = if moves == Moves::Four { cost::STRAIGHT } else { cost::DIAGONAL };
            let visit = |successor: Successor| {
                let [leading, straight] = successor.steps();
                let cost = cost + leading * leading_step + straight * cost::STRAIGHT;
                Visit { node: successor.node(), cost, arrival: successor.arrival() }
            };
            for next in self.scratch.cache.words[list.range.clone()].iter().copied().map(visit) {
                search.offer_from(node, next, || self.estimate(next.node));
            }
        }
    }
}
