//! What one cell holds.

use std::f64::consts::TAU;

use itertools::Itertools;
use twisty_grids::utils::Point;

use super::lines::{Ruler, Side, sides};
use super::pixels::{Color, distance, luma, median_color, sample};

/// Where a dot's colour is taken, in cells from its centre: outside its letter, inside its edge.
const RING_RADII: [f64; 2] = [0.23, 0.27];
const RING_SAMPLES: u32 = 24;
/// A letter's corners may reach this share of the ring.
const MAX_RING_FLAWS: f64 = 0.25;
/// How far from the centre a cell is clear of its lines, in cells.
const INTERIOR: f64 = 0.35;
/// Samples each way from the centre: close enough not to miss the strokes of a bridge.
const INTERIOR_SAMPLES: i32 = 12;
/// As shares of the dots' brightness: the darkest dot stands out by 0.45, a glow by under 0.2.
const MIN_DOT_CONTRAST: f64 = 0.25;
const MAX_GLOW_CONTRAST: f64 = 0.3;
/// Specks of a glow can be round, but stand out by less than this share.
const MIN_DISC_CONTRAST: f64 = 0.15;
/// A cell lighter than this share of the dots' brightness is covered, however evenly.
const MAX_BACKGROUND: f64 = 0.45;

/// Within this distance of a pipe's centre line, in cells, everything has the pipe's colour.
const INSIDE_PIPE: f64 = 0.1;
/// Past this distance nothing has. The edge is at 0.17, and a dot's edge at 0.35.
const OUTSIDE_PIPE: f64 = 0.26;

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
    let angles = (0..RING_SAMPLES).map(|step| TAU * f64::from(step) / f64::from(RING_SAMPLES));
    let ring = (angles.cartesian_product(RING_RADII))
        .filter_map(|(angle, radius)| at([radius * angle.cos(), radius * angle.sin()]))
        .collect_vec();
    let color = median_color(&ring);
    let contrast = distance(color, background);
    let stands_out = contrast >= MIN_DOT_CONTRAST * lattice.brightness;
    let flaws = ring.iter().filter(|&&other| distance(color, other) > contrast / 2.0).count();
    if stands_out && flaws as f64 <= MAX_RING_FLAWS * ring.len() as f64 {
        return Content::Dot(color);
    }

    let offsets = (-INTERIOR_SAMPLES..=INTERIOR_SAMPLES)
        .map(|step| INTERIOR * f64::from(step) / f64::from(INTERIOR_SAMPLES));
    let interior = (offsets.clone().cartesian_product(offsets))
        .filter_map(|(x, y)| Some(([x, y], at([x, y])?)));
    let pipes =
        sides(cell).into_iter().filter_map(|side| Some((side, ruler.pipe(side)?))).collect_vec();
    if let Some(&(_, pipe)) = pipes.first() {
        let misfits = interior.filter(|&(offset, seen)| {
            let away =
                pipes.iter().map(|&(side, _)| from_arm(offset, side)).fold(f64::MAX, f64::min);
            let is_pipe = distance(seen, pipe) < distance(background, pipe) / 2.0;
            if is_pipe { away > OUTSIDE_PIPE } else { away < INSIDE_PIPE }
        });
        return if misfits.count() < INTERIOR_SAMPLES as usize {
            Content::Pipe
        } else {
            Content::Other
        };
    }

    let marked = interior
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
    (x - along * step.x as f64).hypot(y - along * step.y as f64)
}
