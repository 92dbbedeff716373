//! Finding everything bright and round: the dots, but also buttons and the letter O.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use itertools::Itertools;
use twisty_grids::utils::Grid;

use super::pixels::{Coordinates, Pixels};

/// No single brightness threshold suits both a dim screen and a bright glow, so each is tried. The
/// high ones come first, as they trim a blurred edge best.
const LEVELS: [u8; 3] = [100, 56, 28];
/// In pixels. Anything smaller has no shape to judge.
pub const MIN_DIAMETER: usize = 8;
/// The share by which a disc's width and height may differ.
const MAX_OVALNESS: f64 = 0.13;
/// How much of its bounding circle a disc fills. A letter takes some, a ring has too little, and
/// a square has 1.27.
const FILL: Range<f64> = 0.66..1.12;
/// The largest are kept, which bounds the work on a picture full of specks.
const MAX_DISCS: usize = 400;

#[derive(Clone, Copy)]
pub struct Disc {
    pub center: Coordinates,
    pub diameter: f64,
    /// The highest value of any channel in it.
    pub brightness: f64,
}

/// Finds discs among the pixels whose value is above a level.
pub type Detector = fn(&Grid<u8>, u8) -> Vec<Disc>;

/// The discs that any of the `detectors` finds, largest first.
pub fn find(pixels: &Pixels, detectors: &[Detector]) -> Vec<Disc> {
    let values = pixels.map(|&[red, green, blue]| red.max(green).max(blue));
    let mut discs: Vec<Disc> = Vec::new();
    for (level, detect) in LEVELS.into_iter().cartesian_product(detectors) {
        let mut found = detect(&values, level);
        found.sort_by(|one, other| other.diameter.total_cmp(&one.diameter));
        for new in found.into_iter().take(MAX_DISCS) {
            if !discs.iter().any(|old| old.is_same_as(&new)) {
                discs.push(new);
            }
        }
    }
    discs.sort_by(|one, other| other.diameter.total_cmp(&one.diameter));
    discs.truncate(MAX_DISCS);
    discs
}

impl Disc {
    fn is_same_as(&self, other: &Self) -> bool {
        let apart = (self.center[0] - other.center[0]).hypot(self.center[1] - other.center[1]);
        apart + (self.diameter - other.diameter).abs() < self.diameter / 2.0
    }
}

/// A connected set of bright pixels.
#[derive(Clone, Copy)]
struct Blob {
    first: [usize; 2],
    last: [usize; 2],
    area: usize,
    brightness: u8,
}

impl Blob {
    fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
            area: self.area + other.area,
            brightness: self.brightness.max(other.brightness),
        }
    }

    fn as_disc(&self) -> Option<Disc> {
        let [width, height] = [0, 1].map(|axis| self.last[axis] - self.first[axis] + 1);
        let diameter = (width + height) as f64 / 2.0;
        let is_round = width.min(height) >= MIN_DIAMETER
            && width.abs_diff(height) as f64 <= MAX_OVALNESS * diameter
            && FILL.contains(&(self.area as f64 / (FRAC_PI_4 * diameter * diameter)));
        is_round.then(|| Disc {
            center: [0, 1].map(|axis| (self.first[axis] + self.last[axis]) as f64 / 2.0),
            diameter,
            brightness: self.brightness.into(),
        })
    }
}

/// The round blobs that are brighter than `level`. Runs of bright pixels are joined from row to row,
/// and only the blobs that are still growing are kept in memory.
pub fn above(values: &Grid<u8>, level: u8) -> Vec<Disc> {
    let mut discs = Vec::new();
    let mut blobs: Vec<Blob> = Vec::new();
    let mut above: Vec<(Range<usize>, usize)> = Vec::new();
    for (y, row) in values.rows().chain([&[][..]]).enumerate() {
        let mut parents: Vec<_> = (0..blobs.len()).collect();
        let mut runs = Vec::new();
        let (mut end, mut passed) = (0, 0);
        while let Some(gap) = row[end..].iter().position(|&value| value > level) {
            let start = end + gap;
            end = start + row[start..].iter().take_while(|&&value| value > level).count();
            let brightness = row[start..end].iter().copied().max().unwrap_or_default();
            let new = blobs.len();
            let (first, last) = ([start, y], [end - 1, y]);
            blobs.push(Blob { first, last, area: end - start, brightness });
            parents.push(new);
            passed += above[passed..].iter().take_while(|(run, _)| run.end <= start).count();
            for (_, old) in above[passed..].iter().take_while(|(run, _)| run.start < end) {
                let old = root(&mut parents, *old);
                if old != new {
                    blobs[new] = blobs[new].union(blobs[old]);
                    parents[old] = new;
                }
            }
            runs.push((start..end, new));
        }
        let old_count = blobs.len() - runs.len();
        let finished = (0..old_count).filter(|&blob| parents[blob] == blob);
        discs.extend(finished.filter_map(|blob| blobs[blob].as_disc()));
        // Only roots are kept, since only they may be reported when they finish.
        let mut renumbered = vec![None; blobs.len()];
        let mut growing = Vec::new();
        for (_, blob) in &mut runs {
            let root = root(&mut parents, *blob);
            *blob = *renumbered[root].get_or_insert_with(|| {
                growing.push(blobs[root]);
                growing.len() - 1
            });
        }
        (blobs, above) = (growing, runs);
    }
    discs
}

fn root(parents: &mut [usize], mut blob: usize) -> usize {
    while parents[blob] != blob {
        parents[blob] = parents[parents[blob]];
        blob = parents[blob];
    }
    blob
}
