//! What the puzzles share: points, neighbour bitmasks, grids, searches, and text
//! reading whose errors point at their cause.

mod direction;
mod error;
pub(crate) mod forest;
mod grid;
pub(crate) mod layout;
mod neighbors;
mod point;
pub(crate) mod queue;
mod random;
mod search;
pub(crate) mod text;

pub use direction::Direction;
pub use error::{ParseError, printable};
pub use grid::Grid;
pub use neighbors::Neighbors;
pub use point::Point;
pub(crate) use random::Random;
pub use search::{BestPaths, BreadthFirst, CheapestFirst, Numbering, Search};
pub use text::{MAX_FILE_BYTES, check_plain_text};
