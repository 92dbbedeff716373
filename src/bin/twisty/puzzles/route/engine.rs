//! Picks the router that can serve a job, and asks it.

use twisty_grids::route::{
    Chart, Corners, Map, Moves, Query, Route, RouteError, Router, Technique, Terrain, TerrainRouter,
};
use twisty_grids::utils::Point;

use super::ground::Ground;
use crate::shell::exit::Fault;

/// What is asked of every route.
pub struct Rules {
    pub moves: Moves,
    pub corners: Corners,
    /// The goals of the one query, where it has several.
    pub goals: Vec<Point>,
    pub closest: bool,
}

impl Rules {
    /// What about the job needs more than a fixed map of even cost, if anything does.
    pub fn beyond_even_ground(&self, ground: &Ground) -> Option<&'static str> {
        let needs = [
            (!ground.is_even(), "cells that differ in cost"),
            (self.corners != Corners::Never && self.moves == Moves::Eight, "another corner rule"),
            (self.goals.len() > 1, "several goals"),
            (self.closest, "--closest"),
        ];
        needs.into_iter().find_map(|(applies, need)| applies.then_some(need))
    }
}

enum Finder {
    Even(Router),
    Varied(TerrainRouter),
}

pub struct Engine {
    rules: Rules,
    land: Finder,
    /// For the queries that have both ends on water.
    water: Option<(Map, Finder)>,
}

/// A router with the technique asked for, or with the best for `queries`.
pub fn router(
    map: &Map,
    moves: Moves,
    technique: Option<Technique>,
    queries: &[Query],
) -> Result<Router, Fault> {
    match technique {
        Some(technique) => Router::with_technique(map, moves, technique).map_err(Fault::failed),
        None => Ok(Router::for_queries(map, moves, queries)),
    }
}

fn is_afloat(water: &Map, query: &Query) -> bool {
    water.is_open(query.from) && water.is_open(query.to)
}

impl Engine {
    pub fn new(
        ground: &Ground,
        rules: Rules,
        technique: Option<Technique>,
        queries: &[Query],
    ) -> Result<Self, Fault> {
        let need = rules.beyond_even_ground(ground);
        if let Some((need, technique)) = need.zip(technique.filter(|&it| it != Technique::Bitmask))
        {
            return Err(Fault::bad_input(format!(
                "{technique} cannot serve {need}; Bitmask and the default can"
            )));
        }
        let finder = |map: &Map, terrain: &dyn Fn() -> Terrain| match need {
            Some(_) => {
                Ok(Finder::Varied(TerrainRouter::new(terrain(), rules.moves, rules.corners)))
            }
            None => router(map, rules.moves, technique, queries).map(Finder::Even),
        };
        let land = finder(&ground.map, &|| ground.terrain())?;
        let water = ground.chart.as_ref().and_then(Chart::water);
        let water = water.filter(|water| queries.iter().any(|query| is_afloat(water, query)));
        let water =
            water.map(|map| finder(&map, &|| Terrain::from(&map)).map(|finder| (map, finder)));
        Ok(Self { land, water: water.transpose()?, rules })
    }

    pub fn on_even_ground(router: Router, moves: Moves) -> Self {
        let rules = Rules { moves, corners: Corners::Never, goals: Vec::new(), closest: false };
        Self { rules, land: Finder::Even(router), water: None }
    }

    pub fn technique(&self) -> Technique {
        match &self.land {
            Finder::Even(router) => router.technique(),
            Finder::Varied(_) => Technique::Bitmask,
        }
    }

    /// The costs, where they are part of the job.
    pub fn terrain(&self) -> Option<&Terrain> {
        if let Finder::Varied(router) = &self.land { Some(router.terrain()) } else { None }
    }

    /// The cells on which a query's route may end.
    pub fn goals<'a>(&'a self, query: &'a Query) -> &'a [Point] {
        if self.rules.goals.is_empty() {
            std::slice::from_ref(&query.to)
        } else {
            &self.rules.goals
        }
    }

    /// Answers a query, telling `expanded` of each cell that the search works from.
    pub fn find(
        &self,
        query: &Query,
        expanded: Option<&mut dyn FnMut(Point)>,
    ) -> Result<Route, RouteError> {
        let afloat = self.water.as_ref().filter(|(water, _)| is_afloat(water, query));
        let goals = self.goals(query);
        match afloat.map_or(&self.land, |(_, finder)| finder) {
            Finder::Even(router) => match expanded {
                Some(expanded) => router.trace(query.from, query.to, expanded),
                None => router.route(query.from, query.to),
            },
            Finder::Varied(router) => match expanded {
                Some(expanded) => router.find(query.from, goals, self.rules.closest, expanded),
                None => router.find(query.from, goals, self.rules.closest, |_| ()),
            },
        }
    }
}
