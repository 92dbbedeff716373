//! Runs anybody's days: finds the crate and its inputs, executes each variant in a worker, and
//! judges what comes back. It knows no puzzle.
//!
//! `docs/architecture.md` shows the one way through that every command takes.

mod advice;
pub mod commands;
pub mod context;
pub mod day;
mod exercise;
pub mod inputs;
mod ledger;
mod page;
pub mod project;
mod replay;
pub mod reporter;
mod site;
pub mod solver;
mod store;
mod unit_tests;
mod views;
mod watcher;
pub mod worker;
pub mod year;
