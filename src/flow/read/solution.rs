//! Reads solutions, before their boards are known.

use itertools::Itertools;

use super::raw::{Sketch, Token};
use super::rules::Rules;
use super::table::Table;
use super::{hexes, lines, split, walled};
use crate::flow::board::Shape;
use crate::text::Parsed;
use crate::utils::{Direction, Grid, Point};

/// One way to read a solution.
#[derive(Clone, Debug)]
pub struct Written {
    pub cells: Grid<Token>,
    pub shape: Shape,
    /// The pipes that are drawn between cells, each from one of its ends.
    pub pipes: Vec<(Point, Direction)>,
}

/// For each solution of a text, every reading that fits it. There is at least one.
pub fn solutions(text: &str) -> Parsed<Vec<Vec<Written>>> {
    split::tables(&lines::read(text)?, Rules::default())?.iter().map(readings).collect()
}

fn readings(table: &Table<'_>) -> Parsed<Vec<Written>> {
    table.fault.clone().map_or(Ok(()), Err)?;
    let drawn = |mut sketch: Sketch<'_>| {
        // Two `0` that are in doubt stay marks.
        sketch.drop_empty_cells().ok();
        written(&sketch)
    };
    if table.rules.hex {
        return Ok(vec![drawn(hexes::read(table.rows)?)]);
    }
    let indents = table.rows.iter().map(|row| row.columns().next().map(|it| it.0));
    let staggered = (indents.dedup().count() > 1).then(|| hexes::read(table.rows));
    let others = walled::read(table.rows).into_iter().chain(staggered);
    // `_` and `-` stay marks, since a solution has no `.` to show whether they were colours.
    let plain = Sketch::read(&table.split_rows(), table.separator, None).map(|it| written(&it));
    let all = plain.clone().into_iter().chain(others.flatten().map(drawn)).collect_vec();
    if all.is_empty() { plain.map(|_| all) } else { Ok(all) }
}

fn written(sketch: &Sketch<'_>) -> Written {
    let mut cells = Grid::filled(sketch.width, sketch.height, Token::Empty);
    for sign in sketch.signs.iter().filter(|sign| sign.token != Token::Number(0)) {
        cells[sign.at] = sign.token;
    }
    let between_cells = sketch.pipes.iter().filter(|_| sketch.shape != Shape::Square);
    Written { cells, shape: sketch.shape, pipes: between_cells.map(|it| (it.0, it.1)).collect() }
}
