//! Maps, queries and scenarios from text. [`recognise`] finds a map's rows and decides their
//! layout, and a [`Legend`] says what their marks mean.

mod chart;
mod header;
mod legend;
mod problem;
mod query;
mod recognise;
mod scenario;

pub use chart::Chart;
pub use legend::Legend;
pub use problem::Problem;
pub use scenario::Scenario;
