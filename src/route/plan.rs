//! Picks the technique that will finish soonest, preparation counted.
//!
//! The figures are rough nanoseconds. Only their ratios matter, and counting work instead of
//! timing it makes the choice the same on every run.

use super::bits::SPAN;
use super::hubs::MAX_LABELLED_CORNERS;
use super::{Map, Query, Technique, moves};

const JPS_EXPANSION: f64 = 200.0;
const JUMP_TABLE_CELL: f64 = 13.0;
const LABELS_CORNER: f64 = 35_000.0;
const LABELS_QUERY: f64 = 5_000.0;
const LANDMARKS_CORNER: f64 = 4_500.0;

/// Above this many cells, a table of jumps takes more memory than a default should.
const MAX_TABLE_CELLS: usize = 1 << 24;
/// One query in this many is run as a sample, up to [`MAX_SAMPLES`].
const SAMPLE_EVERY: usize = 16;
const MAX_SAMPLES: usize = 12;
/// On a map of this size, corners are counted in one word of so many.
const SAMPLED_FROM_CELLS: usize = 20_000;
const SAMPLE_EVERY_WORD: usize = 11;

pub fn for_unknown_work(map: &Map) -> Technique {
    if is_noise(map, corners(map)) {
        Technique::Bitmask
    } else if map.layout().len() <= MAX_TABLE_CELLS {
        Technique::JpsPlus
    } else {
        Technique::Jps
    }
}

/// `expansions` runs one query with [`Technique::Jps`] and counts the nodes that it expands.
pub fn for_queries(
    map: &Map,
    queries: &[Query],
    expansions: impl FnMut(&Query) -> usize,
) -> Technique {
    let (cells, corners) = (map.layout().len(), corners(map));
    let noise = is_noise(map, corners);
    let light = if noise { Technique::Bitmask } else { Technique::Jps };
    let samples = (queries.len() / SAMPLE_EVERY).min(MAX_SAMPLES);
    if samples == 0 || cells > MAX_TABLE_CELLS {
        return light;
    }
    let spread = (0..samples).map(|n| &queries[(2 * n + 1) * queries.len() / (2 * samples)]);
    let expanded = spread.map(expansions).sum::<usize>() as f64 / samples as f64;
    let jps = expanded * queries.len() as f64 * JPS_EXPANSION;
    let table = cells as f64 * JUMP_TABLE_CELL;
    let hubs = if corners <= MAX_LABELLED_CORNERS {
        table + corners as f64 * LABELS_CORNER + queries.len() as f64 * LABELS_QUERY
    } else {
        corners as f64 * LANDMARKS_CORNER + jps * 0.4
    };
    let estimates = [
        (light, if noise { jps * 0.7 } else { jps }),
        (Technique::JpsPlus, table + if noise { jps } else { jps * 0.55 }),
        (Technique::Hubs, hubs),
    ];
    estimates.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(light, |(best, _)| best)
}

/// About how many corners the walls have. Counting them all would cost a quarter of a short job.
fn corners(map: &Map) -> usize {
    let every = if map.layout().len() < SAMPLED_FROM_CELLS { 1 } else { SAMPLE_EVERY_WORD };
    let in_word = |first| (moves::corners(&map.open, first) << (64 - SPAN)).count_ones() as usize;
    map.open.word_starts().step_by(every).map(in_word).sum::<usize>() * every
}

/// With a corner every few cells, jumps are too short to pay for themselves.
fn is_noise(map: &Map, corners: usize) -> bool {
    corners * 6 > map.width() * map.height()
}
