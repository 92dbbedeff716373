//! A map's file, read: text of any layout, or a picture.

use std::path::Path;

use itertools::Itertools;
use twisty_grids::route::{Chart, Legend, Map, Query, Terrain};
use twisty_grids::utils::{Point, decode};

use super::marks::End;
use super::pixels;
use crate::shell::exit::Fault;
use crate::shell::{console, files, paths};

pub struct Ground {
    pub map: Map,
    /// A picture has no marks.
    pub chart: Option<Chart>,
}

impl Ground {
    pub fn read(path: &Path, legend: &Legend) -> Result<Self, Fault> {
        let bytes = files::bytes(path)?;
        if let Some(map) = pixels::read(&bytes) {
            return Ok(Self { map: map.map_err(|cause| files::fault(path, cause))?, chart: None });
        }
        let chart = decode(bytes).and_then(|text| Chart::read(&text, legend));
        let chart = chart.map_err(|error| Fault::in_file(path, &error))?;
        for note in chart.notes() {
            console::note(format!("{}: {note}", paths::name(path)));
        }
        Ok(Self { map: chart.map(), chart: Some(chart) })
    }

    pub fn is_even(&self) -> bool {
        self.chart.as_ref().is_none_or(Chart::is_even)
    }

    pub fn terrain(&self) -> Terrain {
        self.chart.as_ref().map_or_else(|| Terrain::from(&self.map), Chart::terrain)
    }

    /// The queries in the map's own file.
    pub fn queries(&self, path: &Path) -> Result<Vec<Query>, Fault> {
        const OTHERWISE: &str = "give a scenario file, or --from X,Y --to X,Y";
        let chart = self
            .chart
            .as_ref()
            .ok_or_else(|| files::fault(path, format!("a picture holds no query; {OTHERWISE}")))?;
        chart.queries().map_err(|error| {
            Fault::bad_input(format!("{}\nor {OTHERWISE}", Fault::in_file(path, &error)))
        })
    }

    /// The cells that an end stands for. There is at least one.
    pub fn cells(&self, end: End) -> Result<Vec<Point>, Fault> {
        let (width, height) = (self.map.width(), self.map.height());
        match end {
            End::Cell(cell) if self.map.contains(cell) => Ok(vec![cell]),
            End::Cell(cell) => {
                Err(Fault::bad_input(format!("{cell} is off the map, which is {width}×{height}")))
            }
            End::Mark(mark) => {
                const MOST: usize = 5_000_000;
                let cells = self
                    .chart
                    .iter()
                    .flat_map(|chart| chart.find(mark))
                    .take(MOST + 1)
                    .collect_vec();
                match cells.len() {
                    0 => Err(Fault::bad_input(format!("no cell has the mark {mark:?}"))),
                    1..=MOST => Ok(cells),
                    _ => Err(Fault::bad_input(format!(
                        "the mark {mark:?} is on more than the limit of {MOST} cells"
                    ))),
                }
            }
        }
    }
}
