//! The library, held against slow and obvious oracles. It is one program, which builds sooner than
//! one for each file.

#[path = "../common/mod.rs"]
mod common;

mod doubts;
mod everyday;
mod flow;
mod formats;
mod graphs;
mod grid;
mod hints;
mod instructions;
mod kinds;
mod layouts;
mod maze;
mod played;
mod reading;
mod route;
mod terrain;
mod units;
mod utils;
