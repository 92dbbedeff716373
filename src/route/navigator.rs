//! Chooses the router for a chart and a set of rules.

use super::{
    Chart, Corners, Declined, Map, Moves, Query, Route, RouteError, Router, Technique, Terrain,
    TerrainRouter,
};
use crate::utils::Point;

/// The options that apply to every query of a [`Navigator`].
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Whether diagonal steps are allowed.
    pub moves: Moves,
    /// When a diagonal step may pass walls.
    pub corners: Corners,
    /// If not empty, a route ends on the cheapest of these instead of its query's goal.
    pub goals: Vec<Point>,
    /// Whether a route that can reach no goal ends as near to one as possible.
    pub closest: bool,
    /// The technique to use. `None` picks the one that is likely to finish soonest.
    pub technique: Option<Technique>,
}

/// Answers queries on a [`Chart`] with a [`Router`], or a [`TerrainRouter`] if the costs or the
/// rules need one. A query with both ends on [water](Chart::water) is routed on the water.
#[derive(Debug)]
pub struct Navigator {
    rules: Rules,
    land: Layer,
    water: Option<(Map, Layer)>,
}

#[derive(Debug)]
enum Layer {
    Uniform(Router),
    Weighted(TerrainRouter),
}

impl Navigator {
    /// Prepares `chart` for `queries`. It answers any other query on land too.
    ///
    /// # Errors
    /// The rules name a technique that declines the map or cannot follow the other rules.
    pub fn new(chart: &Chart, rules: Rules, queries: &[Query]) -> Result<Self, Declined> {
        let Rules { moves, corners, technique, .. } = rules;
        let needs = [
            (!chart.is_even(), "cells that differ in cost"),
            (corners != Corners::Never && moves == Moves::Eight, "another corner rule"),
            (rules.goals.len() > 1, "several goals"),
            (rules.closest, "the closest reachable cell"),
        ];
        let need = needs.into_iter().find_map(|(applies, need)| applies.then_some(need));
        let layer = |map: &Map, terrain: &dyn Fn() -> Terrain| match (need, technique) {
            (None, None) => Ok(Layer::Uniform(Router::for_queries(map, moves, queries))),
            (None, Some(it)) => Router::with_technique(map, moves, it).map(Layer::Uniform),
            (Some(_), None | Some(Technique::Bitmask)) => {
                Ok(Layer::Weighted(TerrainRouter::new(terrain(), moves, corners)))
            }
            (Some(need), Some(technique)) => Err(Declined::Unsupported { technique, need }),
        };
        let land = layer(&chart.map(), &|| chart.terrain())?;
        let water = chart.water().filter(|map| queries.iter().any(|it| is_within(map, it)));
        let water = water.map(|map| layer(&map, &|| Terrain::from(&map)).map(|it| (map, it)));
        Ok(Self { land, water: water.transpose()?, rules })
    }

    /// The technique in use on land.
    pub fn technique(&self) -> Technique {
        match &self.land {
            Layer::Uniform(router) => router.technique(),
            Layer::Weighted(_) => Technique::Bitmask,
        }
    }

    /// Whether routes follow the rules for which a Moving AI scenario gives its lengths.
    pub fn has_scenario_rules(&self) -> bool {
        self.rules.moves == Moves::Eight && matches!(self.land, Layer::Uniform(_))
    }

    /// The cells on which a query's route may end.
    pub fn goals<'a>(&'a self, query: &'a Query) -> &'a [Point] {
        let goals = &self.rules.goals;
        if goals.is_empty() { std::slice::from_ref(&query.to) } else { goals }
    }

    /// A cheapest route for `query`. It calls `expanded` with each cell that the search expands.
    ///
    /// # Errors
    /// An end is off the map or a wall, or no route exists.
    pub fn route(&self, query: &Query, expanded: impl FnMut(Point)) -> Result<Route, RouteError> {
        let (water, goals) = (self.water.as_ref(), self.goals(query));
        match water.filter(|(map, _)| is_within(map, query)).map_or(&self.land, |(_, it)| it) {
            Layer::Uniform(router) => router.find(query.from, goals[0], expanded),
            Layer::Weighted(router) => router.find(query.from, goals, self.rules.closest, expanded),
        }
    }
}

fn is_within(map: &Map, query: &Query) -> bool {
    map.is_open(query.from) && map.is_open(query.to)
}
