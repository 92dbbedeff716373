//! `twisty flow edit`

use std::io::{IsTerminal, stdin, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use twisty_grids::flow::Rules;
use twisty_grids::utils::Grid;

use crate::puzzles::flow::editor::{self, Start};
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
    match args.file.as_deref().map(without_a_file).transpose()?.flatten() {
        Some((start, notice)) => editor::run_unsaved(start, notice)?,
        None => editor::run(args.file.as_deref(), args.board.get() - 1)?,
    }
    Ok(Exit::Success)
}

/// What a screenshot or an address shows, and a notice about it. Neither can be saved to.
fn without_a_file(path: &Path) -> Result<Option<(Start, String)>, Fault> {
    if let Some(link) = source::link(path) {
        let board = link.parse().map_err(|error| Fault::in_file(path, &error))?;
        return Ok(Some((Start::Board(board), String::new())));
    } else if !path.is_file() {
        return Ok(None);
    }
    Ok(source::look_at(path, &files::bytes(path)?, Rules::default())?.map(|seen| match seen {
        Ok(reading) => (Start::Board(reading.board), String::new()),
        Err(refusal) => (
            Start::Cells(refusal.partial.unwrap_or_else(|| Grid::filled(5, 5, '.'))),
            format!("Check this against the picture: {}.", refusal.reason),
        ),
    }))
}
