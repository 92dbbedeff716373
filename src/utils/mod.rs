//! What puzzles have in common: reading numbers and grids from text, points and directions,
//! searches, and skipping ahead in a cycle.

mod cycle;
mod direction;
pub(crate) mod error;
pub(crate) mod forest;
mod grid;
mod hex;
mod integers;
#[cfg(any(feature = "flow", feature = "route"))]
#[doc(hidden)]
pub mod memory;
mod neighbors;
mod parameter;
mod point;
mod point3;
pub(crate) mod queue;
#[cfg(any(feature = "flow", feature = "route"))]
pub(crate) mod random;
mod search;
mod sections;
pub(crate) mod text;

pub use cycle::nth_state;
pub use direction::{Direction, DirectionError};
pub use error::{ParseError, is_unprintable, printable};
pub use grid::Grid;
pub use hex::Hex;
pub use integers::{integer_array, integers};
pub use neighbors::Neighbors;
pub use parameter::parameter;
pub use point::Point;
pub use point3::Point3;
pub use search::{BestPaths, BreadthFirst, CheapestFirst, Numbering, Search};
pub use sections::sections;
pub use text::{MAX_FILE_BYTES, check_plain_text};
