//! A rectangle of values in one flat array.

use std::ops::{Index, IndexMut};

use crate::utils::{Direction, Neighbors, Point};

/// A rectangle of values, stored row by row and indexed by [`Point`].
///
/// Indexing outside it panics, with the point and the grid's size. [`Grid::get`] returns `None`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells hold what `value` returns for them. It is called in reading order.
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

    /// A grid of `cells` in reading order, or `None` if they do not make whole rows of `width`.
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// assert_eq!(Grid::from_vec(2, vec![1, 2, 3, 4]).unwrap().to_string(), "12\n34");
    /// assert_eq!(Grid::from_vec(2, vec![1, 2, 3]), None);
    /// ```
    #[must_use]
    pub fn from_vec(width: usize, cells: Vec<T>) -> Option<Self> {
        let height = cells.len().checked_div(width)?;
        (width * height == cells.len()).then_some(Self { width, height, cells })
    }

    /// The width as `x` and the height as `y`, for arithmetic with points.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let grid = Grid::chars("abc\ndef")?;
    /// assert_eq!(grid[grid.size() - Point::new(1, 1)], 'f');
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[must_use]
    pub fn size(&self) -> Point {
        Point::from((self.width, self.height))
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

    /// The value at `point` on a plane that is tiled with copies of the grid.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// assert_eq!(Grid::chars("abc\ndef")?.wrapping(Point::new(-1, 4)), &'c');
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// The grid has no cells.
    #[must_use]
    #[track_caller]
    pub fn wrapping(&self, point: Point) -> &T {
        &self[point.rem_euclid(self.size())]
    }

    /// Exchanges the values of two cells.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let mut grid = Grid::chars("@..")?;
    /// grid.swap(Point::ORIGIN, Point::new(2, 0));
    /// assert_eq!(grid.to_string(), "..@");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// A point is outside the grid.
    #[track_caller]
    pub fn swap(&mut self, a: Point, b: Point) {
        let (a, b) = (self.index_of(a), self.index_of(b));
        self.cells.swap(a, b);
    }

    /// Every cell's position and value, in reading order.
    ///
    /// ```
    /// # use twisty_grids::utils::Grid;
    /// let weighted: i64 = Grid::digits("12\n34")?.iter().map(|(at, &n)| at.y * i64::from(n)).sum();
    /// assert_eq!(weighted, 7);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).map(move |(value, x)| (Point::new(x, y), value))
        })
    }

    /// Every cell's position, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        reading_order(self.width, self.height)
    }

    /// The rows, from the top.
    #[must_use]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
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
        Some(Point::at_index(index, self.width))
    }

    /// Every cell that holds `value`, in reading order.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let walls: Vec<_> = Grid::chars(".#\n#.")?.find_all(&'#').collect();
    /// assert_eq!(walls, [Point::new(1, 0), Point::new(0, 1)]);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        self.iter().filter_map(move |(point, cell)| (cell == value).then_some(point))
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
            // Away from the edge, one bounds check covers all four neighbours.
            let block =
                &self.cells[(point.y as usize - 1) * width + point.x as usize..][..=2 * width];
            let place = |Point { x, y }| ((y + 1) * width as i64 + x) as usize;
            return Neighbors::straight(|step| test(&block[place(step.offset())]));
        }
        Neighbors::straight(|step| self.get(point + step).is_some_and(&mut test))
    }

    /// The straight and diagonal steps from `point` to a cell whose value passes `test`. A diagonal
    /// step counts whatever the two cells beside it hold.
    ///
    /// ```
    /// # use twisty_grids::utils::{Grid, Point};
    /// let grid = Grid::chars("#.#\n.#.")?;
    /// assert_eq!(grid.neighbors8(Point::new(1, 1), |&mark| mark == '#').len(), 2);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    #[inline]
    pub fn neighbors8(&self, point: Point, mut test: impl FnMut(&T) -> bool) -> Neighbors {
        let passes = |&step: &Direction| self.get(point + step).is_some_and(&mut test);
        Direction::ALL.into_iter().filter(passes).collect()
    }

    #[inline]
    #[track_caller]
    fn index_of(&self, point: Point) -> usize {
        let Some(index) = self.position(point) else { outside(point, self.width, self.height) };
        index
    }

    #[inline]
    fn position(&self, point: Point) -> Option<usize> {
        point.index_within(self.width, self.height)
    }
}

#[cold]
#[track_caller]
fn outside(point: Point, width: usize, height: usize) -> ! {
    panic!("the point {point} is outside the grid, which is {width}x{height}")
}

fn reading_order(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.index_of(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let index = self.index_of(point);
        &mut self.cells[index]
    }
}
