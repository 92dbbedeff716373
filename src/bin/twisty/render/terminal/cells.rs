//! A picture with a row of text for each row of cells, and a few characters for each cell.

use twisty_grids::utils::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use twisty_grids::utils::{Grid, Neighbors, Point};

use super::glyph::Glyph;
use crate::render::palette;
use crate::render::picture::{Picture, Tile};

/// The sides that a line joins, and its thin and thick characters.
const PIPES: [([Direction; 2], [char; 2]); 8] = [
    ([West, East], ['─', '━']),
    ([North, South], ['│', '┃']),
    ([NorthWest, SouthEast], ['╲', '╲']),
    ([NorthEast, SouthWest], ['╱', '╱']),
    ([East, South], ['┌', '┏']),
    ([West, South], ['┐', '┓']),
    ([North, East], ['└', '┗']),
    ([North, West], ['┘', '┛']),
];

/// The character of a line that joins `sides`.
pub fn pipe(sides: Neighbors, colored: bool) -> char {
    let fits =
        |(ends, _): &&([Direction; 2], _)| sides.into_iter().all(|side| ends.contains(&side));
    PIPES.iter().find(fits).map_or('*', |(_, shapes)| shapes[usize::from(colored)])
}

/// What stands for a tile where there is no colour.
pub fn plain_symbol(tile: Tile) -> char {
    match tile {
        Tile::Floor => '.',
        Tile::Wall => '#',
        Tile::Reached(0..86) | Tile::Rough(0..86) => '░',
        Tile::Reached(86..171) | Tile::Rough(86..171) => '▒',
        Tile::Reached(_) | Tile::Rough(_) => '▓',
    }
}

/// How many digits the largest number has, if there are any numbers.
pub fn digits(picture: &Picture) -> Option<usize> {
    picture.numbers.iter().map(|&(_, number)| number).max().map(|it| it.to_string().len())
}

/// Draws each cell `width` characters wide.
pub fn draw(picture: &Picture, width: usize, colored: bool) -> Grid<Glyph> {
    let (tiles, middle) = (&picture.tiles, (width as i64 - 1) / 2);
    let column = |cell: Point, offset: i64| Point::new(cell.x * width as i64 + offset, cell.y);
    let mut glyphs = Grid::from_fn(tiles.width() * width, tiles.height(), |Point { x, y }| {
        let tile = tiles[Point::new(x / width as i64, y)];
        let symbol = match tile {
            Tile::Floor if x % width as i64 != middle => ' ',
            Tile::Floor if colored => '·',
            _ if colored => ' ',
            _ => plain_symbol(tile),
        };
        Glyph { symbol, ink: palette::tile(Tile::Wall), background: palette::tile(tile) }
    });

    let mut pipes = tiles.map(|_| None);
    for (cell, side, ink) in picture.arms() {
        let (sides, _) = pipes[cell].get_or_insert((Neighbors::NONE, palette::ink(ink)));
        *sides = sides.with(side);
    }
    for (cell, (sides, ink)) in pipes.points().filter_map(|cell| Some((cell, pipes[cell]?))) {
        let shape = |sides| pipe(sides, colored);
        for offset in 0..width as i64 {
            let arm = if offset < middle { West } else { East };
            let symbol = match offset {
                _ if offset == middle => shape(sides),
                _ if sides.contains(arm) => shape(Neighbors::NONE.with(arm)),
                _ => ' ',
            };
            let glyph = &mut glyphs[column(cell, offset)];
            (glyph.symbol, glyph.ink) = (symbol, ink);
        }
    }

    // A number needs a character to spare.
    if digits(picture).is_some_and(|digits| digits < width) {
        for &(cell, number) in &picture.numbers {
            let background = pipes[cell].map_or(palette::tile(tiles[cell]), |(_, ink)| ink);
            let star = if pipes[cell].is_some() && !colored { "*" } else { "" };
            let label = format!("{star}{number}");
            for (symbol, offset) in format!("{label:>width$}").chars().zip(0..) {
                glyphs[column(cell, offset)] = Glyph::on(background, symbol);
            }
        }
    }
    for dot in &picture.dots {
        let color = palette::ink(dot.ink);
        glyphs[column(dot.at, middle)] = Glyph::on(color, dot.label);
        if width >= 3 {
            let bracket =
                |symbol| Glyph { symbol, ink: color, background: palette::tile(tiles[dot.at]) };
            glyphs[column(dot.at, middle - 1)] = bracket('(');
            glyphs[column(dot.at, middle + 1)] = bracket(')');
        }
    }
    glyphs
}
