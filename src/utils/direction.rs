//! The eight directions.

use std::ops::{Add, Mul, Sub};

use super::Point;

/// A step to a neighbouring cell. `direction as usize` is its bit in
/// [`Neighbors`](super::Neighbors).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `(-1, -1)`
    NorthWest,
    /// `(0, -1)`
    North,
    /// `(1, -1)`
    NorthEast,
    /// `(-1, 0)`
    West,
    /// `(1, 0)`
    East,
    /// `(-1, 1)`
    SouthWest,
    /// `(0, 1)`
    South,
    /// `(1, 1)`
    SouthEast,
}

impl Direction {
    /// Every direction, in reading order.
    pub const ALL: [Self; 8] = [
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
        Self::West,
        Self::East,
        Self::SouthWest,
        Self::South,
        Self::SouthEast,
    ];

    /// The four directions that are not diagonal, in reading order.
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::West, Self::East, Self::South];

    /// What one step adds to a point.
    #[must_use]
    #[inline]
    pub const fn offset(self) -> Point {
        const X: [i8; 8] = [-1, 0, 1, -1, 1, -1, 0, 1];
        const Y: [i8; 8] = [-1, -1, -1, 0, 0, 1, 1, 1];
        Point::new(X[self as usize] as i64, Y[self as usize] as i64)
    }

    /// The direction that undoes this one.
    #[must_use]
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[7 - self as usize]
    }

    /// The direction after a quarter turn to the right.
    #[must_use]
    #[inline]
    pub const fn right(self) -> Self {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        [NorthEast, East, SouthEast, North, South, NorthWest, West, SouthWest][self as usize]
    }

    /// The direction after a quarter turn to the left.
    #[must_use]
    #[inline]
    pub const fn left(self) -> Self {
        self.right().opposite()
    }

    /// The straight direction that one of `^v<>`, `UDLR` or `NSWE` names, in any letter case.
    #[must_use]
    pub const fn from_char(mark: char) -> Option<Self> {
        match mark.to_ascii_uppercase() {
            '^' | 'U' | 'N' => Some(Self::North),
            'V' | 'D' | 'S' => Some(Self::South),
            '<' | 'L' | 'W' => Some(Self::West),
            '>' | 'R' | 'E' => Some(Self::East),
            _ => None,
        }
    }

    /// The direction of the single step `offset`, if it is one.
    #[must_use]
    pub fn from_offset(offset: Point) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// Whether a step in this direction changes both coordinates.
    ///
    /// ```
    /// # use twisty_grids::utils::Direction;
    /// assert!(Direction::NorthEast.is_diagonal() && !Direction::North.is_diagonal());
    /// ```
    #[must_use]
    pub const fn is_diagonal(self) -> bool {
        matches!(self, Self::NorthWest | Self::NorthEast | Self::SouthWest | Self::SouthEast)
    }
}

impl Add<Direction> for Point {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl Sub<Direction> for Point {
    type Output = Self;

    #[inline]
    fn sub(self, direction: Direction) -> Self {
        self - direction.offset()
    }
}

impl Mul<i64> for Direction {
    type Output = Point;

    #[inline]
    fn mul(self, steps: i64) -> Point {
        self.offset() * steps
    }
}

/// A character that names no [`Direction`].
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a direction; expected one of ^v<>, UDLR or NSWE")]
pub struct DirectionError(char);

debug_as_display!(DirectionError);

/// Accepts what [`Direction::from_char`] does.
impl TryFrom<char> for Direction {
    type Error = DirectionError;

    fn try_from(mark: char) -> Result<Self, DirectionError> {
        Self::from_char(mark).ok_or(DirectionError(mark))
    }
}

/// Accepts what [`Direction::from_char`] does.
///
/// ```
/// # use twisty_grids::utils::Direction;
/// assert_eq!(Direction::try_from(b'^'), Ok(Direction::North));
/// assert!(Direction::try_from(b'#').is_err());
/// ```
impl TryFrom<u8> for Direction {
    type Error = DirectionError;

    fn try_from(mark: u8) -> Result<Self, DirectionError> {
        char::from(mark).try_into()
    }
}
