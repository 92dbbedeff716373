//! Chooses the router for a chart and a set of rules.

use itertools::Itertools;

use super::error::RouteError;
use super::grid::corners::Corners;
use super::grid::moves::Moves;
use super::map::{Map, Query};
use super::margin::Margin;
use super::path::Route;
use super::read::Chart;
use super::router::Router;
use super::technique::{Declined, Technique};
use super::terrain::{Terrain, TerrainRouter, span};
use crate::utils::{ParseError, Point};

/// Why a [`Navigator`] cannot be made.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub enum PrepareError {
    /// The technique that the rules name cannot be used.
    #[error(transparent)]
    Declined(#[from] Declined),
    /// The chart's text has two readings, and they give different routes.
    #[error(transparent)]
    Ambiguous(ParseError),
}

debug_as_display!(PrepareError);

/// The options that apply to every query of a [`Navigator`].
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Whether diagonal steps are allowed.
    pub moves: Moves,
    /// When a diagonal step may pass walls.
    pub corners: Corners,
    /// The side of the unit's square, in cells, as for [`Map::for_size`].
    pub size: usize,
    /// If not empty, a route ends on the cheapest of these instead of its query's goal.
    pub goals: Vec<Point>,
    /// Whether a route that can reach no goal ends as near to one as possible.
    pub closest: bool,
    /// The technique to use. `None` picks the one that is likely to finish soonest.
    pub technique: Option<Technique>,
}

impl Rules {
    fn goals<'a>(&'a self, query: &'a Query) -> &'a [Point] {
        if self.goals.is_empty() { std::slice::from_ref(&query.to) } else { &self.goals }
    }

    /// Whether the start and one of the goals are open on `map`.
    fn is_within(&self, map: &Map, query: &Query) -> bool {
        map.is_open(query.from) && self.goals(query).iter().any(|&goal| map.is_open(goal))
    }
}

/// Answers queries on a [`Chart`] with a [`Router`], or a [`TerrainRouter`] if the costs or the
/// rules need one. A query with its start and a goal on [water](Chart::water) is routed on the water.
#[derive(Debug)]
pub struct Navigator {
    rules: Rules,
    land: Layer,
    water: Option<Layer>,
}

/// The land or the water.
#[derive(Debug)]
struct Layer {
    cells: Map,
    /// The cells on which the unit fits.
    fits: Map,
    router: AnyRouter,
}

#[derive(Debug)]
enum AnyRouter {
    Uniform(Router),
    Weighted(TerrainRouter),
}

impl Navigator {
    /// Prepares `chart` for `queries`. It answers any other query on land too.
    ///
    /// # Errors
    /// The rules name a technique that declines the map or cannot follow the other rules, or a
    /// query's cost depends on whether a blank margin around the map is floor.
    pub fn new(chart: &Chart, rules: Rules, queries: &[Query]) -> Result<Self, PrepareError> {
        let navigator = Self::prepare(chart, rules, queries)?;
        navigator.check_margin(chart, queries)?;
        Ok(navigator)
    }

    /// Answers the queries again without the chart's margin, if it has one, and compares the costs.
    fn check_margin(&self, chart: &Chart, queries: &[Query]) -> Result<(), PrepareError> {
        let Some(margin) = Margin::of(chart) else { return Ok(()) };
        let ends =
            || queries.iter().flat_map(|it| [it.from, it.to]).chain(self.rules.goals.clone());
        let may_be_used = margin.joins_cells() || self.rules.size > 1 || self.rules.closest;
        let may_shift = ends().any(|end| margin.same_cell(end) != margin.same_coordinates(end));
        let differs =
            |moved: fn(_, _) -> _| self.differs(&margin.inner, queries, |end| moved(&margin, end));
        if (may_be_used && differs(Margin::same_cell)?)
            || (may_shift && differs(Margin::same_coordinates)?)
        {
            return Err(PrepareError::Ambiguous(margin.doubt.clone()));
        }
        Ok(())
    }

    /// Whether a query has another cost on the chart `other`, with its ends `moved` there.
    fn differs(
        &self,
        other: &Chart,
        queries: &[Query],
        moved: impl Fn(Point) -> Point,
    ) -> Result<bool, Declined> {
        /// Equal costs may have been summed in another order.
        const TOLERANCE: f64 = 1e-9;
        let goals = self.rules.goals.iter().copied().map(&moved).collect();
        let theirs =
            queries.iter().map(|it| Query::new(moved(it.from), moved(it.to))).collect_vec();
        let other = Self::prepare(other, Rules { goals, technique: None, ..self.rules }, &theirs)?;
        Ok(queries.iter().zip(&theirs).any(|(ours, theirs)| {
            match (self.route(ours, drop), other.route(theirs, drop)) {
                // Then the query cannot be meant for the other chart.
                (_, Err(RouteError::OffMap(_) | RouteError::Wall(_))) | (Err(_), Err(_)) => false,
                (Ok(one), Ok(other)) => (one.cost - other.cost).abs() > TOLERANCE * one.cost,
                _ => true,
            }
        }))
    }

    fn prepare(chart: &Chart, rules: Rules, queries: &[Query]) -> Result<Self, Declined> {
        let Rules { moves, corners, size, technique, .. } = rules;
        let needs = [
            (!chart.is_even(), "cells that differ in cost"),
            (corners != Corners::Never && moves == Moves::Eight, "another corner rule"),
            (rules.goals.len() > 1, "several goals"),
            (rules.closest, "the closest reachable cell"),
        ];
        let need = needs.into_iter().find_map(|(applies, need)| applies.then_some(need));
        let layer = |cells: Map, terrain: &dyn Fn(&Map) -> Terrain| {
            let fits = cells.for_size(size);
            let router = match (need, technique) {
                (None, None) => AnyRouter::Uniform(Router::for_queries(&fits, moves, queries)),
                (None, Some(it)) => AnyRouter::Uniform(Router::with_technique(&fits, moves, it)?),
                (Some(_), None | Some(Technique::Bitmask)) => {
                    let terrain = terrain(&cells).for_size(size);
                    let mut router = TerrainRouter::new(terrain, moves, corners);
                    // Landmarks say little about the way to the nearest of several goals.
                    let is_served = |it: &&_| rules.goals.len() < 2 && rules.is_within(&fits, it);
                    let span_of = |it: &Query| span(it.from, rules.goals(it)[0]);
                    router.prepare_for_spans(queries.iter().filter(is_served).map(span_of).sum());
                    AnyRouter::Weighted(router)
                }
                (Some(need), Some(technique)) => {
                    return Err(Declined::Unsupported { technique, need });
                }
            };
            Ok(Layer { cells, fits, router })
        };
        let land = layer(chart.map(), &|_| chart.terrain())?;
        let is_used = |water: &Map| queries.iter().any(|query| rules.is_within(water, query));
        let water = chart.water().filter(is_used);
        let water = water.map(|map| layer(map, &|map| map.into())).transpose()?;
        Ok(Self { rules, land, water })
    }

    /// The technique in use on land.
    pub fn technique(&self) -> Technique {
        match &self.land.router {
            AnyRouter::Uniform(router) => router.technique(),
            AnyRouter::Weighted(_) => Technique::Bitmask,
        }
    }

    /// Whether routes follow the rules for which a Moving AI scenario gives its lengths.
    #[doc(hidden)]
    pub fn has_scenario_rules(&self) -> bool {
        let is_uniform = matches!(self.land.router, AnyRouter::Uniform(_));
        is_uniform && self.rules.moves == Moves::Eight && self.rules.size <= 1
    }

    /// The cells on which a query's route may end.
    pub fn goals<'a>(&'a self, query: &'a Query) -> &'a [Point] {
        self.rules.goals(query)
    }

    /// A cheapest route for `query`. It calls `expanded` with each cell that the search expands.
    ///
    /// # Errors
    /// An end is off the map, a wall or too narrow for the unit, or no route exists.
    pub fn route(&self, query: &Query, expanded: impl FnMut(Point)) -> Result<Route, RouteError> {
        let (layer, goals) = (self.layer(query), self.goals(query));
        let route = match &layer.router {
            AnyRouter::Uniform(it) => it.find(query.from, goals[0], expanded),
            AnyRouter::Weighted(it) => it.find(query.from, goals, self.rules.closest, expanded),
        };
        route.map_err(|error| match error {
            RouteError::Wall(end) if layer.cells.is_open(end) => RouteError::TooNarrow(end),
            _ => error,
        })
    }

    /// The cells that a route for `query` may use, which is the map to [smooth](Route::smoothed)
    /// it on.
    pub fn map(&self, query: &Query) -> &Map {
        &self.layer(query).fits
    }

    fn layer(&self, query: &Query) -> &Layer {
        self.water
            .as_ref()
            .filter(|water| self.rules.is_within(&water.cells, query))
            .unwrap_or(&self.land)
    }
}
