//! Runs anybody's days: finds the crate and its inputs, executes each variant in a worker, and
//! judges what comes back. It knows no puzzle.

mod advice;
pub mod built_in;
pub mod commands;
pub mod context;
pub mod day;
mod inputs;
mod ledger;
mod page;
pub mod project;
pub mod session;
mod site;
mod solver;
mod store;
mod trial;
mod unit_tests;
mod views;
mod watcher;
pub mod worker;
