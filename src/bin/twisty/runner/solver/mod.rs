//! Running a solver, and judging what it gives.

pub mod measure;
pub mod record;
pub mod verdict;
