//! Positions and offsets on a grid.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use itertools::Itertools;

/// A cell or an offset. `0,0` is the top left, and `y` grows downward. Points sort in reading
/// order.
///
/// ```
/// use twisty_grids::utils::{Direction, Point};
///
/// let point: Point = "(3, 4)".parse()?;
/// assert_eq!(point + Direction::North, Point::new(3, 3));
/// assert_eq!(point - Direction::East * 3, Point::from((0, 4)));
/// assert_eq!(point - Direction::East, Point::from([2, 4]));
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// `0,0`: the top left cell of a grid.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point in column `x` of row `y`.
    #[must_use]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The number of straight steps to `other` when nothing is in the way.
    #[must_use]
    pub const fn manhattan(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// The number of steps to `other` when they may also be diagonal, as a chess king's are.
    ///
    /// ```
    /// # use twisty_grids::utils::Point;
    /// assert_eq!(Point::ORIGIN.chebyshev(Point::new(2, -5)), 5);
    /// ```
    #[must_use]
    pub fn chebyshev(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The point wrapped into a rectangle of this `size`, as on a torus.
    ///
    /// ```
    /// # use twisty_grids::utils::Point;
    /// assert_eq!(Point::new(-1, 9).rem_euclid(Point::new(5, 7)), Point::new(4, 2));
    /// ```
    ///
    /// # Panics
    /// A coordinate of `size` is zero.
    #[must_use]
    pub const fn rem_euclid(self, size: Self) -> Self {
        Self::new(self.x.rem_euclid(size.x), self.y.rem_euclid(size.y))
    }

    /// The sign of each coordinate, which turns an offset into a single step toward its end.
    ///
    /// ```
    /// # use twisty_grids::utils::Point;
    /// assert_eq!(Point::new(-4, 9).signum(), Point::new(-1, 1));
    /// ```
    #[must_use]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The four cells that share a side with this one, in reading order.
    ///
    /// ```
    /// # use twisty_grids::utils::Point;
    /// assert_eq!(Point::ORIGIN.neighbors().last(), Some(Point::new(0, 1)));
    /// ```
    #[inline]
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(x, y)| self + Self::new(x, y)).into_iter()
    }

    /// The eight cells that share a side or a corner with this one, in reading order.
    ///
    /// ```
    /// # use twisty_grids::utils::Point;
    /// assert_eq!(Point::ORIGIN.neighbors8().last(), Some(Point::new(1, 1)));
    /// ```
    #[inline]
    pub fn neighbors8(self) -> impl Iterator<Item = Self> + Clone {
        let steps = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        steps.map(|(x, y)| self + Self::new(x, y)).into_iter()
    }

    /// The top left and the bottom right cell of the smallest rectangle around `points`.
    pub(crate) fn bounding_box(points: &[Self]) -> Option<[Self; 2]> {
        let range = |axis: fn(&Self) -> i64| points.iter().map(axis).minmax().into_option();
        let ((left, right), (top, bottom)) = (range(|at| at.x)?, range(|at| at.y)?);
        Some([Self::new(left, top), Self::new(right, bottom)])
    }

    /// The cell with this `index` in reading order, in rows of `width`.
    pub(crate) const fn at_index(index: usize, width: usize) -> Self {
        Self::new((index % width) as i64, (index / width) as i64)
    }

    /// The point's index in reading order, if it is inside a rectangle of this size.
    #[inline]
    pub(crate) fn index_within(self, width: usize, height: usize) -> Option<usize> {
        let inside = (self.x as u64) < width as u64 && (self.y as u64) < height as u64;
        inside.then(|| self.y as usize * width + self.x as usize)
    }
}

// `usize` is for the indices of `enumerate`, and `i32` for literals.
macro_rules! from_pairs_of {
    ($($integer:ty),*) => {$(
        impl From<($integer, $integer)> for Point {
            #[allow(clippy::cast_lossless, reason = "`usize` has no `From`")]
            fn from((x, y): ($integer, $integer)) -> Self {
                Self::new(x as i64, y as i64)
            }
        }
    )*};
}
from_pairs_of!(i32, i64, usize);

impl From<[i64; 2]> for Point {
    fn from([x, y]: [i64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T> AddAssign<T> for Point
where
    Self: Add<T, Output = Self>,
{
    fn add_assign(&mut self, offset: T) {
        *self = *self + offset;
    }
}

impl<T> SubAssign<T> for Point
where
    Self: Sub<T, Output = Self>,
{
    fn sub_assign(&mut self, offset: T) {
        *self = *self - offset;
    }
}

impl MulAssign<i64> for Point {
    fn mul_assign(&mut self, factor: i64) {
        *self = *self * factor;
    }
}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
