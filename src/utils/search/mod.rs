//! Searches over any kind of state.
//!
//! A search first gives each state a number, and from then on works in flat arrays. How states get
//! their numbers is the one thing that [`Search`]'s constructors differ in.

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
