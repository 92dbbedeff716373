//! The cells at which a jump point search can stop.
//!
//! They are a small part of most maps. Search state for them alone stays in the cache, and causes
//! few page faults.

use crate::route::grid::bits::{Bits, SPAN};
use crate::route::grid::moves;
use crate::route::grid::rank::Ranks;
use crate::utils::{Direction, Point};

/// A sweep along a leading move pauses, as a node of its own, because the search may never need the
/// rest. It takes at least [`PAUSE_AFTER`] steps, and then goes on to one row in this many. Fewer
/// pauses suit game maps, and more suit open plains with scattered walls.
const PAUSE_EVERY: i64 = 32;
const PAUSE_AFTER: i64 = 24;

/// Numbers the walls' corners, which include every jump point, and the rows where a sweep may
/// pause.
pub fn number(open: &Bits) -> Ranks {
    let mut stops = open.subset(|first| moves::corners(open, first));
    for y in (0..open.layout.height as i64).step_by(PAUSE_EVERY as usize) {
        let row = open.layout.cell(Point::new(0, y));
        for first in (row..row + open.layout.width).step_by(SPAN) {
            stops.merge(first, open.starting_at(first));
        }
    }
    Ranks::new(&stops)
}

/// The steps after which a sweep from `from` pauses.
#[inline(always)]
pub fn steps_to_pause(from: Point, way: Direction) -> i64 {
    PAUSE_AFTER + (-from.y * way.offset().y - PAUSE_AFTER).rem_euclid(PAUSE_EVERY)
}
