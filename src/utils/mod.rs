//! What the puzzles share: points, neighbour bitmasks, grids, a breadth-first search, and text
//! reading whose errors point at their cause.

mod bfs;
mod direction;
mod encoding;
mod error;
mod grid;
mod neighbors;
mod point;
mod random;
pub(crate) mod text;

pub use bfs::Bfs;
pub use direction::Direction;
pub use encoding::{MAX_FILE_BYTES, decode};
pub use error::{ParseError, printable};
pub use grid::Grid;
pub use neighbors::Neighbors;
pub use point::Point;
pub(crate) use random::Random;
