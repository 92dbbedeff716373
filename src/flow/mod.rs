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
mod check;
mod generate;
mod hint;
mod read;
mod solve;

pub use board::builder::{BuildError, Builder, Element};
pub use board::judge::Violation;
pub use board::pipes::Pipes;
pub use board::position::{Position, Step};
pub use board::{Board, Cell, Pair, Shape, UnknownColor};
pub use check::{Attempt, VerifyError, read_attempts};
pub use generate::{GenerateError, Generator};
pub use hint::Hint;
pub use read::{PackEntry, Rules, read_pack, read_positions};
pub use solve::count::Count;
pub use solve::greedy::{Strategy, Stuck, Wave};
pub use solve::limits::{GaveUp, Limits};
pub use solve::proof::Proof;
pub use solve::{Method, SolveError};
