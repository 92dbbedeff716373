//! The colours. A picture brings its own dark background, so it looks the same on any page or theme.

use crate::render::marks::{self, brightness};
use crate::render::picture::{Ink, Key, Tile};

pub type Rgb = [u8; 3];

pub const BACKGROUND: Rgb = [13, 16, 23];
pub const TEXT: Rgb = [226, 232, 240];
pub const GRID_LINE: Rgb = [44, 51, 66];
pub const BORDER: Rgb = [196, 204, 220];
const FLOOR: Rgb = [22, 27, 38];
const WALL: Rgb = [70, 78, 96];
const MUD: Rgb = [150, 92, 44];
const NEAR: Rgb = [20, 130, 140];
const FAR: Rgb = [112, 70, 200];

pub fn tile(tile: Tile) -> Rgb {
    match tile {
        Tile::Floor => FLOOR,
        Tile::Wall => WALL,
        Tile::Rough(share) => mix(FLOOR, MUD, 0.15 + 0.85 * f32::from(share) / 255.0),
        Tile::Reached(step) => mix(NEAR, FAR, f32::from(step) / 255.0),
    }
}

pub fn ink(ink: Ink) -> Rgb {
    match ink {
        Ink::Route => [255, 200, 48],
        Ink::Start => [74, 222, 128],
        Ink::Goal => [255, 104, 104],
        Ink::Mark(mark) => marks::color(mark),
        Ink::Exact(rgb) => rgb,
    }
}

pub fn key(key: Key) -> Rgb {
    match key {
        Key::Tile(kind) => tile(kind),
        Key::Line(kind) => ink(kind),
    }
}

/// The colour of text that can be read on `background`.
pub fn text_on(background: Rgb) -> Rgb {
    if brightness(background) > 1250 { BACKGROUND } else { [255; 3] }
}

/// `share` of the way from one colour to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}
