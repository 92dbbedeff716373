//! Measuring the line, if any, along the side of a cell.

use itertools::Itertools;
use twisty_grids::utils::Point;

use super::lattice::Lattice;
use super::pixels::{Pixels, luma, median, quantile, sample};

/// How far to either side of a line its background is taken, in cells. Dots start at 0.15.
const REACH: f64 = 0.12;
/// The least distance in pixels that clears a line, which blur widens in a small picture.
const MIN_REACH: f64 = 2.0;
/// Places along a side. They avoid the middle, where dots come closest and pipes cross.
const ALONG_SIDE: [f64; 8] = [-0.36, -0.32, -0.27, -0.22, 0.22, 0.27, 0.32, 0.36];
/// A line may be missing at this share of the places. Text is missing at more.
const MAX_GAPS: f64 = 0.15;
/// The share of a line's height below which its profile is mostly JPEG's ringing.
const RINGING: f64 = 0.25;

/// One side of a cell, named by the step that crosses it.
#[derive(Clone, Copy)]
pub struct Side {
    pub cell: Point,
    pub step: Point,
}

pub struct Ruler<'a> {
    pub pixels: &'a Pixels,
    pub lattice: &'a Lattice,
}

impl Ruler<'_> {
    /// The line's brightness times its width, which scaling and blur leave in proportion.
    /// `None` if the picture ends there.
    pub fn ink(&self, side: Side) -> Option<f64> {
        let inks: Option<Vec<_>> = ALONG_SIDE.iter().map(|&at| self.ink_at(side, at)).collect();
        inks.map(|inks| quantile(inks, MAX_GAPS))
    }

    /// The ink of a line that meets `side` at a right angle, `depth` cells beyond it.
    pub fn overshoot(&self, side: Side, depth: f64) -> f64 {
        let crossing =
            Side { cell: side.cell, step: Point::new(side.step.y.abs(), side.step.x.abs()) };
        let outward = (side.step.x + side.step.y) as f64;
        let depth = depth.max(MIN_REACH / self.lattice.pitch[0]);
        self.ink_at(crossing, outward * (0.5 + depth)).unwrap_or_default()
    }

    /// How much the background changes across a side, or `None` if the picture ends there.
    pub fn backdrop_change(&self, side: Side) -> Option<f64> {
        let change = |&at: &f64| {
            let [before, after] = backgrounds(&self.profile(side, at)?);
            Some((before - after).abs())
        };
        ALONG_SIDE.iter().map(change).collect::<Option<Vec<_>>>().map(median)
    }

    /// Whether the picture shows all of a cell, but perhaps for the lines around it.
    pub fn shows(&self, cell: Point) -> bool {
        [REACH - 0.5, 0.5 - REACH]
            .iter()
            .all(|&offset| sample(self.pixels, self.lattice.position(cell, [offset; 2])).is_some())
    }

    /// How many pixels lie between a side and the picture's edge: negative if it is cut away.
    pub fn margin(&self, Side { cell, step }: Side) -> f64 {
        let [x, y] = self.lattice.position(cell, [step.x as f64 / 2.0, step.y as f64 / 2.0]);
        let (at, length) =
            if step.x == 0 { (y, self.pixels.height()) } else { (x, self.pixels.width()) };
        if step.x + step.y < 0 { at + 0.5 } else { length as f64 - 0.5 - at }
    }

    fn ink_at(&self, side: Side, at: f64) -> Option<f64> {
        let profile = self.profile(side, at)?;
        // The brighter side, so that the edge of a banner or a glow is no line.
        let [before, after] = backgrounds(&profile);
        let background = before.max(after);
        // Only the peak near the middle counts, as text may come within reach.
        let margin = profile.len() / 4;
        let peak = (margin..profile.len() - margin)
            .max_by(|&one, &other| profile[one].total_cmp(&profile[other]))?;
        let foot = background + (profile[peak] - background).max(0.0) * RINGING;
        let rising = profile[..peak].iter().rev().take_while(|&&luma| luma > foot);
        let falling = profile[peak..].iter().take_while(|&&luma| luma > foot);
        Some(rising.chain(falling).map(|luma| luma - background).sum())
    }

    /// The luma of each pixel across a side, `at` cells from its middle.
    fn profile(&self, Side { cell, step }: Side, at: f64) -> Option<Vec<f64>> {
        let axis = usize::from(step.x == 0);
        let mut offset = [at; 2];
        offset[axis] = (step.x + step.y) as f64 / 2.0;
        let middle = self.lattice.position(cell, offset);
        let reach = (REACH * self.lattice.pitch[axis]).max(MIN_REACH).round() as i32;
        let lumas = (-reach..=reach).map(|across| {
            let mut position = middle;
            position[axis] += f64::from(across);
            sample(self.pixels, position).map(luma).ok_or(())
        });
        lumas.try_collect().ok()
    }
}

/// The luma on each side of a line: a low one, as the line and any text are brighter.
fn backgrounds(profile: &[f64]) -> [f64; 2] {
    let middle = profile.len() / 2;
    [&profile[..middle], &profile[middle + 1..]].map(|half| quantile(half.iter().copied(), 0.3))
}
