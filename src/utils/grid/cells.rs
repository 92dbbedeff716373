//! A rectangle of values in one flat array.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::utils::{Neighbors, Point};

/// A rectangle of values, stored row by row. Indexing outside it panics; [`Grid::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells hold what `value` gives for them, asked in reading order.
    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        cells.extend(reading_order(width, height).map(value));
        Self { width, height, cells }
    }

    /// A grid with `value` in every cell.
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The value at `point`, or `None` outside the grid.
    #[must_use]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.position(point).map(|index| &self.cells[index])
    }

    /// The value at `point` to change, or `None` outside the grid.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.position(point).map(|index| &mut self.cells[index])
    }

    /// Every cell's position, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        reading_order(self.width, self.height)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// Whether `point` is on the grid.
    #[must_use]
    pub fn contains(&self, point: Point) -> bool {
        self.position(point).is_some()
    }

    /// The first cell in reading order that holds `value`.
    #[must_use]
    pub fn find(&self, value: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        let index = self.cells.iter().position(|cell| cell == value)?;
        Some(Point::new((index % self.width) as i64, (index / self.width) as i64))
    }

    /// A grid of the same size, with what `convert` gives for each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// The straight steps from `point` to a cell whose value passes `test`.
    #[inline]
    pub fn neighbors(&self, point: Point, mut test: impl FnMut(&T) -> bool) -> Neighbors {
        let (width, height) = (self.width, self.height);
        let inner = (point - Point::new(1, 1))
            .index_within(width.saturating_sub(2), height.saturating_sub(2));
        if inner.is_some() {
            // Away from the edge, one slice holds all four.
            let block =
                &self.cells[(point.y as usize - 1) * width + point.x as usize..][..=2 * width];
            let place = |Point { x, y }| ((y + 1) * width as i64 + x) as usize;
            return Neighbors::straight(|step| test(&block[place(step.offset())]));
        }
        Neighbors::straight(|step| self.get(point + step).is_some_and(&mut test))
    }

    #[inline]
    fn position(&self, point: Point) -> Option<usize> {
        point.index_within(self.width, self.height)
    }
}

/// One row a line, with nothing between the cells. A width, as in `{:3}`, is each cell's. Bytes
/// print as numbers, so map them to `char` first.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            f.write_str(if y > 0 { "\n" } else { "" })?;
            row.iter().try_for_each(|cell| cell.fmt(f))?;
        }
        Ok(())
    }
}

fn reading_order(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        self.get(point).expect("the point is on the grid")
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        self.get_mut(point).expect("the point is on the grid")
    }
}
