//! Finding the dots that have a pipe attached.
//!
//! Such a dot is not a blob of its own, but it is still twice as wide as its pipe. Its centre is
//! therefore a peak in the distance to the nearest dark pixel, with darkness on nearly all sides.

use std::f64::consts::TAU;

use twisty_grids::utils::{Grid, Point};

use super::discs::{Disc, MIN_DIAMETER};

/// Distances are in thirds of a pixel, which makes a diagonal step about 4.
const STRAIGHT: u16 = 3;
const DIAGONAL: u16 = 4;
/// The surroundings are sampled on a circle of this many radii, plus a pixel for blur. It lies
/// outside the dot and inside the cell's lines, which are at 1.43.
const RING_RADIUS: f64 = 1.2;
const RING_SAMPLES: u32 = 36;
/// How many of those samples may be bright. A dot's pipe covers 5, and at a pipe's round end, 11.
const MAX_BRIGHT_SAMPLES: usize = 8;

/// The round parts of whatever is brighter than `level`.
pub fn above(values: &Grid<u8>, level: u8) -> Vec<Disc> {
    let stride = values.width() + 2;
    let depths = depths(values, level);
    let neighbors = [1, stride - 1, stride, stride + 1];
    let is_peak = |&at: &usize| {
        usize::from(depths[at] / STRAIGHT) > MIN_DIAMETER / 2
            && neighbors
                .iter()
                .all(|&step| depths[at] > depths[at - step] && depths[at] >= depths[at + step])
    };
    let disc = |at: usize| {
        let pixel = Point::new((at % stride) as i64 - 1, (at / stride) as i64 - 1);
        let center = [pixel.x as f64, pixel.y as f64];
        let radius = f64::from(depths[at]) / f64::from(STRAIGHT);
        let is_bright = |&step: &u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(RING_SAMPLES)).sin_cos();
            let [x, y] =
                [cos, sin].map(|along| (along * (RING_RADIUS * radius + 1.0)).round() as i64);
            values.get(pixel + Point::new(x, y)).is_some_and(|&value| value > level)
        };
        let is_round = (0..RING_SAMPLES).filter(is_bright).nth(MAX_BRIGHT_SAMPLES).is_none();
        is_round.then(|| Disc { center, diameter: 2.0 * radius, brightness: values[pixel].into() })
    };
    (0..depths.len()).filter(is_peak).filter_map(disc).collect()
}

/// Each pixel's distance to the nearest dark one (a chamfer distance transform), with a dark border
/// of one pixel added all round.
fn depths(values: &Grid<u8>, level: u8) -> Vec<u16> {
    let stride = values.width() + 2;
    let mut depths = vec![0; stride * (values.height() + 2)];
    for (row, padded) in values.rows().zip(depths[stride + 1..].chunks_mut(stride)) {
        for (&value, depth) in row.iter().zip(padded) {
            *depth = if value > level { u16::MAX } else { 0 };
        }
    }
    // One pass from the top left, and then one from the bottom right.
    for _ in 0..2 {
        for start in (stride..depths.len()).step_by(stride) {
            let (above, row) = depths[start - stride..start + stride].split_at_mut(stride);
            for (depth, above) in row[1..].iter_mut().zip(above.windows(3)) {
                let diagonal = above[0].min(above[2]).saturating_add(DIAGONAL);
                *depth = diagonal.min(above[1].saturating_add(STRAIGHT)).min(*depth);
            }
            // Each step along the row needs the one before, so only the first loop is vectorised.
            row.iter_mut().fold(0, |left: u16, depth| {
                *depth = left.saturating_add(STRAIGHT).min(*depth);
                *depth
            });
        }
        depths.reverse();
    }
    depths
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_depth_is_the_distance_to_the_nearest_dark_pixel_or_the_border() {
        let values = Grid::digits("99999\n99990\n99999\n99999\n99999").unwrap();
        let depths = Grid::from_vec(7, depths(&values, 5)).unwrap();
        let rows = "0000000\n0333330\n0366300\n0367430\n0366630\n0333330\n0000000";
        assert_eq!(depths.to_string(), rows);
    }
}
