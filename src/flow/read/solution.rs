//! Reads solutions, before their boards are known.

use itertools::Itertools;

use super::raw::{RawBoard, Token};
use super::rules::Rules;
use super::table::Table;
use super::{hexes, lines, split, walled};
use crate::flow::board::Shape;
use crate::text::Parsed;
use crate::utils::{Direction, Grid, Point};

/// One way to read a solution.
#[derive(Clone, Debug)]
pub struct RawSolution {
    pub cells: Grid<Token>,
    pub shape: Shape,
    /// The pipes that are drawn between cells, each from one of its ends.
    pub pipes: Vec<(Point, Direction)>,
}

/// For each solution of a text, every reading that fits it. There is at least one.
pub fn solutions(text: &str) -> Parsed<Vec<Vec<RawSolution>>> {
    split::tables(&lines::read(text)?, Rules::default())?.iter().map(readings).collect()
}

fn readings(table: &Table<'_>) -> Parsed<Vec<RawSolution>> {
    table.fault.clone().map_or(Ok(()), Err)?;
    let drawn = |mut raw: RawBoard<'_>| {
        // Two `0` that are in doubt stay marks.
        raw.drop_empty_cells().ok();
        from_raw(&raw)
    };
    if table.rules.hex {
        return Ok(vec![drawn(hexes::read(table.rows)?)]);
    }
    let indents = table.rows.iter().map(|row| row.columns().next().map(|it| it.0));
    let staggered = (indents.dedup().count() > 1).then(|| hexes::read(table.rows));
    let others = walled::read(table.rows).into_iter().chain(staggered);
    // `_` and `-` stay marks, since a solution has no `.` to show whether they were colours.
    let plain = RawBoard::read(&table.split_rows(), table.separator, None).map(|it| from_raw(&it));
    let all = plain.clone().into_iter().chain(others.flatten().map(drawn)).collect_vec();
    if all.is_empty() { plain.map(|_| all) } else { Ok(all) }
}

fn from_raw(raw: &RawBoard<'_>) -> RawSolution {
    let mut cells = Grid::filled(raw.width, raw.height, Token::Empty);
    for cell in raw.cells.iter().filter(|cell| cell.token != Token::Number(0)) {
        cells[cell.at] = cell.token;
    }
    let between_cells = raw.pipes.iter().filter(|_| raw.shape != Shape::Square);
    RawSolution { cells, shape: raw.shape, pipes: between_cells.map(|it| (it.0, it.1)).collect() }
}
