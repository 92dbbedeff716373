//! The cubicle maze: an unbounded floor whose walls follow from one number.
//!
//! ```
//! use twisty_grids::{maze::Maze, utils::Point};
//!
//! let maze = Maze::new(10);
//! assert_eq!(maze.distance(Point::new(1, 1), Point::new(7, 4)), Ok(11));
//! ```

mod floor;
mod office;
#[cfg(feature = "days")]
pub(crate) mod window;

pub use floor::{Maze, MazeError};
pub use office::Office;
