//! Reads a map from a picture, in which each pixel is a cell.

use std::collections::VecDeque;

use image::RgbaImage;
use twisty_grids::route::Map;
use twisty_grids::utils::{Direction, Grid, Point};

use super::marks::End;
use crate::shell::console;
use crate::shell::image::{is_picture, open, over_white};

/// The grey of unknown space in a robot's map. It and everything darker is a wall.
const UNKNOWN: u8 = 205;
/// Greys from here up to [`UNKNOWN`] are not clearly walls, so they get a note.
const DARK: u8 = 100;
/// A pixel is strongly coloured if two channels differ by more than this, and two pixels have the
/// same colour if no channel does. A quarter of the range is well above JPEG's noise.
const CONTRAST: u8 = 64;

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
        let picture = open(bytes, Map::MAX_CELLS)?.into_rgba8();
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let mut cells = Grid::from_fn(width, height, |at| classify(rgba(&picture, at)));
        for end in ends {
            if let End::Cell(end) = *end {
                open_marker(&picture, &mut cells, end);
            }
        }

        // Beside a white floor, transparency is unknown space. Without one, it is the floor.
        let is_white = |at| cells[at] == Pixel::Light && !is_coloured(rgba(&picture, at));
        let has_floor = cells.points().any(is_white);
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
        let is_open = |at| match cells[at] {
            Pixel::Light | Pixel::Marker => true,
            Pixel::Grey | Pixel::Dark => false,
            Pixel::Transparent => !has_floor,
        };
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

fn is_coloured(pixel: [u8; 4]) -> bool {
    let [red, green, blue] = over_white(pixel);
    red.max(green).max(blue) - red.min(green).min(blue) > CONTRAST
}

/// If `end` is strongly coloured, flood-fills the patch of that colour around it.
fn open_marker(picture: &RgbaImage, cells: &mut Grid<Pixel>, end: Point) {
    if !cells.contains(end) || !is_coloured(rgba(picture, end)) {
        return;
    }
    let colour = over_white(rgba(picture, end));
    let is_alike = |at| {
        let pixel = rgba(picture, at);
        is_coloured(pixel)
            && over_white(pixel).iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= CONTRAST)
    };
    cells[end] = Pixel::Marker;
    // Breadth first, so that the queue holds only the patch's edge.
    let mut queue = VecDeque::from([end]);
    while let Some(at) = queue.pop_front() {
        for next in Direction::ALL.map(|step| at + step) {
            if cells.get(next).is_some_and(|&cell| cell != Pixel::Marker) && is_alike(next) {
                cells[next] = Pixel::Marker;
                queue.push_back(next);
            }
        }
    }
}
