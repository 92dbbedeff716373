//! Positions and offsets on a grid of hexagons.

use std::ops::{Add, Sub};

/// A hexagon, or an offset, in axial coordinates.
///
/// The axes are 60° apart. With pointed tops, `q` grows to the east and `r` to the south-east. With
/// flat tops, `q` grows to the south-east and `r` to the south.
///
/// ```
/// use twisty_grids::utils::Hex;
///
/// let (east, south_west) = (Hex::new(1, 0), Hex::new(-1, 1));
/// assert_eq!((east + south_west).distance(Hex::default()), 1);
/// assert_eq!((east - south_west).distance(Hex::default()), 2);
/// assert!(east.neighbors().all(|next| next.distance(east) == 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    /// The position along the first axis.
    pub q: i64,
    /// The position along the second axis.
    pub r: i64,
}

impl Hex {
    /// The hexagon with these coordinates.
    #[must_use]
    pub const fn new(q: i64, r: i64) -> Self {
        Self { q, r }
    }

    /// The fewest steps to `other`.
    #[must_use]
    pub fn distance(self, other: Self) -> u64 {
        let (along_q, along_r) = (self.q.abs_diff(other.q), self.r.abs_diff(other.r));
        // One step can raise one coordinate and lower the other, but cannot raise both.
        if (self.q < other.q) == (self.r < other.r) {
            along_q.saturating_add(along_r)
        } else {
            along_q.max(along_r)
        }
    }

    /// The six hexagons that share a side with this one, clockwise from the `q` axis.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        let steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        steps.map(|(q, r)| self + Self::new(q, r)).into_iter()
    }
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.q - other.q, self.r - other.r)
    }
}
