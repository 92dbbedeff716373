//! What one cell holds.

use std::f64::consts::TAU;

use itertools::Itertools;
use twisty_grids::utils::Point;

use super::lines::{Ruler, Side, sides};
use super::pixels::{Color, distance, luma, median, median_color, sample};

/// Where a dot's colour is taken, in cells from its centre: outside its letter, inside its edge.
const RING_RADII: [f64; 2] = [0.23, 0.27];
const RING_SAMPLES: u32 = 24;
/// A letter's corners may reach this share of the ring.
const MAX_RING_FLAWS: f64 = 0.25;
/// How far from the centre a cell is clear of its lines, in cells.
const INTERIOR: f64 = 0.35;
/// Samples each way from the centre: close enough not to miss the strokes of a bridge.
const INTERIOR_SAMPLES: i32 = 12;
/// A pipe leaves less of a bridge to be seen.
const PIPE_SAMPLES: i32 = 17;
/// As shares of the dots' brightness: the darkest dot stands out by 0.45, a glow by under 0.2.
const MIN_DOT_CONTRAST: f64 = 0.25;
const MAX_GLOW_CONTRAST: f64 = 0.3;
/// Specks of a glow can be round, but stand out by less than this share.
const MIN_DISC_CONTRAST: f64 = 0.15;
/// A cell lighter than this share of the dots' brightness is covered, however evenly.
const MAX_BACKGROUND: f64 = 0.45;

/// The ring stays this far outside a thick pipe, in cells, or the pipe would pass for a dot. The
/// interior grows with it.
const RING_CLEARANCE: f64 = 0.04;
/// Within this many radii of a pipe's centre line, everything has the pipe's colour.
const INSIDE_PIPE: f64 = 0.6;
/// Further than this past its edge, in cells, nothing has. It allows for square corners.
const OUTSIDE_PIPE: f64 = 0.09;
/// How many pixels past its edge blur and JPEG may spread a pipe's light.
const BLUR: f64 = 2.0;
/// Where pipes are thinner than this, a dark one may be missed altogether.
const MIN_PIPE_PIXELS: f64 = 3.5;

#[derive(Clone, Copy)]
pub enum Content {
    Empty,
    Dot(Color),
    Pipe,
    Other,
}

pub fn content(ruler: &Ruler<'_>, cell: Point) -> Content {
    let Ruler { pixels, lattice, .. } = ruler;
    let at = |offset| sample(pixels, lattice.position(cell, offset));
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
    let corners = corners.iter().filter_map(|corner| at(corner.map(|sign| sign * INTERIOR)));
    let background = median_color(&corners.collect_vec());
    let pipes =
        sides(cell).into_iter().filter_map(|side| Some((side, ruler.pipe(side)?))).collect_vec();
    let pipe_radius = median(pipes.iter().map(|&(side, color)| ruler.pipe_radius(side, color)));
    let widening = (pipe_radius + RING_CLEARANCE - RING_RADII[0]).max(0.0);
    let angles = (0..RING_SAMPLES).map(|step| TAU * f64::from(step) / f64::from(RING_SAMPLES));
    let ring = (angles.cartesian_product(RING_RADII.map(|radius| radius + widening)))
        .filter_map(|(angle, radius)| at([radius * angle.cos(), radius * angle.sin()]))
        .collect_vec();
    let color = median_color(&ring);
    let contrast = distance(color, background);
    let stands_out = contrast >= MIN_DOT_CONTRAST * lattice.brightness;
    let flaws = ring.iter().filter(|&&other| distance(color, other) > contrast / 2.0).count();
    if stands_out && flaws as f64 <= MAX_RING_FLAWS * ring.len() as f64 {
        return Content::Dot(color);
    }

    let interior = |samples: i32| {
        let offsets = (-samples..=samples)
            .map(move |step| (INTERIOR + widening) * f64::from(step) / f64::from(samples));
        (offsets.clone().cartesian_product(offsets))
            .filter_map(|(x, y)| Some(([x, y], at([x, y])?)))
    };
    if let Some(&(_, pipe)) = pipes.first() {
        let edge = pipe_radius + BLUR / lattice.pitch[0];
        let glow = MAX_GLOW_CONTRAST * lattice.brightness;
        let misfits = interior(PIPE_SAMPLES).filter(|&(offset, seen)| {
            let away =
                pipes.iter().map(|&(side, _)| from_arm(offset, side)).fold(f64::MAX, f64::min);
            if distance(seen, pipe) < distance(background, pipe) / 2.0 {
                return away > pipe_radius + OUTSIDE_PIPE;
            }
            // Anything else that is light is a bridge's rail, or is in front of the board.
            let lightest = luma(background).max(if away < edge { luma(pipe) } else { 0.0 });
            away < pipe_radius * INSIDE_PIPE || luma(seen) > lightest + glow
        });
        let is_wide_enough = 2.0 * pipe_radius * lattice.pitch[0] >= MIN_PIPE_PIXELS;
        return if is_wide_enough && misfits.count() < PIPE_SAMPLES as usize {
            Content::Pipe
        } else {
            Content::Other
        };
    }

    let marked = interior(INTERIOR_SAMPLES)
        .filter(|&(_, other)| distance(color, other) > MAX_GLOW_CONTRAST * lattice.brightness);
    // JPEG leaves a few stray pixels, but a drawn stroke covers at least a row's worth of samples.
    let is_clear = marked.count() < INTERIOR_SAMPLES as usize;
    // A disc too faint for the test above must not pass for nothing.
    let has_disc =
        lattice.seeds.contains(&cell) && contrast >= MIN_DISC_CONTRAST * lattice.brightness;
    if is_clear && !stands_out && !has_disc && luma(color) <= MAX_BACKGROUND * lattice.brightness {
        Content::Empty
    } else {
        Content::Other
    }
}

/// How far a place in a cell is from the line between the cell's centre and one of its sides.
fn from_arm([x, y]: [f64; 2], Side { step, .. }: Side) -> f64 {
    let along = (x * step.x as f64 + y * step.y as f64).max(0.0);
    ((x - along * step.x as f64).powi(2) + (y - along * step.y as f64).powi(2)).sqrt()
}
