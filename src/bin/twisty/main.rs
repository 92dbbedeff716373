//! `twisty`: runs, checks, compares and draws Advent of Code solutions.

mod builtin;
mod cli;
mod commands;
mod console;
mod editor;
mod exit;
mod files;
mod picture;
mod progress;
mod render;
mod runner;
mod signals;
mod variant;

use std::process::ExitCode;

use crate::exit::{Exit, Fault};
use crate::runner::worker;

fn main() -> ExitCode {
    let outcome = if std::env::args_os().nth(1).is_some_and(|first| first == worker::FLAG) {
        worker::serve(twisty_grids::YEAR, &builtin::variants())
            .map(|()| Exit::Success)
            .map_err(Fault::from)
    } else {
        cli::main()
    };
    ExitCode::from(outcome.unwrap_or_else(|fault| fault.report()) as u8)
}
