//! Maps, queries and scenarios from text.

mod header;
mod problem;
mod scenario;

pub use problem::Problem;
pub use scenario::read_scenario;

use super::{Map, Query};
use crate::utils::text::{Cursor, Line};
use crate::utils::{ParseError, Point};

/// The most queries that one file may hold.
const MAX_QUERIES: usize = 5_000_000;

fn push_query(queries: &mut Vec<Query>, query: Query, line: Line<'_>) -> Result<(), ParseError> {
    if queries.len() == MAX_QUERIES {
        return Err(line.error(line.text, format!("over the limit of {MAX_QUERIES} queries")));
    }
    queries.push(query);
    Ok(())
}

/// Checks a point that was read from `at`.
fn on_map(map: &Map, point: Point, at: Cursor<'_>) -> Result<Point, ParseError> {
    if map.contains(point) {
        return Ok(point);
    }
    let last = Point::new(map.width() as i64 - 1, map.height() as i64 - 1);
    Err(at.error(format!("{point} is off the map; expected a cell from 0,0 to {last}")))
}

fn too_many_cells() -> String {
    format!("the map is over the limit of {} cells (8192×8192)", Map::MAX_CELLS)
}
