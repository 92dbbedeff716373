//! The ways in which a query can fail.

use crate::utils::Point;

/// Why a query has no route.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum RouteError {
    /// An end is outside the map.
    #[error("{0} is off the map")]
    OffMap(Point),
    /// An end is a wall.
    #[error("{0} is a wall")]
    Wall(Point),
    /// An end is open, but a unit that is larger than one cell does not fit there.
    #[error("the unit does not fit with its top left on {0}")]
    TooNarrow(Point),
    /// Walls separate the two ends.
    #[error("no route joins the two cells")]
    NoRoute,
    /// The search needs this many MiB of memory, which could not be allocated.
    #[error("a search on this map needs {0} MiB of memory, which is not available")]
    OutOfMemory(usize),
}

debug_as_display!(RouteError);
