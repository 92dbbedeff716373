//! Picks the technique that will finish soonest, counting its preparation.
//!
//! It counts the work of a few sample queries instead of timing them, so the choice is the same on
//! every run that has enough memory.

use super::astar::pool::has_room;
use super::graph;
use super::grid::density::Density;
use super::grid::moves::Moves;
use super::jump::Scanner;
use super::jump::jps::BitScanner;
use super::map::{Map, Query};
use super::technique::Technique;

/// Above this many cells, the heavier techniques take more memory than a default should.
const MAX_TABLE_CELLS: usize = 1 << 24;
/// Generous figures for the memory of the heaviest technique.
const BYTES_PER_CELL: usize = 24;
const BYTES_PER_CORNER: usize = 800;
const BYTES_PER_LABELLED_CORNER: usize = 4000;
/// One query in this many is run as a sample, up to [`MAX_SAMPLES`], so sampling adds at most 4%.
const SAMPLE_EVERY: usize = 24;
const MAX_SAMPLES: usize = 12;
/// Labelling gives up after about this many nanoseconds.
const LONGEST_LABELLING: f64 = 4e9;

/// The mean over the sample queries.
#[derive(Default)]
struct Work {
    /// The nodes that `Jps` expands.
    expanded: f64,
    /// The route's length.
    steps: f64,
    /// The jump points in sight of an end: 2 in a corridor, hundreds on a plain with few walls.
    in_sight: f64,
}

/// The better of the two techniques that need almost no preparation.
pub fn lightest(density: Density) -> Technique {
    if density.is_dense { Technique::Bitmask } else { Technique::Jps }
}

/// The choice for an unknown number of queries.
pub fn for_unknown_work(map: &Map) -> Technique {
    let density = Density::new(&map.open);
    let is_dense_maze = density.is_dense && density.is_maze(&map.open);
    if is_dense_maze { Technique::Corridors } else { lightest(density) }
}

/// Whether so many queries on this map could repay a heavier technique, and any of those would fit
/// in memory.
pub fn is_worth_sampling(map: &Map, Density { corners, .. }: Density, queries: usize) -> bool {
    let cells = map.layout().len();
    let labels = BYTES_PER_LABELLED_CORNER * corners.min(graph::MAX_LABELLED_CORNERS);
    let bytes = BYTES_PER_CELL * cells + BYTES_PER_CORNER * corners + labels;
    queries >= SAMPLE_EVERY && cells <= MAX_TABLE_CELLS && has_room(bytes)
}

/// `run` tries one query with [`Technique::Jps`]. If there is a route, it returns the number of
/// nodes expanded and the length.
pub fn by_samples(
    map: &Map,
    density: Density,
    scanner: &BitScanner,
    queries: &[Query],
    mut run: impl FnMut(&Query) -> Option<(usize, f64)>,
) -> Technique {
    let samples = (queries.len() / SAMPLE_EVERY).min(MAX_SAMPLES);
    let (mut work, share) = (Work::default(), 1.0 / samples as f64);
    let mut reciprocals = Vec::new();
    for query in (0..samples).map(|n| &queries[(2 * n + 1) * queries.len() / (2 * samples)]) {
        if let Some((expanded, steps)) = run(query) {
            work.expanded += expanded as f64 * share;
            work.steps += steps * share;
            for end in [query.from, query.to] {
                let mut seen = 0.0;
                scanner.jump_points(&map.open, Moves::Eight, end, |_| seen += 1.0);
                work.in_sight += seen * share / 2.0;
                reciprocals.push(1.0 / f64::max(seen, 1.0));
            }
        }
    }
    // On a dense map that is partly open, the work lies among the corners, where little is in
    // sight. The harmonic mean gives the ends in the open part almost no weight.
    if !reciprocals.is_empty() && density.is_dense {
        work.in_sight = reciprocals.len() as f64 / reciprocals.iter().sum::<f64>();
    }
    let times = work.nanoseconds(map, density, queries.len() as f64).into_iter();
    times.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Technique::Jps, |(technique, _)| technique)
}

impl Work {
    /// Roughly how long each technique takes to prepare `map` and answer `queries`.
    ///
    /// The coefficients are typical costs on game maps, mazes and maps of noise.
    /// Only their ratios matter. The benchmark's `planner` and `default` sections check the result.
    fn nanoseconds(&self, map: &Map, density: Density, queries: f64) -> [(Technique, f64); 4] {
        let Density { corners, is_dense } = density;
        let has_labels = corners <= graph::MAX_LABELLED_CORNERS;
        let (corners, table) = (corners as f64, 14.0 * map.layout().len() as f64);
        let search = |per_expansion: f64, per_step: f64, per_jump_point: f64| {
            let ends = per_jump_point * self.in_sight;
            queries * (per_expansion * self.expanded + per_step * self.steps + ends)
        };
        // A corner is a jump point in about two directions, each of which is scanned once.
        let scans = |count: f64| count.min(2.0 * corners) * (60.0 + 6.0 * self.in_sight);
        let (light, jps_plus) = if is_dense {
            ((Technique::Bitmask, search(90.0, 0.0, 100.0)), f64::INFINITY)
        } else {
            let jps = scans(queries * self.expanded) + search(45.0, 6.0, 40.0);
            ((Technique::Jps, jps), table + scans(f64::INFINITY) + search(45.0, 1.0, 30.0))
        };

        // The more the map branches beyond a corridor, the less of it can be contracted.
        let branching = (self.in_sight - 1.8).max(0.2);
        let corridors = corners * (250.0 + 50.0 * branching) + search(25.0 * branching, 5.0, 300.0);
        let contracted = corners * (400.0 + 550.0 * branching)
            + search((10.0 * branching).min(40.0), 20.0, 300.0);
        let labelling = corners.powf(1.5) * (400.0 + 45.0 * self.in_sight);
        let hubs = if !has_labels {
            contracted
        } else if labelling < 2.0 * LONGEST_LABELLING {
            table + labelling + 5000.0 * corners + search(0.0, 2.0, 150.0)
        } else {
            LONGEST_LABELLING + contracted
        };
        [
            light,
            (Technique::JpsPlus, jps_plus),
            (Technique::Corridors, corridors),
            (Technique::Hubs, hubs),
        ]
    }
}
