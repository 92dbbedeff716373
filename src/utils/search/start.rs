//! The constructors of a search, one for each kind of state.

use std::hash::Hash;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::numbering::{Given, Hashed, Numbering, Within};
use super::plane::Plane;
use crate::utils::{Grid, Point};

/// A search over states of type `S`. Say what kind of state that is, and then how to search.
///
/// | states | constructor | kept in |
/// |---|---|---|
/// | A grid's points, with or without a heading | [`Search::within`] | flat arrays |
/// | Any that you can number | [`Search::numbered`] | flat arrays |
/// | Points with no bounds | [`Search::plane`] | flat tiles |
/// | Any other | [`Search::hashed`] | a hash map |
///
/// ```
/// use twisty_grids::utils::Search;
///
/// // From 1 to 10, where doubling costs 1 and adding one costs 3.
/// let mut search = Search::hashed().cheapest_first([1_u64], |&n| [(2 * n, 1), (n + 1, 3)]);
/// assert_eq!(search.find(|&(n, _)| n == 10), Some((10, 6)));
/// assert_eq!(search.path_to(&10), Some(vec![1, 2, 4, 5, 10]));
/// ```
#[must_use]
pub struct Search<S, N> {
    pub(super) numbering: N,
    /// An estimate of how many numbers are needed.
    pub(super) numbers: usize,
    state: PhantomData<fn(&S)>,
}

impl<S: Clone + Eq + Hash> Search<S, Hashed<S>> {
    /// For any states.
    pub fn hashed() -> Self {
        Self::new(Hashed(FxHashMap::default()), 0)
    }
}

impl<S, F: Fn(&S) -> usize> Search<S, Given<F>> {
    /// For states that `number` maps to distinct numbers. `count` is the expected upper bound, and
    /// may be exceeded. The search takes four bytes for each number up to the highest, or twelve if
    /// it is cheapest-first.
    pub fn numbered(count: usize, number: F) -> Self {
        Self::new(Given(number), count)
    }
}

impl<S> Search<S, Within>
where
    Within: Numbering<S>,
{
    /// For a `Point` or a `(Point, Direction)` on `grid`. The search panics if a state is outside
    /// the grid, and names the point and the line of this call.
    #[track_caller]
    pub fn within<T>(grid: &Grid<T>) -> Self {
        let (width, height) = (grid.width(), grid.height());
        Self::new(
            Within::new(width, height),
            width * height * <Within as Numbering<S>>::STATES_PER_CELL,
        )
    }
}

impl Search<Point, Plane> {
    /// For points with no bounds that mostly lie close together, as in a flood fill.
    pub fn plane() -> Self {
        Self::new(Plane::new(), Plane::FIRST_NUMBERS)
    }
}

impl<S, N: Numbering<S>> Search<S, N> {
    fn new(numbering: N, numbers: usize) -> Self {
        Self { numbering, numbers, state: PhantomData }
    }
}
