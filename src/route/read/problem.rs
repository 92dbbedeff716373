//! A map followed by its queries: day 15's input.

use std::str::FromStr;

use super::chart::Chart;
use super::legend::Legend;
use crate::route::map::{Map, Query};
use crate::route::moves::Moves;
use crate::route::navigator::{Navigator, PrepareError, Rules};
use crate::utils::reading::Parsed;
use crate::utils::{Direction, Grid, ParseError, Point};

/// A map and at least one query on it.
///
/// The text is a map, then one `x,y -> x,y` a line. With no such lines, the map's `S` and `E` are
/// the one query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The map.
    pub map: Map,
    /// The queries, in order. Their ends are on the map.
    pub queries: Vec<Query>,
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(input: &str) -> Parsed<Self> {
        let chart = Chart::read(input, &Legend::default())?;
        let queries = chart.queries()?;
        for moves in [Moves::Four, Moves::Eight].into_iter().filter(|_| chart.margin.is_some()) {
            let rules = Rules { moves, ..Rules::default() };
            if let Err(PrepareError::Ambiguous(doubt)) = Navigator::new(&chart, rules, &queries) {
                return Err(doubt);
            }
        }
        Ok(Self { map: chart.map(), queries })
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(input: &str) -> Parsed<Self> {
        let chart = Chart::read(input, &Legend::default())?;
        let map = chart.map();
        let Some(margin) = &chart.margin else { return Ok(map) };
        // With no queries to try, any two ways out onto the margin could be a short cut.
        let inner = margin.inner.map();
        let is_way_out = |&at: &Point| {
            let leads_out = |next| !inner.contains(next) && map.contains(next + margin.corner);
            inner.is_open(at) && Direction::STRAIGHT.iter().any(|&side| leads_out(at + side))
        };
        let ways_out = Grid::filled(inner.width(), inner.height(), ()).points().filter(is_way_out);
        if ways_out.count() > 1 { Err(margin.doubt.clone()) } else { Ok(map) }
    }
}
