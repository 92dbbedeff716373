//! A picture with room between its cells, for walls, warps and the sides of hexagons.

use itertools::Itertools;
use twisty_grids::flow::Shape;
use twisty_grids::utils::Direction::{self, East, North, NorthEast, South, SouthWest, West};
use twisty_grids::utils::{Grid, Neighbors, Point};

use super::cells::{pipe, plain_symbol};
use super::glyph::Glyph;
use crate::render::palette::{self, Rgb};
use crate::render::picture::{Border, Picture, Tile};

/// The distance between the centres of neighbouring columns, in characters.
const PITCH: i64 = 4;

/// The size, in characters, of this many columns and rows of cells.
pub fn extent(shape: Shape, Point { x, y }: Point) -> Point {
    Point::new(PITCH * x + 1, if shape == Shape::Square { 2 * y + 1 } else { 4 * y + 3 })
}

/// The character in the middle of a cell.
pub fn centre(shape: Shape, Point { x, y }: Point) -> Point {
    let row = match shape {
        Shape::Square => 2 * y + 1,
        Shape::Hex { .. } => 4 * y + if shape.is_higher(x) { 2 } else { 4 },
    };
    Point::new(PITCH * x + PITCH / 2, row)
}

struct Sheet {
    glyphs: Grid<Glyph>,
    shape: Shape,
    colored: bool,
}

pub fn draw(picture: &Picture, colored: bool) -> Grid<Glyph> {
    let (shape, size) = (picture.shape, extent(picture.shape, picture.tiles.size()));
    let blank = Glyph { symbol: ' ', ink: palette::TEXT, background: palette::tile(Tile::Floor) };
    let glyphs = Grid::filled(size.x as usize, size.y as usize, blank);
    let mut sheet = Sheet { glyphs, shape, colored };
    for (cell, &tile) in picture.tiles.iter() {
        sheet.tile(cell, tile);
    }
    for &(cell, side, border) in &picture.borders {
        sheet.border(cell, side, border);
    }
    let mut joined = picture.tiles.map(|_| Neighbors::NONE);
    for (cell, side, ink) in picture.arms() {
        joined[cell] = joined[cell].with(side);
        sheet.arm(cell, side, joined[cell], palette::ink(ink));
    }
    for (cell, ink) in picture.overpasses() {
        let overpass = ink.map(palette::ink);
        let text = if overpass.is_some() { "╡═╞" } else { "╡ ╞" };
        sheet.write(sheet.centre(cell), text, overpass.unwrap_or(palette::TEXT));
    }
    for &(cell, number) in picture.numbers.iter().filter(|&&(_, number)| number < 1000) {
        let centre = sheet.centre(cell);
        let ink = if joined[cell].is_empty() { palette::TEXT } else { sheet.glyphs[centre].ink };
        sheet.write(centre, &number.to_string(), ink);
    }
    for dot in &picture.dots {
        let (centre, color) = (sheet.centre(dot.at), palette::ink(dot.ink));
        sheet.write(centre, "( )", color);
        sheet.glyphs[centre] = Glyph::on(color, dot.label);
    }
    sheet.glyphs
}

impl Sheet {
    fn centre(&self, cell: Point) -> Point {
        centre(self.shape, cell)
    }

    /// The middle of a cell's side.
    fn edge(&self, cell: Point, side: Direction) -> Point {
        let Point { x, y } = side.offset();
        let is_tall = self.shape != Shape::Square && x == 0;
        self.centre(cell) + Point::new(x * PITCH / 2, if is_tall { 2 * y } else { y })
    }

    fn write(&mut self, middle: Point, text: &str, ink: Rgb) {
        let start = middle.x - (text.chars().count() as i64 - 1) / 2;
        for (symbol, x) in text.chars().zip(start..) {
            if let Some(glyph) = self.glyphs.get_mut(Point::new(x, middle.y)) {
                (glyph.symbol, glyph.ink) = (symbol, ink);
            }
        }
    }

    fn tile(&mut self, cell: Point, tile: Tile) {
        let (centre, faint) = (self.centre(cell), palette::tile(Tile::Wall));
        let is_hexagon = self.shape != Shape::Square;
        if is_hexagon && tile == Tile::Wall {
            return;
        }
        let text = match tile {
            Tile::Floor if self.colored => "·".into(),
            _ if self.colored => String::new(),
            Tile::Wall => "###".into(),
            Tile::Floor | Tile::Reached(_) | Tile::Rough(_) => plain_symbol(tile).to_string(),
        };
        self.write(centre, &text, faint);
        for (x, y) in (-1..=1).cartesian_product(if is_hexagon { -1..=1 } else { 0..=0 }) {
            self.glyphs[centre + Point::new(x, y)].background = palette::tile(tile);
        }
        // Without colour, an outline could not be told from a pipe.
        if is_hexagon && self.colored {
            for side in self.shape.sides() {
                let outline = match side {
                    North | South => "───",
                    NorthEast | SouthWest => "╲",
                    _ => "╱",
                };
                self.write(self.edge(cell, side), outline, faint);
            }
        }
    }

    fn border(&mut self, cell: Point, side: Direction, border: Border) {
        let text = match (border, side) {
            (Border::Gap, _) => "~",
            (Border::Wall, North | South) => "═══",
            (Border::Wall, East | West) => "║",
            (Border::Wall, NorthEast | SouthWest) => "▚",
            (Border::Wall, _) => "▞",
        };
        self.write(self.edge(cell, side), text, palette::BORDER);
    }

    /// Draws a line from a cell's centre to one of the `joined` sides.
    fn arm(&mut self, cell: Point, side: Direction, joined: Neighbors, ink: Rgb) {
        let (centre, edge) = (self.centre(cell), self.edge(cell, side));
        let straight = pipe(Neighbors::NONE.with(side), self.colored).to_string();
        if matches!(side, North | East | South | West) {
            self.write(centre + side, &straight, ink);
        }
        self.write(edge, &straight, ink);
        let middle = if self.shape == Shape::Square { pipe(joined, self.colored) } else { '●' };
        self.write(centre, &middle.to_string(), ink);
    }
}
