//! Picks the technique that will finish soonest, preparation counted.
//!
//! The figures are rough nanoseconds. Only their ratios matter, and counting work instead of
//! timing it makes the choice the same on every run.

use super::bits::{Bits, SPAN};
use super::jps::BitScanner;
use super::jumps::Scanner;
use super::{Map, Query, Technique, hubs, moves};
use crate::utils::{Direction, Point, Random};

/// What a query takes for each node that it expands, each step of its route, and each jump point
/// in sight of an end.
const BITMASK_ON_NOISE: Work = Work { expanded: 120.0, steps: 0.0, in_sight: 0.0 };
const JPS: Work = Work { expanded: 130.0, steps: 20.0, in_sight: 0.0 };
const JPS_PLUS: Work = Work { expanded: 85.0, steps: 3.0, in_sight: 80.0 };
const JPS_PLUS_ON_NOISE: Work = Work { expanded: 150.0, ..JPS_PLUS };
const LABELS: Work = Work { expanded: 0.0, steps: 3.0, in_sight: 150.0 };
const LANDMARKS: Work = Work { expanded: 50.0, steps: 20.0, in_sight: 100.0 };

const JUMP_TABLE_CELL: f64 = 16.0;
const LANDMARKS_CORNER: f64 = 5_000.0;
/// Labels take the corners to the power 1.5, times this much and more for each jump point in sight.
const LABELLING: f64 = 400.0;
const LABELLING_IN_SIGHT: f64 = 45.0;
/// Labelling gives up after about this long.
const LONGEST_LABELLING: f64 = 4e9;

/// Above this many cells, a table of jumps takes more memory than a default should.
const MAX_TABLE_CELLS: usize = 1 << 24;
/// One query in this many is run as a sample, up to [`MAX_SAMPLES`].
const SAMPLE_EVERY: usize = 24;
const MAX_SAMPLES: usize = 12;
/// On a map of this size, corners are counted in one word of so many.
const SAMPLED_FROM_CELLS: usize = 20_000;
const SAMPLE_EVERY_WORD: usize = 11;

/// The three measures of a typical query, or a price for each.
#[derive(Clone, Copy, Default)]
struct Work {
    expanded: f64,
    steps: f64,
    in_sight: f64,
}

pub fn for_unknown_work(map: &Map) -> Technique {
    if is_noise(map, corners(map)) {
        Technique::Bitmask
    } else if map.layout().len() <= MAX_TABLE_CELLS {
        Technique::JpsPlus
    } else {
        Technique::Jps
    }
}

/// The choice for so many queries, if it needs no samples of them.
pub fn without_samples(map: &Map, queries: usize) -> Option<Technique> {
    (queries < SAMPLE_EVERY || map.layout().len() > MAX_TABLE_CELLS)
        .then(|| if is_noise(map, corners(map)) { Technique::Bitmask } else { Technique::Jps })
}

/// `run` tries one query with [`Technique::Jps`]. If there is a route, it gives the
/// number of nodes expanded and the length.
pub fn by_samples(
    map: &Map,
    scanner: &BitScanner,
    queries: &[Query],
    mut run: impl FnMut(&Query) -> Option<(usize, f64)>,
) -> Technique {
    let samples = (queries.len() / SAMPLE_EVERY).min(MAX_SAMPLES);
    let mut work = Work::default();
    for query in (0..samples).map(|n| &queries[(2 * n + 1) * queries.len() / (2 * samples)]) {
        if let Some((expanded, steps)) = run(query) {
            let seen =
                in_sight(&map.open, scanner, query.from) + in_sight(&map.open, scanner, query.to);
            work.expanded += expanded as f64 / samples as f64;
            work.steps += steps / samples as f64;
            work.in_sight += seen as f64 / (2 * samples) as f64;
        }
    }
    cheapest(map, work, queries.len() as f64)
}

fn cheapest(map: &Map, work: Work, queries: f64) -> Technique {
    let searching = |price: Work| {
        queries
            * (price.expanded * work.expanded
                + price.steps * work.steps
                + price.in_sight * work.in_sight)
    };
    let (corners, table) = (corners(map), map.layout().len() as f64 * JUMP_TABLE_CELL);
    let labelling = (corners as f64).powf(1.5) * (LABELLING + LABELLING_IN_SIGHT * work.in_sight);
    let hubs = corners as f64 * LANDMARKS_CORNER
        + if corners > hubs::MAX_LABELLED_CORNERS {
            searching(LANDMARKS)
        } else if labelling < 2.0 * LONGEST_LABELLING {
            table + labelling + searching(LABELS)
        } else {
            LONGEST_LABELLING + searching(LANDMARKS)
        };
    let (light, jps_plus) = if is_noise(map, corners) {
        ((Technique::Bitmask, searching(BITMASK_ON_NOISE)), JPS_PLUS_ON_NOISE)
    } else {
        ((Technique::Jps, searching(JPS)), JPS_PLUS)
    };
    let heavy = [(Technique::JpsPlus, table + searching(jps_plus)), (Technique::Hubs, hubs)];
    heavy.into_iter().fold(light, |best, next| if next.1 < best.1 { next } else { best }).0
}

/// How many jump points a search from an open cell would open first. On a plain with scattered
/// walls they are hundreds, which makes tables and labels dear.
fn in_sight(open: &Bits, scanner: &BitScanner, from: Point) -> usize {
    let finds = |at: Point, way: Direction| usize::from(scanner.jump(at, way).1);
    let along = |way: Direction| {
        if !way.is_diagonal() {
            return finds(from, way);
        }
        let step = |&at: &Point| {
            moves::neighbors(open, open.layout.cell(at)).contains(way).then(|| at + way)
        };
        let walk = std::iter::successors(step(&from), step);
        walk.map(|at| finds(at, way.horizontal()) + finds(at, way.vertical())).sum()
    };
    Direction::ALL.into_iter().map(along).sum()
}

/// About how many corners the walls have. Counting them all would cost a quarter of a short job.
fn corners(map: &Map) -> usize {
    let every = if map.layout().len() < SAMPLED_FROM_CELLS { 1 } else { SAMPLE_EVERY_WORD };
    let in_word = |first| (moves::corners(&map.open, first) << (64 - SPAN)).count_ones() as usize;
    // At some widths, even gaps between the words would keep to the same columns.
    let (mut words, mut random) = (map.open.word_starts(), Random::new(0));
    std::iter::from_fn(|| words.nth(random.below(2 * every - 1))).map(in_word).sum::<usize>()
        * every
}

/// With a corner every few cells, jumps are too short to pay for themselves.
fn is_noise(map: &Map, corners: usize) -> bool {
    corners * 5 > map.width() * map.height()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_corners_sees_every_column_at_any_width() {
        for width in [55, 111, 307, 614, 615, 616, 1231] {
            let mut random = Random::new(1);
            let is_open = |at: Point| at.x < width / 2 || random.below(5) > 0;
            let map = Map::from_fn(width as usize, 200_000 / width as usize, is_open).unwrap();
            let all = map.open.cells_where(|first| moves::corners(&map.open, first)).len();
            assert!(corners(&map).abs_diff(all) < all / 5, "{width}");
        }
    }
}
