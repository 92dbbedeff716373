//! Runs a variant in a process of its own, so that a crash or a hang cannot harm the runner.

pub mod execute;
pub mod program;
#[clippy::msrv = "1.58"]
pub mod protocol;
#[clippy::msrv = "1.58"]
pub mod serve;
pub mod timing;
pub mod transcript;
