//! A board: its cells, its pairs of dots, and which cells touch. Every rule about steps is here.

pub mod builder;
pub mod graph;
pub mod judge;
pub mod links;
pub mod pipes;
pub mod position;
pub mod print;

use std::sync::Arc;

use itertools::Itertools;

use crate::utils::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::utils::{Grid, Neighbors, Point};

/// What a cell of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A path may run through it.
    Empty,
    /// There is no cell here.
    Hole,
    /// An end of a path. The number is its pair's place in [`Board::pairs`].
    Dot(u8),
    /// Two straight lanes, across and down, that do not meet.
    Bridge,
}

impl Cell {
    fn degree(self) -> usize {
        match self {
            Self::Hole => 0,
            Self::Dot(_) => 1,
            Self::Empty => 2,
            Self::Bridge => 4,
        }
    }
}

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Squares, with four neighbours.
    #[default]
    Square,
    /// Flat-topped hexagons in columns, with six neighbours: all but east and west.
    Hex {
        /// Whether columns 1, 3 and so on stand half a cell higher than the others, or lower.
        odd_columns_higher: bool,
    },
}

impl Shape {
    /// The directions in which a cell has sides.
    #[must_use]
    pub const fn sides(self) -> Neighbors {
        let upright = Neighbors::NONE.with(North).with(South);
        match self {
            Self::Square => upright.with(West).with(East),
            Self::Hex { .. } => {
                upright.with(NorthWest).with(NorthEast).with(SouthWest).with(SouthEast)
            }
        }
    }

    /// Whether column `x` stands half a cell above its neighbours.
    #[must_use]
    #[doc(hidden)]
    pub const fn is_higher(self, x: i64) -> bool {
        match self {
            Self::Square => false,
            Self::Hex { odd_columns_higher } => odd_columns_higher == (x & 1 == 1),
        }
    }

    /// The place beyond one of a cell's [`sides`](Shape::sides), on an endless board.
    #[must_use]
    #[inline]
    pub fn beyond(self, point: Point, side: Direction) -> Point {
        let Point { x, y } = side.offset();
        let stays_in_row =
            self != Self::Square && side.is_diagonal() && (y > 0) == self.is_higher(point.x);
        point + Point::new(x, if stays_in_row { 0 } else { y })
    }
}

/// Two dots that a path must join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub(crate) mark: char,
    pub(crate) dots: [Point; 2],
    /// The number that the file used for this colour, if it did.
    pub(crate) number: Option<u64>,
}

impl Pair {
    /// The character that the dots are drawn with.
    #[must_use]
    pub fn mark(&self) -> char {
        self.mark
    }

    /// Where the dots stand, in reading order.
    #[must_use]
    pub fn dots(&self) -> [Point; 2] {
        self.dots
    }
}

/// No pair of a board has this mark.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has no colour {mark:?}; expected one of: {known}")]
pub struct UnknownColor {
    mark: char,
    known: String,
}

/// A Flow Free board. Clones share their cells.
///
/// It parses from, and prints as, one row a line: `.` is empty, `#` is a hole, and a letter or
/// digit is a dot. [`read_pack`](super::read_pack) lists the other layouts that parse, and
/// [`Board::builder`] makes one without text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub(crate) Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub cells: Grid<Cell>,
    pub pairs: Vec<Pair>,
    /// For each cell, the sides that lead to another. One that faces off the board is a warp.
    pub open: Grid<Neighbors>,
    pub shape: Shape,
    pub must_fill: bool,
    pub has: Features,
}

/// Which features a board has anywhere on it, so that a plain board can skip their checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    pub walls: bool,
    pub warps: bool,
    pub bridges: bool,
}

impl Board {
    /// The most cells along either side.
    pub const MAX_SIDE: usize = 100;
    /// The most pairs of dots.
    pub const MAX_PAIRS: usize = 250;

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.0.cells.width()
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.0.cells.height()
    }

    /// What is at `point`. Off the board, that is a hole.
    #[must_use]
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.0.cells.get(point).copied().unwrap_or(Cell::Hole)
    }

    /// The pairs, in the reading order of their first dots.
    #[must_use]
    pub fn pairs(&self) -> &[Pair] {
        &self.0.pairs
    }

    /// The index in [`Board::pairs`] of the pair that is drawn as `mark`.
    ///
    /// # Errors
    /// There is no such pair.
    #[doc(hidden)]
    pub fn pair_index(&self, mark: char) -> Result<usize, UnknownColor> {
        let marks = || self.pairs().iter().map(Pair::mark);
        let unknown = || UnknownColor { mark, known: marks().join(" ") };
        marks().position(|known| known == mark).ok_or_else(unknown)
    }

    /// The shape of the cells.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Whether every cell must be on a path. Under Numberlink's rules, cells may stay empty.
    #[must_use]
    pub fn must_fill(&self) -> bool {
        self.0.must_fill
    }

    /// The cell that one step through `side` leads to, which through a warp is at the far end of
    /// the row or column. `None` at a wall, a hole or the rim.
    #[must_use]
    #[inline(always)]
    pub fn step(&self, point: Point, side: Direction) -> Option<Point> {
        self.open_sides(point).contains(side).then(|| self.through(point, side))
    }

    /// Each wall, as a cell and its side. The other cell comes later in the order of directions.
    pub fn walls(&self) -> impl Iterator<Item = (Point, Direction)> {
        self.forward_sides().filter(|&(point, side)| {
            self.cell(self.shape().beyond(point, side)) != Cell::Hole
                && self.step(point, side).is_none()
        })
    }

    /// Each warp, as the last cell of its row with `East`, or of its column with `South`.
    pub fn warps(&self) -> impl Iterator<Item = (Point, Direction)> {
        self.forward_sides().filter(|&(point, side)| self.is_warp(point, side))
    }

    /// The same board under Numberlink's rules.
    pub(crate) fn as_numberlink(&self) -> Self {
        Self(Arc::new(Parts { must_fill: false, ..Parts::clone(&self.0) }))
    }

    fn forward_sides(&self) -> impl Iterator<Item = (Point, Direction)> {
        let forward = self.shape().sides().into_iter().filter(|&side| side >= East);
        self.points().flat_map(move |point| forward.clone().map(move |side| (point, side)))
    }

    /// The mark of the pair with this index.
    pub(crate) fn mark(&self, pair: usize) -> char {
        self.pairs()[pair].mark
    }

    /// The index of the pair that has a dot at `point`.
    pub(crate) fn pair_at(&self, point: Point) -> Option<usize> {
        if let Cell::Dot(pair) = self.cell(point) { Some(pair.into()) } else { None }
    }

    pub(crate) fn is_dot(&self, point: Point) -> bool {
        matches!(self.cell(point), Cell::Dot(_))
    }

    pub(crate) fn is_warp(&self, point: Point, side: Direction) -> bool {
        self.step(point, side).is_some_and(|next| next != self.shape().beyond(point, side))
    }

    #[inline]
    pub(crate) fn open_sides(&self, point: Point) -> Neighbors {
        self.0.open.get(point).copied().unwrap_or_default()
    }

    /// [`Board::step`], for a side that is known to be open.
    #[inline(always)]
    pub(crate) fn through(&self, point: Point, side: Direction) -> Point {
        let next = self.shape().beyond(point, side);
        if !self.0.has.warps {
            return next;
        }
        Point::new(next.x.rem_euclid(self.width() as i64), next.y.rem_euclid(self.height() as i64))
    }

    /// Whether the board can be drawn flat with no two steps crossing.
    pub(crate) fn is_planar(&self) -> bool {
        !self.0.has.warps && !self.0.has.bridges
    }

    /// Whether it is a flat board of squares that must be filled, with or without holes and walls.
    pub(crate) fn is_classic(&self) -> bool {
        self.is_planar() && self.shape() == Shape::Square && self.must_fill()
    }

    /// Whether it is a classic board with no walls, on which geometry alone says which cells touch.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_classic() && !self.0.has.walls
    }

    /// Every cell except the holes, in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.0.cells.points().filter(|&point| self.0.cells[point] != Cell::Hole)
    }

    /// A grid of the board's size.
    pub(crate) fn grid<T: Clone>(&self, value: T) -> Grid<T> {
        Grid::filled(self.width(), self.height(), value)
    }

    /// The sides by which a path could leave `point`: the open ones, except those between dots of
    /// two colours.
    pub(crate) fn moves(&self, point: Point) -> Neighbors {
        let open = self.open_sides(point);
        let Cell::Dot(own) = self.cell(point) else { return open };
        let is_foreign =
            |side| matches!(self.cell(self.through(point, side)), Cell::Dot(other) if other != own);
        open.into_iter().filter(|&side| !is_foreign(side)).collect()
    }

    /// The sides of the lane that `side` of a cell is in. Only a bridge has more than one lane.
    #[inline]
    pub(crate) fn lane(&self, point: Point, side: Direction) -> Neighbors {
        if self.0.has.bridges && self.cell(point) == Cell::Bridge {
            return Neighbors::NONE.with(side).with(side.opposite());
        }
        self.shape().sides()
    }

    /// Identifies a lane of a cell: `South` for the one down a bridge, and `East` for any other.
    #[inline]
    pub(crate) fn lane_name(&self, point: Point, side: Direction) -> Direction {
        if self.lane(point, side).contains(East) || self.shape() != Shape::Square {
            East
        } else {
            South
        }
    }

    /// How many links a cell has when it is filled.
    #[inline]
    pub(crate) fn degree(&self, point: Point) -> usize {
        self.cell(point).degree()
    }

    /// The sum of the cells' degrees.
    pub(crate) fn ends_when_full(&self) -> usize {
        let in_row = |row: &[Cell]| row.iter().map(|cell| cell.degree()).sum::<usize>();
        self.0.cells.rows().map(in_row).sum()
    }

    /// The first cell that must be filled, but has too few ways out for that.
    pub(crate) fn dead_end(&self) -> Option<Point> {
        let is_needed = |point| self.must_fill() || self.degree(point) == 1;
        self.points()
            .find(|&point| is_needed(point) && self.moves(point).len() < self.degree(point))
    }
}

/// The marks for colours that have none of their own. There are over [`Board::MAX_PAIRS`].
pub(crate) fn spare_marks() -> impl Iterator<Item = char> {
    let ranges = ['A'..='Z', 'a'..='z', '1'..='9', 'À'..='ž'];
    ranges.into_iter().flatten().filter(|mark| mark.is_alphanumeric() && *mark != 'ŉ')
}
