//! A map followed by its queries: day 15's input.

use std::str::FromStr;

use super::chart::Chart;
use super::legend::Legend;
use crate::route::grid::moves::Moves;
use crate::route::map::{Map, Query};
use crate::route::margin::Margin;
use crate::route::navigator::{Navigator, PrepareError, Rules};
use crate::text::Parsed;
use crate::utils::ParseError;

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
        let has_margin = Margin::of(&chart).is_some();
        for moves in [Moves::Four, Moves::Eight].into_iter().filter(|_| has_margin) {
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
        // There are no queries to try, so any route counts.
        let margin = Margin::of(&chart).filter(Margin::joins_cells);
        margin.map_or_else(|| Ok(chart.map()), |margin| Err(margin.doubt.clone()))
    }
}
