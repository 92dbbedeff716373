//! Reads a map from a picture, in which each pixel is a cell.

use std::collections::VecDeque;

use image::RgbaImage;
use itertools::Itertools;
use twisty_grids::route::Map;
use twisty_grids::utils::{Direction, Grid, Point};

use super::marks::End;
use crate::raster::{is_picture, open, over_white};
use crate::shell::console;

/// The grey of unknown space in a robot's map. It and everything darker is a wall.
const UNKNOWN: u8 = 205;
/// Greys from here up to [`UNKNOWN`] are not clearly walls, so they get a note.
const DARK: u8 = 100;
/// A pixel is strongly coloured if two channels differ by more than this, and two pixels have the
/// same colour if no channel does. A quarter of the range is well above JPEG's noise.
const CONTRAST: u8 = 64;
/// How many pixels JPEG and smoothing spread the colour of a wall or a marker over the floor.
const SMEAR: i64 = 3;
/// In a JPEG, one pixel of the floor in this many may be off its colour.
const JPEG_STRAYS: usize = 50;
/// Enough pixels of a colour to find a typical one among.
const SAMPLE: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pixel {
    Light,
    Grey,
    Dark,
    Transparent,
    /// Part of a coloured patch that marks an end of the route.
    Marker,
}

/// The map that `bytes` show, if they are a picture. `ends` are those of the route.
pub fn read(bytes: &[u8], ends: &[End]) -> Option<Result<Map, String>> {
    let is_pgm = matches!(bytes, [b'P', b'2' | b'5', gap, ..] if gap.is_ascii_whitespace());
    (is_pgm || is_picture(bytes)).then(|| {
        let picture = open(bytes, Map::MAX_CELLS, u32::MAX)?.into_rgba8();
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let mut pixels = picture.pixels().map(|pixel| classify(pixel.0));
        let mut cells = Grid::from_fn(width, height, |_| pixels.next().unwrap_or(Pixel::Dark));
        let on_map = |end: &End| match *end {
            End::Cell(cell) => cells.contains(cell).then_some(cell),
            End::Mark(_) => None,
        };
        let ends = ends.iter().filter_map(on_map).collect_vec();
        for &end in &ends {
            open_marker(&picture, &mut cells, end);
        }

        // Beside a white floor, transparency is unknown space. Without one, it is the floor.
        let is_white = |at| cells[at] == Pixel::Light && !is_coloured(rgba(&picture, at));
        let has_floor = cells.points().any(is_white);
        let is_open = |at| match cells[at] {
            Pixel::Light | Pixel::Marker => true,
            Pixel::Grey | Pixel::Dark => false,
            Pixel::Transparent => !has_floor,
        };
        check_floor(&picture, &cells, is_open, &ends, bytes.starts_with(b"\xff\xd8"))?;
        let transparent = if has_floor { "a wall" } else { "open" };
        for (pixel, what, meaning) in [
            (Pixel::Grey, "neither light nor dark", "a wall"),
            (Pixel::Transparent, "transparent", transparent),
            (Pixel::Marker, "the colour of a route's end", "open"),
        ] {
            let count = cells.rows().flatten().filter(|&&cell| cell == pixel).count();
            if count > 0 {
                let count = console::plural(count, "pixel");
                console::note(format!("pixels that are {what} are read as {meaning} ({count})"));
            }
        }
        Map::from_fn(width, height, is_open).ok_or_else(|| "the picture has no pixels".into())
    })
}

fn rgba(picture: &RgbaImage, at: Point) -> [u8; 4] {
    picture[(at.x as u32, at.y as u32)].0
}

fn classify(pixel: [u8; 4]) -> Pixel {
    // The luma of ITU-R BT.601, in 256ths.
    let [red, green, blue] = over_white(pixel).map(u32::from);
    match ((77 * red + 150 * green + 29 * blue) >> 8) as u8 {
        ..DARK => Pixel::Dark,
        DARK..=UNKNOWN => Pixel::Grey,
        _ if pixel[3] < u8::MAX / 2 => Pixel::Transparent,
        _ => Pixel::Light,
    }
}

/// How much each channel exceeds the least, which is what light and shade leave of a colour.
fn tint(pixel: [u8; 4]) -> [u8; 3] {
    let [red, green, blue] = over_white(pixel);
    [red, green, blue].map(|value| value - red.min(green).min(blue))
}

fn strength(pixel: [u8; 4]) -> u8 {
    tint(pixel).into_iter().fold(0, u8::max)
}

/// The tint at full strength.
fn hue(pixel: [u8; 4]) -> [u8; 3] {
    tint(pixel).map(|value| (255 * u16::from(value) / u16::from(strength(pixel).max(1))) as u8)
}

fn is_coloured(pixel: [u8; 4]) -> bool {
    strength(pixel) > CONTRAST
}

fn is_alike(one: [u8; 3], other: [u8; 3]) -> bool {
    one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= CONTRAST)
}

/// If `end` is strongly coloured, opens the patch of that colour around it.
fn open_marker(picture: &RgbaImage, cells: &mut Grid<Pixel>, end: Point) {
    let colour = over_white(rgba(picture, end));
    if is_coloured(rgba(picture, end)) {
        cells[end] = Pixel::Marker;
        flood(cells, end, Pixel::Marker, |at| {
            is_coloured(rgba(picture, at)) && is_alike(over_white(rgba(picture, at)), colour)
        });
    }
}

/// Spreads `value` from `start`, in eight directions.
fn flood<T: Copy + Eq>(grid: &mut Grid<T>, start: Point, value: T, admits: impl Fn(Point) -> bool) {
    // Breadth first, so that the queue holds only the patch's edge.
    let mut queue = VecDeque::from([start]);
    while let Some(at) = queue.pop_front() {
        for next in Direction::ALL.map(|step| at + step) {
            if grid.get(next).is_some_and(|&old| old != value) && admits(next) {
                grid[next] = value;
                queue.push_back(next);
            }
        }
    }
}

/// Refuses a strong, light colour such as yellow beside a floor of another colour, as it may be a
/// wall. Where it is the only floor, or no route can come to it, there is just one result.
fn check_floor(
    picture: &RgbaImage,
    cells: &Grid<Pixel>,
    is_open: impl Fn(Point) -> bool,
    ends: &[Point],
    is_jpeg: bool,
) -> Result<(), String> {
    let pixel = |at| rgba(picture, at);
    let is_smear = |at: Point| {
        let around = (-SMEAR..=SMEAR).cartesian_product(-SMEAR..=SMEAR);
        let sources = around.map(|(x, y)| at + Point::new(x, y));
        let sources = sources.filter(|&it| cells.get(it).is_some_and(|&cell| cell != Pixel::Light));
        let own = pixel(at);
        cells[at] == Pixel::Light
            && sources.map(pixel).filter(|&it| is_coloured(it)).any(|source| {
                // Smoothing only weakens a colour, but JPEG also rings with others.
                strength(source) > strength(own) && is_alike(hue(source), hue(own))
                    || is_jpeg && strength(own) < 2 * CONTRAST
            })
    };
    let is_suspect = |&at: &Point| cells[at] == Pixel::Light && is_coloured(pixel(at));
    // Most pictures have no such colour, or one floor of exactly one colour.
    let all = || cells.rows().flatten().zip(picture.pixels());
    let light =
        || all().filter(|(cell, _)| **cell == Pixel::Light).map(|(_, pixel)| pixel.0).dedup();
    let is_one_floor =
        || all().all(|(&cell, _)| matches!(cell, Pixel::Light | Pixel::Grey | Pixel::Dark));
    if !light().any(is_coloured) || light().nth(1).is_none() && is_one_floor() {
        return Ok(());
    }
    // A scenario's ends may be anywhere.
    let mut is_near = cells.map(|_| ends.is_empty());
    for &end in ends {
        is_near[end] = true;
        flood(&mut is_near, end, true, &is_open);
    }
    let open = || cells.points().filter(|&at| is_near[at] && is_open(at));
    let suspects = open().filter(is_suspect).filter(|&at| !is_smear(at));
    let suspects = suspects.take(SAMPLE).sorted_by_key(|&at| strength(pixel(at))).collect_vec();
    let Some(&suspect) = suspects.get(suspects.len().saturating_sub(1) / 2) else { return Ok(()) };

    // An end's patch is a floor of its own if it is light, or larger than all the rest.
    let (count, markers) =
        (open().count(), open().filter(|&at| cells[at] == Pixel::Marker).count());
    let is_floor = |&at: &Point| {
        cells[at] != Pixel::Marker || classify(pixel(at)) == Pixel::Light || 2 * markers > count
    };
    let differs = |&at: &Point| {
        // Beside dark walls, JPEG dulls a colour unevenly.
        let measure = if is_jpeg && is_coloured(pixel(at)) { hue } else { tint };
        !(is_alike(measure(pixel(at)), measure(pixel(suspect))) || is_jpeg && is_smear(at))
    };
    let strays = if is_jpeg { count / JPEG_STRAYS } else { 0 };
    let Some(floor) = open().filter(is_floor).filter(differs).nth(strays) else { return Ok(()) };
    let [red, green, blue] = over_white(pixel(suspect));
    Err(format!(
        "the pixel at {suspect} is light but strongly coloured (#{red:02x}{green:02x}{blue:02x}), \
         so it could be a wall, or open like the one at {floor}; paint that colour black for a \
         wall, or white for open"
    ))
}
