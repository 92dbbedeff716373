//! A rectangle of values in one flat array.

use std::ops::{Index, IndexMut};

use crate::utils::Point;

/// A rectangle of values, stored row by row. Indexing outside it panics; [`Grid::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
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

    fn position(&self, point: Point) -> Option<usize> {
        let inside = (point.x as u64) < self.width as u64 && (point.y as u64) < self.height as u64;
        inside.then(|| point.y as usize * self.width + point.x as usize)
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
