//! A board: its cells and its pairs of dots.

use std::fmt::{self, Write};

use crate::utils::{Direction, Grid, Neighbors, Point};

/// What a cell of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// A path must fill it.
    Empty,
    /// There is no cell here.
    Hole,
    /// An end of a path. The number is its pair's place in [`Board::pairs`].
    Dot(usize),
}

/// Two dots that a path must join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub(super) mark: char,
    pub(super) dots: [Point; 2],
    /// The number that the file used for this colour, if it did.
    pub(super) number: Option<u64>,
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

/// A Flow Free board.
///
/// It parses from, and prints as, one row a line: `.` is empty, `#` is a hole, and a letter or
/// digit is a dot. [`read_pack`](super::read_pack) lists the other layouts that parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    cells: Grid<Cell>,
    pairs: Vec<Pair>,
}

impl Board {
    /// The most cells along either side.
    pub const MAX_SIDE: usize = 100;
    /// The most pairs of dots.
    pub const MAX_PAIRS: usize = 250;

    /// A board with the cells that `exists` accepts. Every dot stands on one, and no two together.
    pub(super) fn new(
        width: usize,
        height: usize,
        pairs: Vec<Pair>,
        exists: impl Fn(Point) -> bool,
    ) -> Self {
        let blank = |point| if exists(point) { Cell::Empty } else { Cell::Hole };
        let mut cells = Grid::from_fn(width, height, blank);
        for (index, pair) in pairs.iter().enumerate() {
            pair.dots.iter().for_each(|&dot| cells[dot] = Cell::Dot(index));
        }
        Self { cells, pairs }
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.cells.width()
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.cells.height()
    }

    /// What is at `point`. Off the board, that is a hole.
    #[must_use]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells.get(point).copied().unwrap_or(Cell::Hole)
    }

    /// The pairs, in the reading order of their first dots.
    #[must_use]
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// Every cell that a solution fills, in reading order.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.cells.points().filter(|&point| self.cells[point] != Cell::Hole)
    }

    /// A grid of the board's size.
    pub(super) fn grid<T: Clone>(&self, value: T) -> Grid<T> {
        Grid::filled(self.width(), self.height(), value)
    }

    /// The directions in which a path could leave `point`.
    pub(super) fn moves(&self, point: Point) -> Neighbors {
        Neighbors::straight(|step| self.can_link(point, step))
    }

    pub(super) fn can_link(&self, point: Point, step: Direction) -> bool {
        match (self.cell(point), self.cell(point + step)) {
            (Cell::Hole, _) | (_, Cell::Hole) => false,
            (Cell::Dot(one), Cell::Dot(other)) => one == other,
            _ => true,
        }
    }

    /// How many links a solution gives the cell at `point`.
    pub(super) fn degree(&self, point: Point) -> usize {
        match self.cell(point) {
            Cell::Hole => 0,
            Cell::Dot(_) => 1,
            Cell::Empty => 2,
        }
    }

    /// The first cell with fewer ways out than a solution gives it links.
    pub(super) fn dead_end(&self) -> Option<Point> {
        self.points().find(|&point| self.moves(point).len() < self.degree(point))
    }

    /// Writes the rows, with `empty` choosing the character of each cell that is no dot or hole.
    pub(super) fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        empty: impl Fn(Point) -> char,
    ) -> fmt::Result {
        for point in self.cells.points() {
            if point.x == 0 && point.y > 0 {
                f.write_char('\n')?;
            }
            f.write_char(match self.cells[point] {
                Cell::Empty => empty(point),
                Cell::Hole => '#',
                Cell::Dot(pair) => self.pairs[pair].mark,
            })?;
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(f, |_| '.')
    }
}

/// The marks for colours that have none of their own. There are over [`Board::MAX_PAIRS`].
pub(super) fn spare_marks() -> impl Iterator<Item = char> {
    let ranges = ['A'..='Z', 'a'..='z', '1'..='9', 'À'..='ž'];
    ranges.into_iter().flatten().filter(|mark| mark.is_alphanumeric() && *mark != 'ŉ')
}
