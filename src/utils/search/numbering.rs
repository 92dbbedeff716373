//! The ways in which states get their numbers.

use std::hash::Hash;
use std::panic::Location;

use rustc_hash::FxHashMap;

use crate::utils::{Direction, Point};

/// How a [`Search`](super::Search) numbers its states. Only this crate implements it.
pub trait Numbering<S>: Sealed {
    /// How many states a cell of a grid usually has.
    #[doc(hidden)]
    const STATES_PER_CELL: usize = 1;

    /// The state's number. One is assigned if it has none.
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
    width: usize,
    height: usize,
    /// For each heading, the first number of the states that have it.
    layers: [usize; 8],
    /// Where the search was made. A lazy search runs later, often inside an iterator's method.
    caller: &'static Location<'static>,
}

impl Within {
    #[track_caller]
    pub fn new(width: usize, height: usize) -> Self {
        // The straight headings come first, so most searches allocate nothing for diagonal ones.
        let layers = [4, 0, 5, 1, 2, 6, 3, 7].map(|layer| layer * width * height);
        Self { width, height, layers, caller: Location::caller() }
    }

    #[cold]
    fn stepped_outside(&self, point: Point) -> ! {
        let Self { width, height, caller, .. } = self;
        panic!("the search made at {caller} stepped to {point}, outside its {width}x{height} grid")
    }
}

impl Sealed for Within {}

impl Numbering<Point> for Within {
    #[inline]
    fn assign(&mut self, point: &Point) -> usize {
        self.find(point).unwrap_or_else(|| self.stepped_outside(*point))
    }

    #[inline]
    fn find(&self, point: &Point) -> Option<usize> {
        point.index_within(self.width, self.height)
    }
}

impl Numbering<(Point, Direction)> for Within {
    const STATES_PER_CELL: usize = Direction::STRAIGHT.len();

    #[inline]
    fn assign(&mut self, (point, heading): &(Point, Direction)) -> usize {
        self.layers[*heading as usize] + self.assign(point)
    }

    #[inline]
    fn find(&self, (point, heading): &(Point, Direction)) -> Option<usize> {
        Some(self.layers[*heading as usize] + self.find(point)?)
    }
}
