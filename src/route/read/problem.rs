//! A map followed by its queries: day 15's input.

use std::str::FromStr;

use super::chart::Chart;
use super::legend::Legend;
use crate::route::map::{Map, Query};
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

    fn from_str(input: &str) -> Result<Self, ParseError> {
        let chart = Chart::read(input, &Legend::default())?;
        Ok(Self { map: chart.map(), queries: chart.queries()? })
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        Chart::read(input, &Legend::default()).map(|chart| chart.map())
    }
}
