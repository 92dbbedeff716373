//! A scene as PNG.

use itertools::{Itertools, iproduct};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use twisty_grids::utils::{Grid, Point};

use super::palette::{self, Rgb};
use super::scene::{ADVANCE, SIGNATURE, Scene, Shape, Xy};

/// Where the middle of a capital letter is in a glyph's raster, as a share of its height.
const GLYPH_MIDDLE: f32 = 0.47;
/// Samples along each side of a pixel of text.
const SAMPLES: u8 = 4;

pub fn draw(scene: &Scene) -> Vec<u8> {
    let ([width, height], [left, top]) = (scene.size, scene.corner);
    let square = |pixel: i64, start: usize| (pixel - start as i64).div_euclid(scene.side as i64);
    let mut canvas = Grid::from_fn(width, height, |Point { x, y }| {
        *scene.squares.get(Point::new(square(x, left), square(y, top))).unwrap_or(&palette::GROUND)
    });
    for shape in &scene.shapes {
        match shape {
            Shape::Stroke { points, width, color } => {
                for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
                    stroke(&mut canvas, from, to, width / 2.0, *color);
                }
            }
            Shape::Polygon { corners, color } => polygon(&mut canvas, corners, *color),
            Shape::Text { at: [x, y], size, text, color } => {
                for (index, letter) in text.chars().enumerate() {
                    glyph(
                        &mut canvas,
                        letter,
                        [x + index as f32 * size * ADVANCE, *y],
                        size * ADVANCE,
                        *color,
                    );
                }
            }
        }
    }
    encode(&canvas)
}

pub fn encode(pixels: &Grid<Rgb>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width() as u32, pixels.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let data: Vec<u8> = pixels.rows().flatten().flatten().copied().collect();
    encoder
        .add_text_chunk("Software".into(), SIGNATURE.into())
        .and_then(|()| encoder.write_header()?.write_image_data(&data))
        .expect("the pixels fit the header, and memory takes any write");
    bytes
}

/// Blends `color` into each pixel between two corners, by how much of it the shape covers.
fn fill(canvas: &mut Grid<Rgb>, [from, to]: [Xy; 2], color: Rgb, coverage: impl Fn(Xy) -> f32) {
    let span = |axis: usize| from[axis].floor() as i64..=to[axis].ceil() as i64;
    for (y, x) in iproduct!(span(1), span(0)) {
        if let Some(pixel) = canvas.get_mut(Point::new(x, y)) {
            *pixel = palette::mix(*pixel, color, coverage([x as f32, y as f32]).clamp(0.0, 1.0));
        }
    }
}

fn stroke(canvas: &mut Grid<Rgb>, from: Xy, to: Xy, radius: f32, color: Rgb) {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let (top, bottom) = (from[1].min(to[1]) - radius - 1.0, from[1].max(to[1]) + radius);
    let coverage = |[x, y]: Xy| {
        let (x, y) = (x + 0.5 - from[0], y + 0.5 - from[1]);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
        radius + 0.5 - (x - along * dx).hypot(y - along * dy)
    };
    // The box around a long diagonal is nearly all empty, so each row looks only near the line.
    for row in top.floor() as i64..=bottom.ceil() as i64 {
        let y = row as f32;
        let x_at = |y: f32, level: f32| {
            from[0] + dx * if dy == 0.0 { level } else { ((y - from[1]) / dy).clamp(0.0, 1.0) }
        };
        let (a, b) = (x_at(y - radius - 1.0, 0.0), x_at(y + radius + 2.0, 1.0));
        fill(canvas, [[a.min(b) - radius - 1.0, y], [a.max(b) + radius, y]], color, coverage);
    }
}

fn polygon(canvas: &mut Grid<Rgb>, corners: &[Xy], color: Rgb) {
    let bound = |pick: fn(f32, f32) -> f32| {
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0))
    };
    fill(canvas, [bound(f32::min), bound(f32::max)], color, |[x, y]| {
        let depth = |(from, to): (&Xy, &Xy)| {
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            (dx * (y + 0.5 - from[1]) - dy * (x + 0.5 - from[0])) / dx.hypot(dy)
        };
        corners.iter().circular_tuple_windows().map(depth).fold(f32::MAX, f32::min) + 0.5
    });
}

fn glyph(canvas: &mut Grid<Rgb>, letter: char, [left, middle]: Xy, width: f32, color: Rgb) {
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size32);
    let Some(raster) = raster(letter).or_else(|| raster('?')) else { return };
    let scale = raster.width() as f32 / width;
    let height = raster.height() as f32 / scale;
    let top = middle - GLYPH_MIDDLE * height;
    fill(canvas, [[left, top], [left + width, top + height]], color, |[x, y]| {
        let source = |pixel: f32, start: f32, sample: u8| {
            usize::try_from(
                ((pixel - start + (f32::from(sample) + 0.5) / f32::from(SAMPLES)) * scale).floor()
                    as i64,
            )
            .ok()
        };
        let samples = iproduct!(0..SAMPLES, 0..SAMPLES);
        let ink = samples.filter_map(|(across, down)| {
            raster.pixel(source(x, left, across)?, source(y, top, down)?)
        });
        ink.map(f32::from).sum::<f32>() / f32::from(SAMPLES * SAMPLES) / 220.0
    });
}
