//! Reads maps, queries and scenarios from text. [`body`] finds a map's rows and decides their
//! layout, and a [`Legend`] says what their marks mean.

mod body;
mod chart;
mod header;
mod legend;
mod problem;
mod query;
mod scenario;

pub use chart::Chart;
pub use legend::Legend;
pub use problem::Problem;
pub use scenario::Scenario;
