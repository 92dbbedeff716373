//! The cells at which a jumping search can stop.
//!
//! They are a small part of most maps. Search state for them alone stays in the cache, and has
//! few pages to touch for the first time.

use super::bits::{Bits, SPAN};
use super::moves;
use super::numbering::Numbering;
use crate::utils::layout::Cell;
use crate::utils::{Direction, Point};

/// A walk along a leading move may pause in one row of so many.
const PAUSE_EVERY: i64 = 16;

pub struct Stops(Numbering);

impl Stops {
    /// The walls' corners, among which is every jump point, and the rows for pausing.
    pub fn new(open: &Bits) -> Self {
        let mut stops = open.subset(|first| moves::corners(open, first));
        for y in (0..open.layout.height as i64).step_by(PAUSE_EVERY as usize) {
            let row = open.layout.cell(Point::new(0, y));
            for first in (row..row + open.layout.width).step_by(SPAN) {
                stops.merge(first, open.starting_at(first));
            }
        }
        Self(Numbering::new(&stops))
    }

    /// Every open cell.
    pub fn anywhere(open: &Bits) -> Self {
        Self(Numbering::new(open))
    }

    /// How many slots of state a search needs: one for each stop, and two for its ends.
    pub fn slots(&self) -> usize {
        self.0.len() + 2
    }

    /// The slot of a stop, or of one of the query's ends.
    #[inline]
    pub fn slot(&self, cell: Cell, [start, goal]: [Cell; 2]) -> usize {
        if cell == goal {
            0
        } else if cell == start {
            1
        } else {
            self.0.of(cell) + 2
        }
    }
}

/// The fewest steps, but at `least` so many, after which a walk along a leading move may pause.
#[inline(always)]
pub fn steps_to_pause(from: Point, way: Direction, least: i64) -> i64 {
    least + (-from.y * way.offset().y - least).rem_euclid(PAUSE_EVERY)
}
