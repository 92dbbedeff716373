//! `twisty flow edit`

use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};

use twisty_grids::flow::Rules;

use crate::puzzles::flow::editor::{self, Document, Draft, Editor};
use crate::puzzles::flow::source;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{Global, Positive};
use crate::shell::{files, paths};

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
    #[arg(long, value_name = "N", default_value = "1", requires = "file")]
    board: Positive,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    global.refuse_json("flow edit")?;
    let file = args.file.as_deref();
    if !stdin().is_terminal() || !stdout().is_terminal() || file.is_some_and(files::is_stdin) {
        return Err(Fault::bad_input(
            "the editor needs a terminal; in a script, use `twisty flow solve FILE`",
        ));
    }
    let opened = file.map(|path| open(path, args.board.get() - 1)).transpose()?;
    editor::run(&mut opened.unwrap_or_default())?;
    Ok(Exit::Success)
}

/// An editor on the board at `index` of a file, or on a new one.
fn open(path: &Path, index: usize) -> Result<Editor, Fault> {
    if let Some(link) = source::link(path) {
        let board = link.parse().map_err(|error| Fault::in_file(path, &error))?;
        return Ok(Editor::new(None, Draft::from(&board), None));
    }
    let bytes = if path.is_file() { files::bytes(path)? } else { Vec::new() };
    Ok(match source::look_at(path, &bytes, Rules::default())? {
        Some(Ok(reading)) => Editor::new(None, Draft::from(&reading.board), None),
        Some(Err(refusal)) => {
            let notice = format!("Check this against the picture: {}.", refusal.reason);
            Editor::new(None, refusal.partial.map(Draft::from).unwrap_or_default(), Some(notice))
        }
        None => {
            let (document, board) = Document::open(path, index)?;
            let name = paths::name(path);
            let notice = if document.is_none() {
                Some(format!("Saving over {name} would lose part of it, so s asks for a new name."))
            } else {
                (!path.exists())
                    .then(|| "This is a new file. Place a dot, then its partner.".into())
            };
            Editor::new(document, board.as_ref().map(Draft::from).unwrap_or_default(), notice)
        }
    })
}
