//! Flow Free: join each pair of dots by a path, so that no paths cross and every cell is filled.
//! A path may run beside itself.
//!
//! ```
//! use twisty_grids::flow::{Board, Limits, Method};
//!
//! let board: Board = "A...\nB.B.\nA...".parse()?;
//! let solution = board.solve(Method::Auto, &Limits::default())?;
//! assert_eq!(solution.to_string(), "A──┐\nB─B│\nA──┘");
//! assert_eq!(board.count(None, &Limits::default())?.to_string(), "1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod builder;
mod connect;
mod count;
mod frontier;
mod generate;
mod graph;
mod hint;
mod judge;
mod limits;
mod links;
mod pipes;
mod position;
mod print;
mod proof;
mod read;
mod sat;
mod schedule;
mod solve;
mod stretch;
mod sweep;
mod trace;
mod verify;

pub use board::{Board, Cell, Pair, Shape, UnknownColor};
pub use builder::{BuildError, Builder, Element};
pub use connect::{Strategy, Stuck, Wave};
pub use count::Count;
pub use generate::{GenerateError, Generator};
pub use hint::Hint;
pub use judge::Violation;
pub use limits::{GaveUp, Limits};
pub use pipes::Pipes;
pub use position::{Position, Step};
pub use proof::Proof;
pub use read::{PackEntry, Rules, read_pack, read_positions};
pub use solve::{Method, SolveError};
pub use verify::{Attempt, VerifyError, read_attempts};
