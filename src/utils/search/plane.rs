//! Numbers for the points of an unbounded plane, with almost no hashing.
//!
//! The plane is cut into square tiles, and a tile gets a block of numbers when it is first touched.
//! A direct-mapped cache, indexed by the low bits of a tile's position, holds the recently used
//! tiles. Only a tile that is evicted from it goes into the hash map.

use rustc_hash::FxHashMap;

use super::numbering::{Numbering, Sealed};
use crate::utils::Point;

/// A tile is 16 cells a side.
const SIDE: i64 = 16;
/// The cache covers a square of 4×4 tiles without collisions.
const CACHE_SIDE: i64 = 4;
/// Points in the square of this side at the origin, where most puzzles stay, are numbered directly.
const ORIGIN_SIDE: usize = 64;
/// No tile has this corner, which is not a multiple of [`SIDE`].
const VACANT: Point = Point::new(1, 1);

pub struct Plane {
    /// A tile's top left corner, and its first number.
    cache: [(Point, usize); (CACHE_SIDE * CACHE_SIDE) as usize],
    evicted: FxHashMap<Point, usize>,
    numbers: usize,
}

/// The corner of a point's tile, that tile's slot in the cache, and the point's index in the tile.
#[inline]
fn locate(&Point { x, y }: &Point) -> (Point, usize, usize) {
    let within = |at: i64| at.rem_euclid(SIDE);
    let near = |at: i64| (at >> SIDE.ilog2()).rem_euclid(CACHE_SIDE);
    let corner = Point::new(x - within(x), y - within(y));
    (corner, (near(y) * CACHE_SIDE + near(x)) as usize, (within(y) * SIDE + within(x)) as usize)
}

#[inline(always)]
fn near_origin(&Point { x, y }: &Point) -> Option<usize> {
    (((x | y) as u64) < ORIGIN_SIDE as u64).then(|| y as usize * ORIGIN_SIDE + x as usize)
}

impl Plane {
    pub const FIRST_NUMBERS: usize = ORIGIN_SIDE * ORIGIN_SIDE;

    pub fn new() -> Self {
        let cache = [(VACANT, 0); (CACHE_SIDE * CACHE_SIDE) as usize];
        Self { cache, evicted: FxHashMap::default(), numbers: Self::FIRST_NUMBERS }
    }

    #[inline(never)]
    fn assign_in_tile(&mut self, point: Point) -> usize {
        let (corner, place, offset) = locate(&point);
        if self.cache[place].0 != corner {
            self.load_tile(corner, place);
        }
        self.cache[place].1 + offset
    }

    #[cold]
    fn load_tile(&mut self, corner: Point, place: usize) {
        let first = self.evicted.get(&corner).copied().unwrap_or_else(|| {
            self.numbers += (SIDE * SIDE) as usize;
            self.numbers - (SIDE * SIDE) as usize
        });
        let (old_corner, old_first) = std::mem::replace(&mut self.cache[place], (corner, first));
        if old_corner != VACANT {
            self.evicted.insert(old_corner, old_first);
        }
    }
}

impl Sealed for Plane {}

impl Numbering<Point> for Plane {
    #[inline(always)]
    fn assign(&mut self, point: &Point) -> usize {
        near_origin(point).unwrap_or_else(|| self.assign_in_tile(*point))
    }

    fn find(&self, point: &Point) -> Option<usize> {
        if let Some(number) = near_origin(point) {
            return Some(number);
        }
        let (corner, place, offset) = locate(point);
        let (known, first) = self.cache[place];
        Some(if known == corner { first } else { *self.evicted.get(&corner)? } + offset)
    }
}
