//! Measuring the line along the side of a cell, and the pipe that crosses it.

use std::collections::HashSet;

use itertools::Itertools;
use twisty_grids::utils::{Direction, Point};

use super::lattice::Lattice;
use super::pixels::{Color, Pixels, distance, luma, median, median_color, quantile, sample};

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

/// A pipe is sampled this far to either side of the line that it crosses, in cells.
const PIPE_DEPTH: f64 = 0.08;
/// Its middle is sampled further, to a depth that is inside a dot but short of the dot's letter.
const ALONG_PIPE: [f64; 5] = [-0.2, -PIPE_DEPTH, 0.0, PIPE_DEPTH, 0.2];
/// Places along a side that any pipe leaves clear. The edges of the game's pipes are at ±0.17.
const BESIDE_PIPE: [f64; 2] = [-0.32, 0.32];
/// A pipe's width is measured in steps of this many cells.
const WIDTH_STEP: f64 = 0.02;
/// As a share of the dots' brightness. The darkest pipe stands out from its tinted cell by 0.35.
const MIN_PIPE_CONTRAST: f64 = 0.2;
/// As a share of the dots' brightness. The darkest pipe has 0.5, and the bars that drift behind the
/// board, which have a pipe's shape, under 0.2.
const MIN_PIPE_BRIGHTNESS: f64 = 0.3;

/// One side of a cell, named by the step that crosses it.
#[derive(Clone, Copy)]
pub struct Side {
    pub cell: Point,
    pub step: Point,
}

pub fn sides(cell: Point) -> [Side; 4] {
    [Direction::West, Direction::East, Direction::North, Direction::South]
        .map(|way| Side { cell, step: way.offset() })
}

/// A line where it is measured at one place.
struct CrossSection {
    ink: f64,
    ink_on_black: f64,
}

pub struct Ruler<'a> {
    pub pixels: &'a Pixels,
    pub lattice: &'a Lattice,
    /// The cells of the pipes that lead from a dot.
    pub tinted: HashSet<Point>,
}

impl Ruler<'_> {
    /// The line's brightness times its width, which scaling and blur leave in proportion.
    /// `None` if the picture ends there.
    pub fn ink(&self, side: Side) -> Option<f64> {
        self.measure(side, |line| line.ink)
    }

    /// The ink that the line would have on black. The game tints each cell that has a pipe, which
    /// takes away most of the contrast of the lines around it. `None` also if a pipe crosses the
    /// line, as a thick one hides too much of it.
    pub fn untinted_ink(&self, side: Side) -> Option<f64> {
        if !self.is_tinted(side) {
            return self.ink(side);
        }
        self.measure(side, |line| line.ink_on_black).filter(|_| self.pipe(side).is_none())
    }

    /// Whether there is a pipe in either of the two cells that share a side.
    pub fn is_tinted(&self, Side { cell, step }: Side) -> bool {
        self.tinted.contains(&cell) || self.tinted.contains(&(cell + step))
    }

    /// The colour of the pipe that crosses a side, if one does.
    pub fn pipe(&self, side: Side) -> Option<Color> {
        sample(self.pixels, self.position(side, 0.0, 0.0)).filter(|&it| self.is_bright(it))?;
        let colors = |places: &[f64], depths: &[f64]| {
            let spots = places.iter().cartesian_product(depths);
            let spots =
                spots.map(|(&at, &depth)| sample(self.pixels, self.position(side, at, depth)));
            spots.collect::<Option<Vec<_>>>()
        };
        let on_pipe = colors(&[0.0], &ALONG_PIPE)?;
        let beside = colors(&BESIDE_PIPE, &[-PIPE_DEPTH, PIPE_DEPTH])?;
        let color = median_color(&on_pipe);
        let contrast = beside.iter().map(|&other| distance(color, other)).fold(f64::MAX, f64::min);
        let is_even = on_pipe.iter().all(|&other| distance(color, other) < contrast / 2.0);
        (is_even && contrast >= MIN_PIPE_CONTRAST * self.lattice.brightness).then_some(color)
    }

    /// Half the width of the pipe of that colour which crosses a side, in cells.
    pub fn pipe_radius(&self, side: Side, color: Color) -> f64 {
        let to_edge = |beside: f64| {
            let gap = |at| {
                sample(self.pixels, self.position(side, at, PIPE_DEPTH))
                    .map_or(0.0, |seen| distance(color, seen))
            };
            let contrast = gap(beside);
            let places = (0..).map(|step| (f64::from(step) + 0.5) * WIDTH_STEP);
            let inside = places
                .take_while(|&at| at < beside.abs() && gap(at.copysign(beside)) < contrast / 2.0);
            inside.count() as f64 * WIDTH_STEP
        };
        BESIDE_PIPE.map(to_edge).iter().sum::<f64>() / 2.0
    }

    /// The ink of a line that meets `side` at a right angle, `depth` cells beyond it.
    pub fn overshoot(&self, side: Side, depth: f64) -> f64 {
        let crossing =
            Side { cell: side.cell, step: Point::new(side.step.y.abs(), side.step.x.abs()) };
        let outward = (side.step.x + side.step.y) as f64;
        let depth = depth.max(MIN_REACH / self.lattice.pitch[0]);
        self.line_at(crossing, outward * (0.5 + depth)).map_or(0.0, |line| line.ink)
    }

    /// How much the background changes across a side, or `None` if the picture ends there.
    pub fn backdrop_change(&self, side: Side) -> Option<f64> {
        let is_tinted = self.is_tinted(side);
        let change = |&at: &f64| {
            let [before, after] = backgrounds(&self.profile(side, at)?);
            let rise = (after - before) * (side.step.x + side.step.y) as f64;
            // A cell with a pipe is lighter than its surroundings anyway.
            Some(if is_tinted { rise } else { rise.abs() })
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

    pub fn is_bright(&self, color: Color) -> bool {
        color.iter().any(|&value| value >= MIN_PIPE_BRIGHTNESS * self.lattice.brightness)
    }

    fn measure(&self, side: Side, quantity: fn(CrossSection) -> f64) -> Option<f64> {
        let values: Option<Vec<_>> =
            ALONG_SIDE.iter().map(|&at| self.line_at(side, at).map(quantity)).collect();
        values.map(|values| quantile(values, MAX_GAPS))
    }

    /// The place that is `at` cells along a side from its middle, and `depth` cells across it.
    fn position(&self, Side { cell, step }: Side, at: f64, depth: f64) -> [f64; 2] {
        let mut offset = [at; 2];
        offset[usize::from(step.x == 0)] = (step.x + step.y) as f64 / 2.0 + depth;
        self.lattice.position(cell, offset)
    }

    fn line_at(&self, side: Side, at: f64) -> Option<CrossSection> {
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
        let ink: f64 = rising.chain(falling).map(|luma| luma - background).sum();
        let width = ink / (profile[peak] - background).max(1.0);
        Some(CrossSection { ink, ink_on_black: width * profile[peak] })
    }

    /// The luma of each pixel across a side, `at` cells from its middle.
    fn profile(&self, side: Side, at: f64) -> Option<Vec<f64>> {
        let axis = usize::from(side.step.x == 0);
        let middle = self.position(side, at, 0.0);
        let reach = (REACH * self.lattice.pitch[axis]).max(MIN_REACH).round() as i32;
        let lumas = (-reach..=reach).map(|across| {
            let mut position = middle;
            position[axis] += f64::from(across);
            sample(self.pixels, position).map(luma)
        });
        lumas.collect()
    }
}

/// The luma on each side of a line: a low one, as the line and any text are brighter.
fn backgrounds(profile: &[f64]) -> [f64; 2] {
    let middle = profile.len() / 2;
    [&profile[..middle], &profile[middle + 1..]].map(|half| quantile(half.iter().copied(), 0.3))
}
