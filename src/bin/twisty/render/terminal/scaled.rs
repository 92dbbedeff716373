//! A picture that is too large for one character for each cell. Each character shows two blocks of
//! cells, one above the other.

use std::borrow::Cow;

use itertools::Itertools;
use twisty_grids::utils::{Grid, Point};

use super::cells::plain_symbol;
use super::glyph::Glyph;
use crate::render::palette;
use crate::render::picture::{Picture, Tile};
use crate::render::shrink::{self, Block};

pub fn draw(picture: &Picture, columns: usize, rows: usize, colored: bool) -> Grid<Glyph> {
    let picture = &*cropped_to_fit(picture, columns, 2 * rows);
    let side =
        picture.tiles.width().div_ceil(columns).max(picture.tiles.height().div_ceil(2 * rows));
    let blocks = shrink::blocks(&picture.tiles, side);
    let block_of = |cell: Point| Point::new(cell.x / side as i64, cell.y / side as i64);
    // A line colours every block that it touches, so that it has no gaps at any scale.
    let mut inks = Grid::filled(blocks.width(), blocks.height(), None);
    for line in &picture.lines {
        line.cells().for_each(|cell| inks[block_of(cell)] = Some(palette::ink(line.ink)));
    }

    let mut glyphs = Grid::from_fn(blocks.width(), blocks.height().div_ceil(2), |at| {
        let halves = [0, 1].map(|half| Point::new(at.x, 2 * at.y + half));
        let color = |half| Some(inks.get(half)?.unwrap_or(blocks[half].color()));
        let [ink, background] = halves.map(|half| color(half).unwrap_or(palette::BACKGROUND));
        let [upper, lower] = halves.map(|half| blocks.get(half).copied().unwrap_or_default());
        let reached = upper.reached.or(lower.reached).map(Tile::Reached);
        let symbol = match [upper, lower].map(Block::is_mostly_wall) {
            _ if colored => '▀',
            _ if halves.iter().any(|&half| inks.get(half).is_some_and(Option::is_some)) => '*',
            [true, true] => '█',
            [true, false] => '▀',
            [false, true] => '▄',
            [false, false] => reached.map_or(' ', plain_symbol),
        };
        Glyph { symbol, ink, background }
    });
    for dot in &picture.dots {
        let (Point { x, y }, background) = (block_of(dot.at), palette::ink(dot.ink));
        glyphs[Point::new(x, y / 2)] = Glyph::on(background, dot.label);
    }
    glyphs
}

/// Crops a picture that is at most 1.5 times too large instead of scaling it down, if all its lines
/// and dots stay in view.
fn cropped_to_fit(picture: &Picture, width: usize, height: usize) -> Cow<'_, Picture> {
    let start = |coordinate: fn(&Point) -> i64, cells: usize, room: usize| {
        let on_lines = picture.lines.iter().flat_map(|line| &line.points);
        let drawn = on_lines.chain(picture.dots.iter().map(|dot| &dot.at));
        let (least, most) = drawn.map(coordinate).minmax().into_option()?;
        let (cells, room) = (cells as i64, room.min(cells) as i64);
        let is_close = most - least < room && 2 * cells <= 3 * room;
        is_close.then(|| (least - (room - 1 - (most - least)) / 2).clamp(0, cells - room))
    };
    let left = start(|point| point.x, picture.tiles.width(), width);
    match left.zip(start(|point| point.y, picture.tiles.height(), height)) {
        Some((x, y)) => Cow::Owned(picture.clone().crop(Point::new(x, y), width, height)),
        None => Cow::Borrowed(picture),
    }
}
