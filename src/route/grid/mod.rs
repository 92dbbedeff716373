//! What every technique knows of a grid: its cells as bits, the moves between them, and their costs.

pub mod bits;
pub mod components;
pub mod corners;
pub mod cost;
pub mod density;
pub mod layout;
pub mod moves;
pub mod rank;
pub mod runs;
