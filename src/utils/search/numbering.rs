//! The ways in which states get their numbers.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::utils::{Direction, Point};

/// How a [`Search`](super::Search) numbers its states. Only this crate implements it.
pub trait Numbering<S>: Sealed {
    /// The state's number, which it gets now if it has none.
    #[doc(hidden)]
    fn assign(&mut self, state: &S) -> usize;

    /// The state's number, if it has one.
    #[doc(hidden)]
    fn find(&self, state: &S) -> Option<usize>;
}

pub trait Sealed {}

/// Numbers in order of appearance, kept in a hash map.
pub struct Hashed<S>(pub FxHashMap<S, usize>);

impl<S> Sealed for Hashed<S> {}

impl<S: Clone + Eq + Hash> Numbering<S> for Hashed<S> {
    #[inline]
    fn assign(&mut self, state: &S) -> usize {
        self.find(state).unwrap_or_else(|| {
            self.0.insert(state.clone(), self.0.len());
            self.0.len() - 1
        })
    }

    #[inline]
    fn find(&self, state: &S) -> Option<usize> {
        self.0.get(state).copied()
    }
}

/// Numbers from the caller's function.
pub struct Given<F>(pub F);

impl<F> Sealed for Given<F> {}

impl<S, F: Fn(&S) -> usize> Numbering<S> for Given<F> {
    #[inline]
    fn assign(&mut self, state: &S) -> usize {
        self.0(state)
    }

    fn find(&self, state: &S) -> Option<usize> {
        Some(self.0(state))
    }
}

/// Numbers for the cells of a rectangle, with or without a heading.
pub struct Within {
    pub width: usize,
    pub height: usize,
}

const OUTSIDE: &str = "a search within a grid stays on that grid";

impl Sealed for Within {}

impl Numbering<Point> for Within {
    #[inline]
    fn assign(&mut self, state: &Point) -> usize {
        self.find(state).expect(OUTSIDE)
    }

    #[inline]
    fn find(&self, point: &Point) -> Option<usize> {
        point.index_within(self.width, self.height)
    }
}

impl Numbering<(Point, Direction)> for Within {
    #[inline]
    fn assign(&mut self, state: &(Point, Direction)) -> usize {
        self.find(state).expect(OUTSIDE)
    }

    #[inline]
    fn find(&self, (point, heading): &(Point, Direction)) -> Option<usize> {
        // The straight headings come first, so that most searches never reach the others' memory.
        const LAYER: [usize; 8] = [4, 0, 5, 1, 2, 6, 3, 7];
        Some(LAYER[*heading as usize] * self.width * self.height + self.find(point)?)
    }
}
