//! A set of directions, stored as a bit mask.

use super::Direction::{self, East, North, South, West};
use super::Point;

/// A set of directions in one byte. Iterating visits the set bits only.
///
/// The bits run row by row over the 3×3 block around a cell, skipping the centre.
///
/// ```
/// use twisty_grids::utils::{Direction, Neighbors};
///
/// let moves = Neighbors::NONE.with(Direction::South).with(Direction::East);
/// assert_eq!(moves.bits(), 0b0101_0000);
/// assert!(moves.into_iter().eq([Direction::East, Direction::South]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Neighbors(u8);

impl Neighbors {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set with these bits.
    #[cfg(any(feature = "flow", feature = "maze", feature = "route"))]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The straight directions that `allowed` accepts.
    #[inline]
    pub fn straight(mut allowed: impl FnMut(Direction) -> bool) -> Self {
        let mut bit = |direction| u8::from(allowed(direction)) << direction as u8;
        Self(bit(North) | bit(West) | bit(East) | bit(South))
    }

    /// The cells that these steps lead to from `center`.
    #[inline]
    pub fn around(self, center: Point) -> impl Iterator<Item = Point> {
        Around { steps: self.into_iter(), center }
    }

    /// The directions that are in both sets.
    #[cfg(any(feature = "flow", feature = "route"))]
    pub(crate) const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The set's straight directions.
    #[cfg(any(feature = "maze", feature = "route"))]
    pub(crate) const fn without_diagonals(self) -> Self {
        Self(self.0 & Self::NONE.with(North).with(West).with(East).with(South).0)
    }

    /// The bit mask.
    #[must_use]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether `direction` is in the set.
    #[must_use]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// The set with `direction` added.
    #[must_use]
    pub const fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    /// The set with `direction` taken out.
    #[cfg(any(feature = "flow", feature = "route"))]
    pub(crate) const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    /// How many directions the set holds.
    #[must_use]
    pub const fn len(self) -> usize {
        // The default x86-64 target has no `popcnt`, so a table is faster than `count_ones`.
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        (ONES[self.0 as usize % 16] + ONES[self.0 as usize / 16]) as usize
    }

    /// Whether the set is empty.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Direction> for Neighbors {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}

impl IntoIterator for Neighbors {
    type Item = Direction;
    type IntoIter = SetBits;

    fn into_iter(self) -> SetBits {
        SetBits(self.0)
    }
}

/// The directions of a [`Neighbors`], lowest bit first.
#[derive(Clone, Debug)]
pub struct SetBits(u8);

impl Iterator for SetBits {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Direction::ALL[lowest as usize])
    }
}

struct Around {
    steps: SetBits,
    center: Point,
}

impl Iterator for Around {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.steps.next().map(|step| self.center + step)
    }

    /// Unrolled over the directions, so that every offset is a constant.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Point) -> B>(self, mut folded: B, mut visit: F) -> B {
        macro_rules! each {
            ($($bit:literal)*) => {$(
                if self.steps.0 >> $bit & 1 == 1 {
                    folded = visit(folded, self.center + Direction::ALL[$bit]);
                }
            )*};
        }
        each!(0 1 2 3 4 5 6 7);
        folded
    }
}
