//! Making a board without text. Every reader ends here too.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, Cell, Features, Pair, Parts, Shape};
use crate::utils::Direction::{self, East, South};
use crate::utils::text::is_unprintable;
use crate::utils::{Grid, Neighbors, Point};

/// Why a [`Builder`]'s parts make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BuildError {
    cell: Point,
    cause: String,
}

impl BuildError {
    /// The cell at fault, or `0,0` if the fault is the whole board's.
    #[must_use]
    pub fn cell(&self) -> Point {
        self.cell
    }
}

fn refuse<T>(cell: Point, cause: impl Into<String>) -> Result<T, BuildError> {
    Err(BuildError { cell, cause: cause.into() })
}

/// The parts of a [`Board`], in any order.
///
/// ```
/// use twisty_grids::flow::Board;
/// use twisty_grids::utils::Point;
///
/// let [left, right] = [Point::new(0, 0), Point::new(1, 0)];
/// let board = Board::builder(2, 2).pair('R', left, right).wall(left, right).build()?;
/// assert_eq!(board.walls().count(), 1);
/// # Ok::<(), twisty_grids::flow::BuildError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    width: usize,
    height: usize,
    pub(super) pairs: Vec<Pair>,
    cells: Vec<(Point, Cell)>,
    walls: Vec<[Point; 2]>,
    /// The last cell of a row or column, and the side that faces outward.
    warps: Vec<(Point, Direction)>,
    wraps: bool,
    shape: Shape,
    is_numberlink: bool,
}

impl Board {
    /// Starts on a board of empty squares.
    pub fn builder(width: usize, height: usize) -> Builder {
        Builder { width, height, ..Builder::default() }
    }
}

impl Builder {
    /// Adds two dots, drawn as `mark`.
    pub fn pair(mut self, mark: char, one: Point, other: Point) -> Self {
        self.pairs.push(Pair { mark, dots: [one.min(other), one.max(other)], number: None });
        self
    }

    /// Takes a cell away.
    pub fn hole(mut self, cell: Point) -> Self {
        self.cells.push((cell, Cell::Hole));
        self
    }

    /// Makes a cell a bridge.
    pub fn bridge(mut self, cell: Point) -> Self {
        self.cells.push((cell, Cell::Bridge));
        self
    }

    /// Takes away the step between two cells. Between the ends of a row or column, it closes a warp.
    pub fn wall(mut self, one: Point, other: Point) -> Self {
        self.walls.push([one, other]);
        self
    }

    /// Joins the two ends of row `y`.
    pub fn warp_row(mut self, y: i64) -> Self {
        self.warps.push((Point::new((self.width as i64).wrapping_sub(1), y), East));
        self
    }

    /// Joins the two ends of column `x`.
    pub fn warp_column(mut self, x: i64) -> Self {
        self.warps.push((Point::new(x, (self.height as i64).wrapping_sub(1)), South));
        self
    }

    /// Opens the warp of every row and column that has a cell at both ends.
    pub fn wrap(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Gives the cells a shape.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Lets cells stay empty.
    pub fn numberlink(self) -> Self {
        Self { is_numberlink: true, ..self }
    }

    /// The board. A warp between cells that touch anyway adds nothing.
    ///
    /// # Errors
    /// The size or the number of pairs is out of range, a mark is used twice or cannot be printed,
    /// two things share a cell, something is off the board, or hexes have bridges or warps.
    pub fn build(mut self) -> Result<Board, BuildError> {
        let origin = Point::default();
        if ![self.width, self.height].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
            return refuse(
                origin,
                format!("a board has from 1 to {} cells a side", Board::MAX_SIDE),
            );
        } else if !(1..=Board::MAX_PAIRS).contains(&self.pairs.len()) {
            return refuse(
                origin,
                format!("a board has from 1 to {} pairs of dots", Board::MAX_PAIRS),
            );
        }
        self.pairs.sort_by_key(|pair| pair.dots[0]);
        let cells = self.cells()?;
        let has_bridges = self.has_bridges();
        if self.shape != Shape::Square && (has_bridges || self.wraps || !self.warps.is_empty()) {
            return refuse(origin, "a board of hexes can have neither bridges nor warps");
        }

        let exists = |point| cells.get(point).is_some_and(|&cell| cell != Cell::Hole);
        let mut open = Grid::from_fn(self.width, self.height, |point| match self.shape {
            _ if !exists(point) => Neighbors::NONE,
            Shape::Square => cells.neighbors(point, |&cell| cell != Cell::Hole),
            hex @ Shape::Hex { .. } => {
                hex.sides().into_iter().filter(|&side| exists(hex.beyond(point, side))).collect()
            }
        });
        let unwalled = (!self.walls.is_empty()).then(|| open.clone());
        let closed_warps = self.put_up_walls(&mut open, exists)?;
        let has_walls = unwalled.is_some_and(|unwalled| unwalled != open);
        let has_warps = self.open_warps(&mut open, &closed_warps, exists)?;
        let Self { pairs, shape, is_numberlink, .. } = self;
        let has = Features { walls: has_walls, warps: has_warps, bridges: has_bridges };
        let must_fill = !is_numberlink;
        Ok(Board(Arc::new(Parts { cells, pairs, open, shape, must_fill, has })))
    }

    fn has_bridges(&self) -> bool {
        self.cells.iter().any(|&(_, cell)| cell == Cell::Bridge)
    }

    fn cells(&self) -> Result<Grid<Cell>, BuildError> {
        let taken = if self.has_bridges() { ".#+" } else { ".#" };
        for (index, Pair { mark, dots, .. }) in self.pairs.iter().enumerate() {
            if taken.contains(*mark)
                || mark.is_whitespace()
                || is_unprintable(*mark)
                || ('─'..='╿').contains(mark)
            {
                return refuse(dots[0], format!("{mark:?} cannot be the mark of a dot"));
            } else if self.pairs[..index].iter().any(|earlier| earlier.mark == *mark) {
                return refuse(dots[0], format!("two pairs have the mark {mark}"));
            }
        }
        let mut cells = Grid::filled(self.width, self.height, Cell::Empty);
        let dots = self
            .pairs
            .iter()
            .enumerate()
            .flat_map(|(index, pair)| pair.dots.map(|dot| (dot, Cell::Dot(index))));
        for (point, cell) in self.cells.iter().copied().chain(dots) {
            match cells.get_mut(point) {
                None => return refuse(point, format!("{point} is off the board")),
                Some(place) if *place == Cell::Empty => *place = cell,
                Some(_) => return refuse(point, format!("two things stand at {point}")),
            }
        }
        Ok(cells)
    }

    /// Returns the warps that walls close.
    fn put_up_walls(
        &self,
        open: &mut Grid<Neighbors>,
        exists: impl Fn(Point) -> bool,
    ) -> Result<Vec<(Point, Direction)>, BuildError> {
        let mut closed_warps = Vec::new();
        for &[one, other] in &self.walls {
            if let Some(point) = [one, other].into_iter().find(|&point| !open.contains(point)) {
                return refuse(point, format!("{point} is off the board"));
            }
            let (first, last) = (one.min(other), one.max(other));
            let mut sides = self.shape.sides().into_iter();
            if let Some(side) = sides.find(|&side| self.shape.beyond(one, side) == other) {
                if exists(one) {
                    open[one] = open[one].without(side);
                    open[other] = open[other].without(side.opposite());
                }
            } else if let Some(side) =
                [East, South].into_iter().find(|&side| self.far_end(last, side) == Some(first))
            {
                closed_warps.push((last, side));
            } else {
                return refuse(
                    one,
                    format!("a wall needs two cells that touch, and {one} and {other} do not"),
                );
            }
        }
        Ok(closed_warps)
    }

    /// The first cell of the row or column whose last is `point`, if that is its last.
    fn far_end(&self, point: Point, side: Direction) -> Option<Point> {
        let (at, length, first) = match side {
            East => (point.x, self.width, Point::new(0, point.y)),
            _ => (point.y, self.height, Point::new(point.x, 0)),
        };
        (self.shape == Shape::Square && at == length as i64 - 1).then_some(first)
    }

    /// Says whether any warp is open.
    fn open_warps(
        &self,
        open: &mut Grid<Neighbors>,
        closed: &[(Point, Direction)],
        exists: impl Fn(Point) -> bool,
    ) -> Result<bool, BuildError> {
        let ends = |&(last, side): &(Point, Direction)| {
            Some((
                self.far_end(last, side).filter(|&first| exists(first) && exists(last))?,
                last,
                side,
            ))
        };
        if let Some(&(point, _)) = self.warps.iter().find(|warp| ends(warp).is_none()) {
            return refuse(point, "a warp needs a cell at both ends of its row or column");
        }
        let mut warps = self.warps.clone();
        if self.wraps {
            warps.extend(open.points().cartesian_product([East, South]));
        }
        let mut has_warps = false;
        for (first, last, side) in
            warps.iter().filter(|warp| !closed.contains(warp)).filter_map(ends)
        {
            let touch_anyway = first == last || first + side == last && open[first].contains(side);
            if !touch_anyway {
                open[last] = open[last].with(side);
                open[first] = open[first].with(side.opposite());
                has_warps = true;
            }
        }
        Ok(has_warps)
    }
}

impl Board {
    /// A plain board with the cells that `exists` accepts, from parts that are known to fit.
    pub(super) fn new(
        width: usize,
        height: usize,
        pairs: Vec<Pair>,
        exists: impl Fn(Point) -> bool,
    ) -> Self {
        let holes = Grid::filled(width, height, ()).points().filter(|&point| !exists(point));
        let cells = holes.map(|point| (point, Cell::Hole)).collect();
        let builder = Builder { pairs, cells, ..Self::builder(width, height) };
        builder.build().expect("the caller has checked the parts")
    }
}
