//! Executes a variant in a process of its own, and survives it.

pub mod execute;
pub mod serve;
pub mod timing;
