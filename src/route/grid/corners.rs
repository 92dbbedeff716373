//! When a diagonal step may pass walls. Every router uses this implementation of the rule.

use std::ops::{BitAnd, BitOr};

/// When a diagonal step may pass the walls beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Both cells beside the step must be open. A [`Router`](crate::route::Router) supports only this
    /// rule.
    #[default]
    Never,
    /// It may pass one wall, but not between two.
    One,
    /// It may pass between two walls.
    Both,
}

impl Corners {
    /// Whether a diagonal step is legal, from whether its `target` and the two cells `beside` it
    /// are open. It takes a `bool` for each, or a word with a bit for each of many steps.
    #[inline(always)]
    pub(crate) fn allow<T>(self, target: T, [one, other]: [T; 2]) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T>,
    {
        match self {
            Self::Never => target & one & other,
            Self::One => target & (one | other),
            Self::Both => target,
        }
    }
}
