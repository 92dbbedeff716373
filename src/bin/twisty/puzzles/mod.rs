//! The built-in puzzles' commands, pictures and judges. They know no runner.

pub mod flow;
pub mod maze;
mod read_as;
pub mod request;
pub mod route;
mod timing;
