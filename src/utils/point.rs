//! Positions and offsets on a grid.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use super::text::Line;
use super::{Direction, ParseError};

/// A cell or an offset. `0,0` is the top left, and `y` grows downward.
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

impl Add<Direction> for Point {
    type Output = Self;

    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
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

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut cursor = Line::new(1, text).cursor();
        let point = cursor.point()?;
        cursor.finish()?;
        Ok(point)
    }
}
