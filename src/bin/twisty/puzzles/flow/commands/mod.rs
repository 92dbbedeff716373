//! `twisty flow`

mod convert;
mod count;
mod edit;
mod generate;
mod hint;
mod pack;
mod solve;
mod verify;

use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;

/// Solve, count, verify, generate and edit Flow Free boards, or get a hint
///
/// A board is one row a line: . is empty, # is a hole, and a letter or digit is a dot. A file may
/// hold several, with blank lines between them. Where cells are separated by spaces, | and - are walls, ~ is a
/// warp and + is a bridge. A line `rules: hex` or `rules: numberlink` may come above the rows.
/// A screenshot of the game, a puzz.link address or another program's file will do too.
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  twisty flow generate 7x7 > level.txt
  twisty flow solve level.txt
  twisty flow hint shot.png              (the next step, from a screenshot)
  twisty flow solve shot.png --hint 1    (only the longest path)")]
pub enum Command {
    Solve(solve::Args),
    Hint(hint::Args),
    Count(count::Args),
    Verify(verify::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Edit(edit::Args),
}

pub fn run(command: &Command, global: &Global) -> Result<Exit, Fault> {
    match command {
        Command::Solve(args) => solve::run(args, global),
        Command::Hint(args) => hint::run(args, global),
        Command::Count(args) => count::run(args, global),
        Command::Verify(args) => verify::run(args, global),
        Command::Generate(args) => generate::run(args, global),
        Command::Convert(args) => convert::run(args, global),
        Command::Edit(args) => edit::run(args, global),
    }
}
