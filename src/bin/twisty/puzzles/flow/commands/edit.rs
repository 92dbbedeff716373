//! `twisty flow edit`

use std::io::{IsTerminal, stdin, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use twisty_grids::flow::Rules;

use crate::puzzles::flow::editor::{self, Draft};
use crate::puzzles::flow::source;
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;
use crate::shell::options::{self, Global};

/// Place dots with the mouse or the keys, and see the board solved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow edit
  twisty flow edit pack.txt --board 3")]
pub struct Args {
    /// The file or screenshot to open, or a file to create on saving
    file: Option<PathBuf>,
    /// Which board of a pack, from 1. One past the last adds a board
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        requires = "file",
        value_parser = options::positive::<NonZeroUsize>
    )]
    board: NonZeroUsize,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    global.refuse_json("flow edit")?;
    if !stdin().is_terminal()
        || !stdout().is_terminal()
        || args.file.as_deref().is_some_and(files::is_stdin)
    {
        return Err(Fault::bad_input(
            "the editor needs a terminal; in a script, use `twisty flow solve FILE`",
        ));
    }
    args.file.as_deref().map_or_else(
        || editor::run_unsaved(Draft::default(), None),
        |path| open(path, args.board.get() - 1),
    )?;
    Ok(Exit::Success)
}

fn open(path: &Path, index: usize) -> Result<(), Fault> {
    if let Some(link) = source::link(path) {
        let board = link.parse().map_err(|error| Fault::in_file(path, &error))?;
        return editor::run_unsaved(Draft::from(&board), None);
    }
    let bytes = if path.is_file() { files::bytes(path)? } else { Vec::new() };
    match source::look_at(path, &bytes, Rules::default())? {
        None => editor::run(path, index),
        Some(Ok(reading)) => editor::run_unsaved(Draft::from(&reading.board), None),
        Some(Err(refusal)) => editor::run_unsaved(
            refusal.partial.map(Draft::from).unwrap_or_default(),
            Some(format!("Check this against the picture: {}.", refusal.reason)),
        ),
    }
}
