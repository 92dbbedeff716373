//! A picture as plain data. It is the only interface between the puzzles and the renderers.

use itertools::Itertools;
use twisty_grids::flow::Shape;
use twisty_grids::utils::{Direction, Grid, Point};

/// The background of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    /// A cell that a search reached, from 0 for the first to 255 for the last.
    Reached(u8),
    /// A cell that costs more than floor, up to 255 for the most expensive.
    Rough(u8),
}

impl Tile {
    /// The tile of a cell that was reached at `step` of `last`.
    pub fn reached(step: usize, last: usize) -> Self {
        Self::Reached((step * 255 / last.max(1)) as u8)
    }
}

/// The colour of a line or a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Route,
    Start,
    Goal,
    /// The colour that this mark has everywhere.
    Mark(char),
    /// Red, green and blue.
    Exact([u8; 3]),
}

impl Ink {
    /// The letters of the game's colours, in the order in which its levels use them.
    pub const NAMED: &str = "RGBYOCMAPWSLTDEK";
}

/// A line through the centres of cells. Its legs may run at any angle.
#[derive(Clone, Debug)]
pub struct Line {
    pub points: Vec<Point>,
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub at: Point,
    pub label: char,
    pub ink: Ink,
}

/// What is drawn on a side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Wall,
    /// A warp: an opening in the board's outer edge.
    Gap,
}

/// Something that the legend explains.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    Tile(Tile),
    Line(Ink),
}

#[derive(Clone, Debug)]
pub struct Picture {
    /// May hold a user's text.
    pub title: String,
    pub tiles: Grid<Tile>,
    pub shape: Shape,
    pub borders: Vec<(Point, Direction, Border)>,
    /// The cells in which a horizontal line passes over a vertical one.
    pub bridges: Vec<Point>,
    /// Where lines leave the picture: a cell, and its side.
    pub exits: Vec<(Point, Direction, Ink)>,
    /// Numbers to write in cells, where there is room.
    pub numbers: Vec<(Point, u32)>,
    pub lines: Vec<Line>,
    pub dots: Vec<Dot>,
    pub legend: Vec<(Key, String)>,
}

impl Picture {
    pub fn new(title: String, tiles: Grid<Tile>) -> Self {
        Self {
            title,
            tiles,
            shape: Shape::Square,
            borders: Vec::new(),
            bridges: Vec::new(),
            exits: Vec::new(),
            numbers: Vec::new(),
            lines: Vec::new(),
            dots: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Whether anything is drawn between cells, so that they need room there.
    pub fn has_edges(&self) -> bool {
        self.shape != Shape::Square || !self.borders.is_empty() || !self.bridges.is_empty()
    }

    /// The side of `from` that faces `to`, if they are neighbours.
    pub fn side_toward(&self, from: Point, to: Point) -> Option<Direction> {
        match self.shape {
            Shape::Square => Direction::from_offset(to - from),
            hex @ Shape::Hex { .. } => {
                hex.sides().into_iter().find(|&it| hex.beyond(from, it) == to)
            }
        }
    }

    /// Each piece of line from the centre of a cell to one of its sides.
    pub fn arms(&self) -> impl Iterator<Item = (Point, Direction, Ink)> {
        let steps = self.lines.iter().flat_map(|line| {
            line.cells().tuple_windows().flat_map(|(a, b)| [(a, b, line.ink), (b, a, line.ink)])
        });
        let arm = |(from, to, ink)| Some((from, self.side_toward(from, to)?, ink));
        steps.filter_map(arm).chain(self.exits.iter().copied())
    }

    /// The ink of the line that runs across each bridge, if one does.
    pub fn overpasses(&self) -> Vec<(Point, Option<Ink>)> {
        if self.bridges.is_empty() {
            return Vec::new();
        }
        let mut across = Grid::filled(self.tiles.width(), self.tiles.height(), None);
        for (cell, _, ink) in self.arms().filter(|&(_, side, _)| side.offset().y == 0) {
            across[cell] = Some(ink);
        }
        self.bridges.iter().map(|&cell| (cell, across[cell])).collect()
    }

    /// Draws the dots and paths of these marks in these colours. Other marks keep their own.
    pub fn recolor(&mut self, colors: &[(char, [u8; 3])]) {
        let dots = self.dots.iter_mut().map(|dot| &mut dot.ink);
        let lines = self.lines.iter_mut().map(|line| &mut line.ink);
        for ink in dots.chain(lines).chain(self.exits.iter_mut().map(|(_, _, ink)| ink)) {
            if let Some(&(_, rgb)) = colors.iter().find(|&&(mark, _)| *ink == Ink::Mark(mark)) {
                *ink = Ink::Exact(rgb);
            }
        }
    }

    /// Draws a route, with its entry in the legend.
    pub fn add_route(&mut self, points: Vec<Point>, meaning: String) {
        self.lines.push(Line { points, ink: Ink::Route });
        self.legend.push((Key::Line(Ink::Route), meaning));
    }

    /// The part of this picture that is `width` by `height` cells from `corner`, or less at its
    /// edge.
    pub fn crop(self, corner: Point, width: usize, height: usize) -> Self {
        let width = width.min(self.tiles.width() - corner.x as usize);
        let height = height.min(self.tiles.height() - corner.y as usize);
        let tiles = Grid::from_fn(width, height, |point| self.tiles[corner + point]);
        Self { tiles, ..self }.moved_and_clipped(corner)
    }

    /// Moves what is drawn on the tiles so that `corner` is the top left, and cuts off what then
    /// lies outside them.
    pub fn moved_and_clipped(mut self, corner: Point) -> Self {
        let move_inside = |point: &mut Point| {
            *point -= corner;
            self.tiles.contains(*point)
        };
        self.numbers.retain_mut(|(at, _)| move_inside(at));
        self.dots.retain_mut(|dot| move_inside(&mut dot.at));
        self.bridges.retain_mut(move_inside);
        self.borders.retain_mut(|(at, ..)| move_inside(at));
        self.exits.retain_mut(|(at, ..)| move_inside(at));
        for line in std::mem::take(&mut self.lines) {
            let cells = line.cells().map(|cell| cell - corner).collect_vec();
            let pieces =
                cells.split(|&cell| !self.tiles.contains(cell)).filter(|it| !it.is_empty());
            self.lines.extend(pieces.map(|piece| Line { points: piece.to_vec(), ..line }));
        }
        self
    }
}

impl Line {
    /// The cells nearest to the line, each a straight or a diagonal step from the one before.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let legs = self.points.windows(2).flat_map(|leg| {
            let (from, Point { x, y }) = (leg[0], leg[1] - leg[0]);
            let steps = x.abs().max(y.abs());
            let rounded =
                move |span: i64, step: i64| (2 * span * step + steps).div_euclid(2 * steps);
            (1..=steps).map(move |step| from + Point::new(rounded(x, step), rounded(y, step)))
        });
        self.points.first().copied().into_iter().chain(legs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slanted_line_keeps_to_the_nearest_cells() {
        let line = Line { points: vec![Point::new(3, 0), Point::new(0, 1)], ink: Ink::Route };
        assert_eq!(line.cells().join(" "), "3,0 2,0 1,1 0,1");
    }

    #[test]
    fn only_the_named_marks_are_recolored() {
        let mut picture = Picture::new(String::new(), Grid::filled(1, 1, Tile::Floor));
        picture.lines = ['R', 'G'].map(|mark| Line { points: vec![], ink: Ink::Mark(mark) }).into();
        picture.recolor(&[('R', [1, 2, 3])]);
        let inks = picture.lines.iter().map(|line| line.ink).collect_vec();
        assert_eq!(inks, [Ink::Exact([1, 2, 3]), Ink::Mark('G')]);
    }
}
