//! A map of open cells and walls.

use std::fmt;
use std::sync::Arc;

use super::error::RouteError;
use super::grid::bits::Bits;
use super::grid::layout::{Cell, Layout};
use crate::utils::Point;

/// A rectangle of open cells and walls, stored as one bit per cell. Clones share their cells.
///
/// It parses from plain `.`/`#` rows, a Moving AI `.map` file, or any other text that a
/// [`Chart`](super::Chart) reads.
#[derive(Clone)]
pub struct Map {
    pub(super) open: Arc<Bits>,
}

impl Map {
    /// The most cells that a map may have: 8192×8192, in any shape.
    pub const MAX_CELLS: usize = 1 << 26;

    /// A map whose open cells are those that `is_open` accepts, called in reading order. `None` if
    /// it would have no cells, or more than [`Map::MAX_CELLS`].
    pub fn from_fn(
        width: usize,
        height: usize,
        is_open: impl FnMut(Point) -> bool,
    ) -> Option<Self> {
        Some(Self { open: Arc::new(Bits::from_fn(Self::layout_for(width, height)?, is_open)) })
    }

    pub(super) fn layout_for(width: usize, height: usize) -> Option<Layout> {
        (1..=Self::MAX_CELLS)
            .contains(&width.checked_mul(height)?)
            .then(|| Layout::new(width, height))
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.layout().width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.layout().height
    }

    /// Whether `point` is on the map, open or not.
    #[must_use]
    pub fn contains(&self, point: Point) -> bool {
        self.layout().contains(point)
    }

    /// Whether `point` is on the map and not a wall.
    #[must_use]
    pub fn is_open(&self, point: Point) -> bool {
        self.contains(point) && self.open.get(self.layout().cell(point))
    }

    /// The map for a unit of `size`×`size` cells. A cell is open if the unit fits with its top left
    /// on that cell. A size of 0 counts as 1.
    #[must_use]
    pub fn for_size(&self, size: usize) -> Self {
        let (layout, mut fits) = (self.layout(), Arc::clone(&self.open));
        for offset in doubling_offsets(layout, size) {
            let ahead = |first: Cell| fits.starting_at((first + offset).min(layout.len()));
            fits = Arc::new(fits.subset(|first| fits.starting_at(first) & ahead(first)));
        }
        Self { open: fits }
    }

    /// The index of `point`, if a route can start or end there.
    pub(super) fn open_cell(&self, point: Point) -> Result<Cell, RouteError> {
        let cell = self.layout().find(point).ok_or(RouteError::OffMap(point))?;
        if self.open.get(cell) { Ok(cell) } else { Err(RouteError::Wall(point)) }
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.open.layout
    }
}

/// If every cell is combined with the one at each of these offsets in turn, it ends up combined
/// with the whole square of side `size` below and to the right of it. Each offset at most doubles
/// the width or the height that is covered, so there are about `2 log size` of them.
pub(super) fn doubling_offsets(layout: &Layout, size: usize) -> impl Iterator<Item = usize> {
    // No unit fits that is larger than the map, so all larger sizes give the same result.
    let size = size.min(layout.width.min(layout.height) + 1);
    let covered = (0..).map(|power| 1 << power).take_while(move |&covered| covered < size);
    let shifts = covered.map(move |covered: usize| covered.min(size - covered));
    shifts.flat_map(|shift| [shift, shift * layout.stride])
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({}×{})", self.width(), self.height())
    }
}

/// The start and the goal of a route to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The length with eight moves, where a scenario file gives one.
    pub expected: Option<f64>,
}

impl Query {
    /// A query with no expected length.
    #[must_use]
    pub const fn new(from: Point, to: Point) -> Self {
        Self { from, to, expected: None }
    }

    /// Whether its scenario gives a length of 0 between different cells. That means "no route" in
    /// some scenarios and "not given" in others, so any result is accepted.
    #[must_use]
    #[doc(hidden)]
    pub fn is_open_ended(&self) -> bool {
        self.expected == Some(0.0) && self.from != self.to
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}
