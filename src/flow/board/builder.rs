//! Builds a board from its parts, and checks that they fit together. Every reader uses this too.

use std::sync::Arc;

use super::{Board, Cell, Features, Pair, Parts, Shape};
use crate::text::rows::is_pipe;
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::error::is_unprintable;
use crate::utils::{Grid, Neighbors, Point};

/// Why a [`Builder`]'s parts make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BuildError {
    cell: Point,
    cause: String,
    pub(crate) element: Option<Element>,
}

impl BuildError {
    /// The cell at fault, or `0,0` if the fault is the whole board's.
    #[must_use]
    pub fn cell(&self) -> Point {
        self.cell
    }
}

fn refuse<T>(cell: Point, cause: impl Into<String>) -> Result<T, BuildError> {
    Err(BuildError { cell, cause: cause.into(), element: None })
}

/// Something that a board may have besides its dots.
// Elements are applied in this order, since each kind depends on the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Element {
    /// A missing cell.
    Hole(Point),
    /// A cell with two lanes.
    Bridge(Point),
    /// A wall between two cells. Between the ends of a row or column, it closes a warp.
    Wall(Point, Point),
    /// A warp that joins the ends of the row with this `y`.
    RowWarp(i64),
    /// A warp that joins the ends of the column with this `x`.
    ColumnWarp(i64),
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Builder {
    width: usize,
    height: usize,
    pub(crate) pairs: Vec<Pair>,
    elements: Vec<Element>,
    wraps: bool,
    shape: Shape,
    is_numberlink: bool,
}

impl Board {
    /// Starts on a board of empty squares.
    pub fn builder(width: usize, height: usize) -> Builder {
        Builder { width, height, ..Builder::default() }
    }

    /// A builder for this board's cells and elements, without its dots and its rule on filling.
    #[doc(hidden)]
    pub fn without_dots(&self) -> Builder {
        let cells = self.0.cells.points().filter_map(|at| match self.cell(at) {
            Cell::Hole => Some(Element::Hole(at)),
            Cell::Bridge => Some(Element::Bridge(at)),
            Cell::Empty | Cell::Dot(_) => None,
        });
        let walls = self.walls().map(|(at, side)| Element::Wall(at, self.shape().beyond(at, side)));
        let warps = self.warps().map(|(at, side)| {
            if side == East { Element::RowWarp(at.y) } else { Element::ColumnWarp(at.x) }
        });
        let elements = cells.chain(walls).chain(warps).collect();
        Builder { elements, shape: self.shape(), ..Builder::default() }
            .resized(self.width(), self.height())
    }
}

impl Builder {
    /// Adds two dots, drawn as `mark`.
    pub fn pair(mut self, mark: char, one: Point, other: Point) -> Self {
        self.pairs.push(Pair { mark, dots: [one.min(other), one.max(other)], number: None });
        self
    }

    pub(crate) fn with(mut self, element: Element) -> Self {
        self.elements.push(element);
        self
    }

    /// Takes a cell away.
    pub fn hole(self, cell: Point) -> Self {
        self.with(Element::Hole(cell))
    }

    /// Makes a cell a bridge.
    pub fn bridge(self, cell: Point) -> Self {
        self.with(Element::Bridge(cell))
    }

    /// Takes away the step between two cells. Between the ends of a row or column, it closes a warp.
    pub fn wall(self, one: Point, other: Point) -> Self {
        self.with(Element::Wall(one, other))
    }

    /// Joins the two ends of row `y`.
    pub fn warp_row(self, y: i64) -> Self {
        self.with(Element::RowWarp(y))
    }

    /// Joins the two ends of column `x`.
    pub fn warp_column(self, x: i64) -> Self {
        self.with(Element::ColumnWarp(x))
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

    /// The holes, bridges, walls and warps so far.
    #[must_use]
    #[doc(hidden)]
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Changes the size, and drops each element that then does not fit or has no effect.
    #[doc(hidden)]
    pub fn resized(mut self, width: usize, height: usize) -> Self {
        (self.width, self.height) = (width, height);
        if let Ok(mut floor) = Floor::new(&self) {
            self.elements.sort_unstable();
            self.elements.retain(|&element| floor.add(element) == Ok(true));
        }
        self
    }

    /// Removes `element`, or adds it if it is absent. Elements that then do not fit are dropped.
    ///
    /// # Errors
    /// The element does not fit, or would have no effect.
    #[doc(hidden)]
    pub fn toggled(mut self, element: Element) -> Result<Self, BuildError> {
        if self.elements.contains(&element) {
            self.elements.retain(|&other| other != element);
        } else if self.floor()?.add(element)? {
            self.elements.push(element);
        } else if let Element::Wall(cell, _) = element {
            return refuse(cell, "a wall needs a cell on each side");
        } else {
            return refuse(Point::default(), "these ends touch without a warp");
        }
        let Self { width, height, .. } = self;
        Ok(self.resized(width, height))
    }

    /// The board. A warp between cells that touch anyway adds nothing.
    ///
    /// # Errors
    /// The size or the number of pairs is out of range, a mark is used twice or cannot be printed,
    /// two things share a cell, something is off the board, or hexes have bridges or warps.
    pub fn build(mut self) -> Result<Board, BuildError> {
        let mut floor = self.floor()?;
        let Self { mut pairs, shape, is_numberlink, .. } = self;
        if !(1..=Board::MAX_PAIRS).contains(&pairs.len()) {
            let cause = format!("a board has from 1 to {} pairs of dots", Board::MAX_PAIRS);
            return refuse(Point::default(), cause);
        }
        pairs.sort_by_key(|pair| pair.dots[0]);
        for (index, &Pair { mark, dots, .. }) in pairs.iter().enumerate() {
            let is_reserved = matches!(mark, '.' | '#') || mark == '+' && floor.has.bridges;
            if is_reserved || mark.is_whitespace() || is_unprintable(mark) || is_pipe(mark) {
                return refuse(dots[0], format!("{mark:?} cannot be the mark of a dot"));
            } else if pairs[..index].iter().any(|earlier| earlier.mark == mark) {
                return refuse(dots[0], format!("two pairs have the mark {mark}"));
            }
            dots.into_iter().try_for_each(|dot| floor.put(dot, Cell::Dot(index as u8)))?;
        }
        let Floor { cells, open, has, .. } = floor;
        Ok(Board(Arc::new(Parts { cells, pairs, open, shape, must_fill: !is_numberlink, has })))
    }

    fn floor(&mut self) -> Result<Floor, BuildError> {
        let mut floor = Floor::new(self)?;
        self.elements.sort_unstable();
        for &element in &self.elements {
            floor.add(element).map_err(|error| BuildError { element: Some(element), ..error })?;
        }
        if self.wraps {
            let rows = (0..self.height as i64).map(Element::RowWarp);
            for warp in rows.chain((0..self.width as i64).map(Element::ColumnWarp)) {
                // Among squares, only a line that ends in a hole fails, and it needs no warp.
                floor
                    .add(warp)
                    .or_else(|error| (self.shape == Shape::Square).then_some(false).ok_or(error))?;
            }
        }
        Ok(floor)
    }
}

/// A board's cells and the steps between them, as elements are added.
struct Floor {
    cells: Grid<Cell>,
    open: Grid<Neighbors>,
    shape: Shape,
    has: Features,
    /// The ends of each row or column whose warp a wall has closed.
    closed_warps: Vec<(Point, Point)>,
}

impl Floor {
    fn new(&Builder { width, height, shape, .. }: &Builder) -> Result<Self, BuildError> {
        if ![width, height].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
            let cause = format!("a board has from 1 to {} cells a side", Board::MAX_SIDE);
            return refuse(Point::default(), cause);
        }
        let cells = Grid::filled(width, height, Cell::Empty);
        let mut open = Grid::filled(width, height, shape.sides());
        let (right, bottom) = (width as i64 - 1, height as i64 - 1);
        let rows = (0..=right).flat_map(|x| [(x, 0, North), (x, bottom, South)]);
        let columns = (0..=bottom).flat_map(|y| [(0, y, West), (right, y, East)]);
        rows.chain(columns).for_each(|(x, y, outward)| {
            let at = Point::new(x, y);
            open[at] = if shape == Shape::Square {
                open[at].without(outward)
            } else {
                open[at]
                    .into_iter()
                    .filter(|&side| cells.contains(shape.beyond(at, side)))
                    .collect()
            };
        });
        Ok(Self { cells, open, shape, has: Features::default(), closed_warps: Vec::new() })
    }

    /// Adds `element`, and says whether that changed anything.
    fn add(&mut self, element: Element) -> Result<bool, BuildError> {
        let corner = Point::new(self.cells.width() as i64 - 1, self.cells.height() as i64 - 1);
        match element {
            Element::Hole(at) => {
                self.put(at, Cell::Hole)?;
                self.open[at].into_iter().for_each(|side| self.close(at, side));
            }
            Element::Bridge(at) if self.shape != Shape::Square => {
                return refuse(at, "a board of hexes has no bridges");
            }
            Element::Bridge(at) => {
                self.put(at, Cell::Bridge)?;
                self.has.bridges = true;
            }
            Element::Wall(one, other) => return self.add_wall(one, other, corner),
            Element::RowWarp(y) => {
                return self.add_warp(Point::new(0, y), Point::new(corner.x, y), East);
            }
            Element::ColumnWarp(x) => {
                return self.add_warp(Point::new(x, 0), Point::new(x, corner.y), South);
            }
        }
        Ok(true)
    }

    fn put(&mut self, at: Point, cell: Cell) -> Result<(), BuildError> {
        match self.cells.get_mut(at).map(|place| std::mem::replace(place, cell)) {
            Some(Cell::Empty) => Ok(()),
            Some(old) => {
                self.cells[at] = old;
                refuse(at, format!("two things stand at {at}"))
            }
            None => refuse(at, format!("{at} is off the board")),
        }
    }

    fn close(&mut self, at: Point, side: Direction) {
        self.open[at] = self.open[at].without(side);
        if let Some(other) = self.open.get_mut(self.shape.beyond(at, side)) {
            *other = other.without(side.opposite());
        }
    }

    fn add_wall(&mut self, one: Point, other: Point, corner: Point) -> Result<bool, BuildError> {
        if let Some(at) = [one, other].into_iter().find(|&at| !self.cells.contains(at)) {
            return refuse(
                at,
                format!("a wall needs a cell on each side, and {at} is off the board"),
            );
        }
        let mut sides = self.shape.sides().into_iter();
        if let Some(side) = sides.find(|&side| self.shape.beyond(one, side) == other) {
            let was_open = self.open[one].contains(side);
            self.close(one, side);
            self.has.walls |= was_open;
            return Ok(was_open);
        }
        let (first, last) = (one.min(other), one.max(other));
        let lengths = [Point::new(corner.x, 0), Point::new(0, corner.y)];
        if self.shape != Shape::Square || !lengths.contains(&(last - first)) {
            let cause = format!("a wall needs two cells that touch, and {one} and {other} do not");
            return refuse(one, cause);
        }
        self.closed_warps.push((first, last));
        Ok(true)
    }

    fn add_warp(&mut self, first: Point, last: Point, side: Direction) -> Result<bool, BuildError> {
        if self.shape != Shape::Square {
            return refuse(Point::default(), "a board of hexes has no warps");
        } else if [first, last]
            .iter()
            .any(|&end| self.cells.get(end).is_none_or(|&it| it == Cell::Hole))
        {
            return refuse(last, "a warp needs a cell at both ends of its row or column");
        }
        let touch_anyway = first == last || first + side == last && self.open[first].contains(side);
        if touch_anyway || self.closed_warps.contains(&(first, last)) {
            return Ok(false);
        }
        self.open[last] = self.open[last].with(side);
        self.open[first] = self.open[first].with(side.opposite());
        self.has.warps = true;
        Ok(true)
    }
}
