//! Numbers for the points of an unbounded plane, with next to no hashing.
//!
//! The plane is cut into square tiles, and a tile gets a block of numbers when it is first touched.
//! A small table, indexed by the low bits of a tile's position, knows the tiles in use lately. Only
//! a tile that is pushed out of that goes into the hash map.

use rustc_hash::FxHashMap;

use super::numbering::{Numbering, Sealed};
use crate::utils::Point;

/// A tile is 16 cells a side.
const SIDE: i64 = 16;
/// The table covers 4 tiles a side before two of them share a place.
const NEAR: i64 = 4;
/// The square of this side at the origin, where most puzzles play, needs no tiles.
const HOME: usize = 64;
/// No tile has this corner, which is not a multiple of [`SIDE`].
const VACANT: Point = Point::new(1, 1);

pub struct Plane {
    /// A tile's top left corner, and its first number.
    recent: [(Point, usize); (NEAR * NEAR) as usize],
    earlier: FxHashMap<Point, usize>,
    numbers: usize,
}

/// The corner of a point's tile, that tile's place in the table, and the point's place in the tile.
#[inline]
fn locate(&Point { x, y }: &Point) -> (Point, usize, usize) {
    let within = |at: i64| at.rem_euclid(SIDE);
    let near = |at: i64| (at >> SIDE.ilog2()).rem_euclid(NEAR);
    let corner = Point::new(x - within(x), y - within(y));
    (corner, (near(y) * NEAR + near(x)) as usize, (within(y) * SIDE + within(x)) as usize)
}

#[inline(always)]
fn at_home(&Point { x, y }: &Point) -> Option<usize> {
    (((x | y) as u64) < HOME as u64).then(|| y as usize * HOME + x as usize)
}

impl Plane {
    pub const FIRST_NUMBERS: usize = HOME * HOME;

    pub fn new() -> Self {
        let recent = [(VACANT, 0); (NEAR * NEAR) as usize];
        Self { recent, earlier: FxHashMap::default(), numbers: Self::FIRST_NUMBERS }
    }

    #[inline(never)]
    fn assign_in_tile(&mut self, point: Point) -> usize {
        let (corner, place, offset) = locate(&point);
        if self.recent[place].0 != corner {
            self.bring_in(corner, place);
        }
        self.recent[place].1 + offset
    }

    #[cold]
    fn bring_in(&mut self, corner: Point, place: usize) {
        let first = self.earlier.get(&corner).copied().unwrap_or_else(|| {
            self.numbers += (SIDE * SIDE) as usize;
            self.numbers - (SIDE * SIDE) as usize
        });
        let (old_corner, old_first) = std::mem::replace(&mut self.recent[place], (corner, first));
        if old_corner != VACANT {
            self.earlier.insert(old_corner, old_first);
        }
    }
}

impl Sealed for Plane {}

impl Numbering<Point> for Plane {
    #[inline(always)]
    fn assign(&mut self, point: &Point) -> usize {
        at_home(point).unwrap_or_else(|| self.assign_in_tile(*point))
    }

    fn find(&self, point: &Point) -> Option<usize> {
        if let Some(number) = at_home(point) {
            return Some(number);
        }
        let (corner, place, offset) = locate(point);
        let (known, first) = self.recent[place];
        Some(if known == corner { first } else { *self.earlier.get(&corner)? } + offset)
    }
}
