//! Positions and offsets on a grid.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A cell or an offset. `0,0` is the top left, and `y` grows downward. Points sort in reading
/// order.
///
/// ```
/// use twisty_grids::utils::{Direction, Point};
///
/// let point: Point = "(3, 4)".parse()?;
/// assert_eq!(point + Direction::North, Point::new(3, 3));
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

    /// The point's place in reading order, if it is in a rectangle of this size.
    #[inline]
    pub(crate) fn index_within(self, width: usize, height: usize) -> Option<usize> {
        let inside = (self.x as u64) < width as u64 && (self.y as u64) < height as u64;
        inside.then(|| self.y as usize * width + self.x as usize)
    }

    /// Each coordinate's sign: one step along a straight or diagonal offset.
    pub(crate) const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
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

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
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
