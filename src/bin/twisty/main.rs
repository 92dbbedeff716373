//! `twisty`: runs, checks, compares and draws Advent of Code solutions.

mod built_in;
mod cli;
mod puzzles;
mod raster;
mod render;
mod runner;
mod shell;
mod show;

use std::process::ExitCode;

use crate::runner::project::wrapper;
use crate::runner::worker::{protocol, serve};
use crate::shell::exit::{Exit, Fault};
use crate::shell::signals;

fn main() -> ExitCode {
    if let Some(outcome) = wrapper::run_if_called() {
        return outcome.unwrap_or_else(|fault| ExitCode::from(fault.report() as u8));
    }
    let outcome = if std::env::args_os().nth(1).is_some_and(|first| first == protocol::FLAG) {
        serve::serve(twisty_grids::YEAR, &built_in::variants(), None)
            .map(|()| Exit::Success)
            .map_err(Fault::from)
    } else {
        signals::install().map_err(Fault::from).and_then(|()| cli::main())
    };
    signals::exit_if_received();
    ExitCode::from(outcome.unwrap_or_else(|fault| fault.report()) as u8)
}
