//! Executes a variant in a process of its own, and survives it.

pub mod execute;
pub mod facts;
pub mod program;
#[clippy::msrv = "1.58"]
pub mod serve;
pub mod timing;
