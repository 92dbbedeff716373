//! Blank rows or columns around a map whose floor is blank. They are read as floor, but may be only
//! an indent or trailing spaces.

use itertools::Itertools;

use super::read::Chart;
use crate::utils::{Direction, Grid, ParseError, Point};

/// A chart's other reading.
pub struct Margin<'a> {
    whole: &'a Chart,
    /// The marks other than `S` and `E` that name the ends of routes.
    places: &'a [char],
    /// The map without its margin.
    pub inner: Chart,
    /// Where its top left cell is in the whole map.
    corner: Point,
    /// The error for a result that depends on the margin.
    pub doubt: &'a ParseError,
}

impl<'a> Margin<'a> {
    /// `None` if the chart has no margin, or if that is its only floor and so is surely meant.
    pub fn of(whole: &'a Chart) -> Option<Self> {
        let (doubt, places) = whole.margin_doubt.as_ref()?;
        let blank = whole.palette.iter().position(|&(mark, _)| mark == Some(' '))? as u16;
        let (rows, is_marked) = (whole.cells.chunks(whole.width), |&cell: &u16| cell != blank);
        let marked_rows = rows.clone().positions(|row| row.iter().any(is_marked));
        let (top, bottom) = marked_rows.minmax().into_option()?;
        let left = rows.clone().filter_map(|row| row.iter().position(is_marked)).min()?;
        let right = rows.clone().filter_map(|row| row.iter().rposition(is_marked)).max()?;
        let width = right + 1 - left;
        if width * (bottom + 1 - top) == whole.cells.len() {
            return None;
        }
        let cells = rows.take(bottom + 1).skip(top).flat_map(|row| &row[left..=right]).copied();
        let inner = Chart::new(width, cells.collect(), whole.palette.clone());
        let corner = Point::new(left as i64, top as i64);
        // Two open cells are only the ends of a route.
        let mut open = inner.cells.iter().filter(|&&cell| whole.palette[usize::from(cell)].1 > 0);
        open.nth(2).is_some().then_some(Self { whole, places, inner, corner, doubt })
    }

    /// The cell of the inner map that an end of a route stands for, if coordinates count the margin.
    pub fn same_cell(&self, end: Point) -> Point {
        end - self.corner
    }

    /// The same if they do not. An end that a mark such as `S` names still moves with that mark.
    pub fn same_coordinates(&self, end: Point) -> Point {
        let Chart { cells, palette, .. } = self.whole;
        let mark = self.index(end).and_then(|at| palette[usize::from(cells[at])].0);
        let is_named = mark.is_some_and(|mark| "SE".contains(mark) || self.places.contains(&mark));
        if is_named { self.same_cell(end) } else { end }
    }

    /// Where `cell` is among the whole map's cells, if it is on that map.
    fn index(&self, cell: Point) -> Option<usize> {
        cell.index_within(self.whole.width, self.whole.cells.len() / self.whole.width)
    }

    /// Whether the margin could be a short cut for some route, as several open cells lead onto it.
    pub fn joins_cells(&self) -> bool {
        let inner = self.inner.map();
        let is_margin = |cell| !inner.contains(cell) && self.index(cell + self.corner).is_some();
        let leads_out = |&cell: &Point| {
            inner.is_open(cell) && Direction::STRAIGHT.iter().any(|&side| is_margin(cell + side))
        };
        Grid::filled(inner.width(), inner.height(), ()).points().filter(leads_out).nth(1).is_some()
    }
}
