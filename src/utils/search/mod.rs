//! Searches over any kind of state.
//!
//! A search first gives each state a number, and from then on works in flat arrays. [`Search`]'s
//! constructors differ only in how states get their numbers.

mod breadth_first;
mod cheapest_first;
mod numbering;
mod plane;
mod start;
mod visited;

pub use breadth_first::BreadthFirst;
pub use cheapest_first::CheapestFirst;
pub use numbering::Numbering;
pub use start::Search;
pub use visited::BestPaths;
