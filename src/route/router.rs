//! A map prepared for queries.

use std::fmt;

use super::astar::bitmask::Bitmask;
use super::astar::naive::Naive;
use super::astar::pool::{Pool, has_room};
use super::astar::{AStar, Goal, Scale};
use super::error::RouteError;
use super::graph::{GraphMemory, GraphRouter};
use super::grid::components::Components;
use super::grid::density::Density;
use super::grid::layout::Cell;
use super::grid::moves::{self, Moves};
use super::jump::jps::BitScanner;
use super::jump::jps_plus::JumpTable;
use super::jump::{JumpMemory, Jumps, stops};
use super::map::{Map, Query};
use super::path::{Length, Route};
use super::plan;
use super::technique::{Declined, Technique};
use crate::utils::{Neighbors, Point};

/// The data that a technique precomputes.
enum Prepared {
    Naive,
    Bitmask(Vec<Neighbors>),
    Jps(Box<Jumps<BitScanner>>),
    JpsPlus(Box<Jumps<JumpTable>>),
    Graph(Box<GraphRouter>, Technique),
}

/// One thread's working memory.
struct SearchMemory {
    search: AStar,
    jumps: JumpMemory,
    graph: GraphMemory,
    waypoints: Vec<Point>,
}

/// A map prepared for shortest-route queries. Threads can share one.
pub struct Router {
    map: Map,
    moves: Moves,
    components: Components,
    prepared: Prepared,
    scratch: Pool<SearchMemory>,
}

impl Router {
    /// Prepares `map` for an unknown number of queries, with a technique that is quick to set up.
    #[must_use]
    pub fn new(map: &Map, moves: Moves) -> Self {
        Self::assemble(map, moves, Prepared::or_lightest(map, moves, plan::for_unknown_work(map)))
    }

    /// Prepares `map` with the technique likely to finish `queries` soonest, counting its
    /// preparation. The router answers any other query too.
    #[must_use]
    pub fn for_queries(map: &Map, moves: Moves, queries: &[Query]) -> Self {
        let density = Density::new(&map.open);
        if !plan::is_worth_sampling(map, density, queries.len()) {
            let prepared = Prepared::or_lightest(map, moves, plan::lightest(density));
            return Self::assemble(map, moves, prepared);
        }
        let mut router = Self::assemble(map, moves, Prepared::jps(map, moves));
        let Prepared::Jps(jumps) = &router.prepared else { return router };
        let technique = plan::by_samples(map, density, &jumps.scanner, queries, |query| {
            let mut expanded = 0;
            let route = router.find(query.from, query.to, |_| expanded += 1).ok()?;
            Some((expanded, route.length().value()))
        });
        if technique != Technique::Jps {
            (router.prepared, router.scratch) =
                (Prepared::or_lightest(map, moves, technique), Pool::default());
        }
        router.warmed()
    }

    /// Prepares `map` with the given technique.
    ///
    /// # Errors
    /// [`Technique::Corridors`] and [`Technique::Hubs`] decline a map with very many corners.
    /// `Hubs` and [`Technique::JpsPlus`] decline one whose table of jumps does not fit in memory.
    pub fn with_technique(map: &Map, moves: Moves, technique: Technique) -> Result<Self, Declined> {
        Ok(Self::assemble(map, moves, Prepared::new(map, moves, technique)?))
    }

    fn assemble(map: &Map, moves: Moves, prepared: Prepared) -> Self {
        let components = Components::new(&map.open);
        Self { map: map.clone(), moves, components, prepared, scratch: Pool::default() }.warmed()
    }

    /// Gives the first thread that uses `JpsPlus` a full cache. Other threads fill theirs as they
    /// search. If memory is short, the first query reports it.
    fn warmed(self) -> Self {
        if let Prepared::JpsPlus(jumps) = &self.prepared {
            _ = self.with_scratch(|scratch| jumps.fill(&mut scratch.jumps));
        }
        self
    }

    /// The technique in use.
    pub fn technique(&self) -> Technique {
        match self.prepared {
            Prepared::Naive => Technique::Naive,
            Prepared::Bitmask(_) => Technique::Bitmask,
            Prepared::Jps(..) => Technique::Jps,
            Prepared::JpsPlus(..) => Technique::JpsPlus,
            Prepared::Graph(_, technique) => technique,
        }
    }

    /// A shortest route from `from` to `to`.
    ///
    /// # Errors
    /// An end is off the map or a wall, or no route exists.
    pub fn route(&self, from: Point, to: Point) -> Result<Route, RouteError> {
        self.find(from, to, drop)
    }

    /// The length of a shortest route from `from` to `to`.
    ///
    /// # Errors
    /// As for [`Router::route`].
    pub fn length(&self, from: Point, to: Point) -> Result<Length, RouteError> {
        self.route(from, to).map(|route| route.length())
    }

    /// [`Router::route`], which also calls `expanded` with each cell that the search expands. Every
    /// technique is compiled again for each closure, so callers that ignore the cells all pass `drop`.
    pub(super) fn find(
        &self,
        from: Point,
        to: Point,
        mut expanded: impl FnMut(Point),
    ) -> Result<Route, RouteError> {
        let observe = |cell| expanded(self.map.layout().point(cell));
        let (start, end) = (self.map.open_cell(from)?, self.map.open_cell(to)?);
        if self.components.of(start) != self.components.of(end) {
            return Err(RouteError::NoRoute);
        }
        self.with_scratch(|scratch| {
            scratch.waypoints.clear();
            self.search(start, Goal { point: to, cell: end, moves: self.moves }, scratch, observe);
            Route::through(scratch.waypoints.clone(), self.moves)
        })
    }

    #[inline]
    fn with_scratch<R>(&self, work: impl FnOnce(&mut SearchMemory) -> R) -> Result<R, RouteError> {
        let (nodes, with_parents, jumping) = match &self.prepared {
            Prepared::Naive | Prepared::Bitmask(_) => (self.map.layout().len(), false, 0),
            Prepared::Jps(jumps) => (jumps.nodes(), true, jumps.nodes()),
            Prepared::JpsPlus(jumps) => (jumps.nodes(), true, jumps.nodes()),
            Prepared::Graph(graph, _) => (graph.nodes(), true, 0),
        };
        let make = || SearchMemory {
            search: AStar::new(nodes, with_parents, Scale::even(self.map.layout())),
            jumps: JumpMemory::new(jumping),
            graph: GraphMemory::default(),
            waypoints: Vec::new(),
        };
        let bytes = AStar::bytes(nodes, with_parents) + jumping * JumpMemory::BYTES_PER_NODE;
        self.scratch.lend(bytes, make, work)
    }

    fn search(
        &self,
        start: Cell,
        goal: Goal,
        scratch: &mut SearchMemory,
        mut observe: impl FnMut(Cell),
    ) {
        let SearchMemory { search, jumps, graph: scratch, waypoints } = scratch;
        let (map, layout) = (&self.map, *self.map.layout());
        let is_goal = |cell| cell == goal.cell;
        match &self.prepared {
            Prepared::Naive => {
                search.run(&mut Naive { map, goal }, start, is_goal, observe);
                search.retrace_steps(&layout, goal.cell, waypoints);
            }
            Prepared::Bitmask(neighbors) => {
                let successors = self.moves.successors();
                let mut space = Bitmask { layout, neighbors, successors, goal, observe };
                search.run(&mut space, start, is_goal, |_| ());
                search.retrace_steps(&layout, goal.cell, waypoints);
            }
            Prepared::Jps(it) => it.find(start, goal, search, jumps, waypoints, observe),
            Prepared::JpsPlus(it) => it.find(start, goal, search, jumps, waypoints, observe),
            Prepared::Graph(graph, _) => {
                let observe = |point| observe(layout.cell(point));
                graph.find([layout.point(start), goal.point], search, scratch, waypoints, observe);
            }
        }
    }
}

impl Prepared {
    fn jps(map: &Map, moves: Moves) -> Self {
        let (scanner, stops) = (BitScanner::new(map), stops::number(&map.open));
        Self::Jps(Box::new(Jumps::new(map, moves, scanner, stops)))
    }

    /// `technique`, or one that never declines a map.
    fn or_lightest(map: &Map, moves: Moves, technique: Technique) -> Self {
        let lightest = || plan::lightest(Density::new(&map.open));
        Self::new(map, moves, technique)
            .unwrap_or_else(|_| Self::or_lightest(map, moves, lightest()))
    }

    fn new(map: &Map, moves: Moves, technique: Technique) -> Result<Self, Declined> {
        let needs_table = matches!(technique, Technique::JpsPlus | Technique::Hubs);
        if needs_table && !has_room(map.layout().len() * JumpTable::BYTES_PER_CELL) {
            return Err(Declined::TooComplex {
                technique,
                limit: map.width() * map.height() - 1,
                what: "cells, whose jumps do not fit in memory",
            });
        }
        Ok(match technique {
            Technique::Naive => Self::Naive,
            Technique::Bitmask => Self::Bitmask(moves::all_neighbors(&map.open)),
            Technique::Jps => Self::jps(map, moves),
            Technique::JpsPlus => {
                let (scanner, stops) =
                    (JumpTable::new(&map.open, moves), JumpTable::stops(&map.open));
                Self::JpsPlus(Box::new(Jumps::new(map, moves, scanner, stops)))
            }
            Technique::Corridors | Technique::Hubs => {
                Self::Graph(Box::new(GraphRouter::new(map, moves, technique)?), technique)
            }
        })
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_contracted =
            matches!(&self.prepared, Prepared::Graph(graph, _) if graph.is_contracted());
        let index = if is_contracted { " by contraction" } else { "" };
        write!(f, "Router({:?}, {:?} moves, {}{index})", self.map, self.moves, self.technique())
    }
}
