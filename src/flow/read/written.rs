//! Solutions from text. They are read before their boards are known.

use super::rules::Rules;
use super::sketch::Sketch;
use super::split::tables;
use super::table::{Table, Token};
use super::{hexes, recognise};
use crate::flow::board::Shape;
use crate::utils::{Direction, Grid, ParseError, Point};

/// One way to read a solution.
#[derive(Clone, Debug)]
pub struct Written {
    pub cells: Grid<Token>,
    pub shape: Shape,
    /// The pipes that are drawn between cells, each from one of its ends.
    pub pipes: Vec<(Point, Direction)>,
}

/// For each solution of a text, every reading that fits it. There is at least one.
pub fn solutions(text: &str) -> Result<Vec<Vec<Written>>, ParseError> {
    tables(&recognise::lines(text)?, Rules::default())?.iter().map(readings).collect()
}

fn readings(table: &Table<'_>) -> Result<Vec<Written>, ParseError> {
    if let Some(fault) = &table.bad_rule {
        return Err(fault.clone());
    }
    let sketched = |sketch: Sketch<'_>| {
        Ok(Written { cells: sketch.tokens()?, shape: sketch.shape, pipes: sketch.pipes })
    };
    let hexes = || hexes::read(table.drawn_rows()).and_then(sketched);
    if table.rules.hex {
        return Ok(vec![hexes()?]);
    }
    // A solution has no `.` to show that its board used `_` or `-` for a colour.
    let plain =
        table.tokens(true).map(|cells| Written { cells, shape: Shape::Square, pipes: Vec::new() });
    let walled = table.walled().map(|sketch| sketch.and_then(sketched));
    let staggered = hexes::is_staggered(table.drawn_rows()).then(hexes);
    let others = walled.into_iter().chain(staggered).flatten();
    match plain {
        Ok(plain) => Ok(std::iter::once(plain).chain(others).collect()),
        Err(error) => Some(others.collect::<Vec<_>>()).filter(|all| !all.is_empty()).ok_or(error),
    }
}
