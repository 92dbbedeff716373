//! Reads a map's file, which is text or a picture, and finds the cells of a route's ends on it.

use std::path::Path;

use itertools::Itertools;
use twisty_grids::route::{Chart, Map, Query};
use twisty_grids::utils::{Point, memory};

use super::marks::{End, Marks};
use super::pixels;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{console, files, paths};

/// The most cells that one mark may stand for. It equals the limit on queries.
const MAX_MARKED_CELLS: usize = 5_000_000;

pub fn read(path: &Path, marks: &Marks, ends: &[End]) -> Result<Chart, Fault> {
    let (legend, bytes) = (marks.legend(ends)?, files::bytes(path)?);
    if let Some(map) = pixels::read(&bytes, ends) {
        if !marks.is_empty() {
            return Err(files::fault(path, "a picture has no marks to give a meaning to"));
        }
        return Ok(Chart::from(&map.map_err(|cause| files::fault(path, cause))?));
    }
    let chart = decode(bytes).and_then(|text| Chart::read(&text, &legend));
    let chart = chart.map_err(|error| Fault::in_file(path, &error))?;
    let unused = marks.unused_costs(&chart).into_iter();
    let unused = unused.map(|mark| format!("no cell has the mark {mark:?} of --cost"));
    for note in chart.notes().iter().cloned().chain(unused) {
        console::note(format!("{}: {note}", paths::name(path)));
    }
    Ok(chart)
}

/// Checks that there is the memory to prepare `chart` for searches, and perhaps to draw one.
pub fn require_memory(chart: &Chart, is_drawn: bool) -> Result<(), Fault> {
    // A picture takes a cost, a count and a tile for each cell.
    let picture = if is_drawn { 8 * chart.map().width() * chart.map().height() } else { 0 };
    memory::require(chart.bytes_to_prepare() + picture)
        .map_err(|it| Fault::failed(it).during("cannot prepare the map"))
}

/// The queries in the map's own file. There is at least one.
pub fn queries(chart: &Chart, path: &Path) -> Result<Vec<Query>, Fault> {
    const OTHERWISE: &str = "give a scenario file, or --from X,Y --to X,Y";
    match chart.queries() {
        Ok(queries) if !queries.is_empty() => Ok(queries),
        Ok(_) => Err(files::fault(path, format!("a picture holds no query; {OTHERWISE}"))),
        Err(it) => Err(Fault::bad_input(format!("{}\nor {OTHERWISE}", Fault::in_file(path, &it)))),
    }
}

/// The cells that an end stands for. There is at least one.
pub fn cells(chart: &Chart, map: &Map, end: End) -> Result<Vec<Point>, Fault> {
    Err(Fault::bad_input(match end {
        End::Cell(cell) if map.contains(cell) => return Ok(vec![cell]),
        End::Cell(cell) => {
            format!("{cell} is off the map, which is {}×{}", map.width(), map.height())
        }
        End::Mark(mark) => match chart.find(mark).take(MAX_MARKED_CELLS + 1).collect_vec() {
            cells if cells.is_empty() => format!("no cell has the mark {mark:?}"),
            cells if cells.len() <= MAX_MARKED_CELLS => return Ok(cells),
            _ => format!("the mark {mark:?} is on more than the limit of {MAX_MARKED_CELLS} cells"),
        },
    }))
}
