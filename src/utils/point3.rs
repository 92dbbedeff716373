//! Positions and offsets in three dimensions.

use std::fmt;
use std::ops::{Add, Sub};

/// A cube in space, or an offset.
///
/// ```
/// use twisty_grids::utils::{Point3, integer_array};
///
/// let cube = Point3::from(integer_array("1,-2,3")?);
/// assert_eq!(cube + cube - Point3::new(0, 0, 6), Point3::new(2, -4, 0));
/// assert_eq!(cube.manhattan(Point3::default()), 6);
/// assert!(cube.neighbors().all(|next| next.manhattan(cube) == 1));
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point3 {
    /// The first coordinate.
    pub x: i64,
    /// The second coordinate.
    pub y: i64,
    /// The third coordinate.
    pub z: i64,
}

impl Point3 {
    /// The point with these coordinates.
    #[must_use]
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    /// The number of steps along the axes to `other`.
    #[must_use]
    pub const fn manhattan(self, other: Self) -> u64 {
        let flat = self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y));
        flat.saturating_add(self.z.abs_diff(other.z))
    }

    /// The six cubes that share a face with this one.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        let steps = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];
        steps.map(|step| self + Self::from(step)).into_iter()
    }
}

impl From<[i64; 3]> for Point3 {
    fn from([x, y, z]: [i64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl Add for Point3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Point3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl fmt::Display for Point3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}
