//! `twisty flow edit`

use std::io::{IsTerminal, stdin, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::puzzles::flow::editor;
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
    /// The file to open, or to create on saving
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
    editor::run(args.file.as_deref(), args.board.get() - 1)?;
    Ok(Exit::Success)
}
