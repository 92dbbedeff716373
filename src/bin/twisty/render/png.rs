//! A scene as PNG.

use image::codecs::png::{self, CompressionType, PngEncoder};
use image::imageops::{self, FilterType};
use image::{ExtendedColorType, GrayImage, ImageEncoder, Luma};
use itertools::Itertools;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};
use twisty_grids::utils::{Grid, Point};

use super::palette::{self, Rgb};
use super::scene::{ADVANCE, Primitive, SIGNATURE, Scene, Xy};

/// Where the middle of a capital letter is in the font's bitmaps, as a share of their height.
const GLYPH_MIDDLE: f32 = 0.47;
/// The opacity at which text is drawn solid. Thin strokes never reach 255 once scaled down.
const SOLID_TEXT: f32 = 220.0;

pub fn draw(scene: &Scene) -> Vec<u8> {
    let mut canvas = background(scene);
    for primitive in &scene.primitives {
        // `None` means that the primitive has no area.
        draw_primitive(&mut canvas, primitive);
    }
    let pixels = canvas.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
    encode(&Grid::from_vec(scene.size[0], pixels).expect("a pixmap is a rectangle"))
}

pub fn encode(pixels: &Grid<Rgb>) -> Vec<u8> {
    let data = pixels.rows().collect_vec().concat();
    let (width, height) = (pixels.width() as u32, pixels.height() as u32);
    let mut bytes = Vec::new();
    // Flat colours compress best unfiltered. The default level saves up to a third of a small file,
    // but takes most of the run time on a large map.
    let (level, filter) = (CompressionType::Level(2), png::FilterType::NoFilter);
    let mut encoder = PngEncoder::new_with_quality(&mut bytes, level, filter);
    encoder.set_exif_metadata(signature_as_exif()).expect("PNG can hold EXIF");
    encoder
        .write_image(data.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .expect("the pixels fit the header, and writing to memory cannot fail");
    bytes
}

/// An EXIF block whose only field, `Software`, is the signature. `image` writes no text chunks.
fn signature_as_exif() -> Vec<u8> {
    let header = b"MM\0\x2a\0\0\0\x08\0\x01"; // Big-endian, with one field at offset 8.
    let tag_and_type = b"\x01\x31\0\x02";
    let length = (SIGNATURE.len() as u32 + 1).to_be_bytes();
    let offset_and_end = b"\0\0\0\x1a\0\0\0\0";
    [&header[..], tag_and_type, &length, offset_and_end, SIGNATURE.as_bytes(), b"\0"].concat()
}

fn background(scene: &Scene) -> Pixmap {
    let ([width, height], [left, top]) = (scene.size, scene.corner);
    let square =
        |pixel: usize, start: usize| (pixel as i64 - start as i64).div_euclid(scene.side as i64);
    let mut canvas = Pixmap::new(width as u32, height as u32).expect("a scene has margins");
    for (y, row) in canvas.pixels_mut().chunks_mut(width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let color = scene.squares.get(Point::new(square(x, left), square(y, top)));
            let [red, green, blue] = *color.unwrap_or(&palette::BACKGROUND);
            *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
        }
    }
    canvas
}

fn draw_primitive(canvas: &mut Pixmap, primitive: &Primitive) -> Option<()> {
    let path_through = |points: &[Xy]| {
        let (mut path, &[x, y]) = (PathBuilder::new(), points.first()?);
        path.move_to(x, y);
        // The first segment has no length, which turns a single point into a disc.
        for &[x, y] in points {
            path.line_to(x, y);
        }
        path.finish()
    };
    let paint = |&[red, green, blue]: &Rgb| {
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba8(red, green, blue, u8::MAX));
        paint
    };
    let unmoved = Transform::identity();
    match primitive {
        Primitive::Stroke { points, width, color } => {
            let (width, line_cap, line_join) = (*width, LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            canvas.stroke_path(&path_through(points)?, &paint(color), &stroke, unmoved, None);
        }
        Primitive::Polygon { corners, color } => {
            let path = path_through(corners)?;
            canvas.fill_path(&path, &paint(color), FillRule::Winding, unmoved, None);
        }
        Primitive::Text { at: [left, middle], size, text, color } => {
            let line = lettering(text, *size, *color)?;
            let top = middle - GLYPH_MIDDLE * line.height() as f32;
            let (x, y) = (left.round() as i32, top.round() as i32);
            canvas.draw_pixmap(x, y, line.as_ref(), &PixmapPaint::default(), unmoved, None);
        }
    }
    Some(())
}

/// A line of text on a transparent background, scaled from the font's bitmaps.
pub fn lettering(text: &str, size: f32, [red, green, blue]: Rgb) -> Option<Pixmap> {
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size32);
    let glyphs =
        text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?'))).collect_vec();
    let (pitch, height) = (glyphs.first()?.width(), glyphs[0].height());
    let full_size = GrayImage::from_fn((glyphs.len() * pitch) as u32, height as u32, |x, y| {
        Luma([glyphs[x as usize / pitch].pixel(x as usize % pitch, y as usize).unwrap_or(0)])
    });
    let scaled = |pixels: u32| (pixels as f32 * size * ADVANCE / pitch as f32).round() as u32;
    let mut line = Pixmap::new(scaled(full_size.width()), scaled(full_size.height()))?;
    let coverage =
        imageops::resize(&full_size, line.width(), line.height(), FilterType::CatmullRom);
    for (pixel, &opacity) in line.pixels_mut().iter_mut().zip(coverage.iter()) {
        let opacity = (f32::from(opacity) * 255.0 / SOLID_TEXT) as u8;
        *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
    }
    Some(line)
}
