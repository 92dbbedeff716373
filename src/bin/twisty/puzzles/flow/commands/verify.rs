//! `twisty flow verify`

use std::path::PathBuf;

use twisty_grids::flow::{self, VerifyError};
use twisty_grids::utils::printable;

use super::pack::{BoardReport, BoardStatus, Boards, Needs};
use crate::puzzles::flow::rules::RulesFlag;
use crate::shell::console::{self, BAD, GOOD, paint, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;
use crate::shell::options::Global;
use crate::shell::paths;

/// Check a solution, and name the first rule that it breaks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow verify level.txt mine.txt
  twisty flow solve pack.txt | twisty flow verify pack.txt -")]
pub struct Args {
    /// The board, or a pack of them
    board: PathBuf,
    /// A solution for each board: drawn with pipes, or filled with each path's letter
    solution: PathBuf,
    #[command(flatten)]
    rules: RulesFlag,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let attempts = files::parse(&args.solution, flow::read_attempts);
    let solution = paths::name(&args.solution);
    let mut judged = 0;
    let boards = Boards { files: vec![args.board.clone()], rules: args.rules };
    let exit = boards.for_each(global, Needs::default(), &mut |job| {
        judged = job.number;
        let attempt = match attempts.as_ref().map(|attempts| attempts.get(job.number - 1)) {
            Ok(Some(attempt)) => attempt,
            Ok(None) => {
                let cause = format!("{solution} has no solution for board {judged}");
                return BoardReport::new(BoardStatus::BadInput, Some(cause));
            }
            Err(fault) => return BoardReport::unread(fault),
        };
        let label = printable(job.label);
        match job.board.verify(attempt, &job.limits) {
            Ok(()) => BoardReport {
                shown: Some(format!("{label}: {}", paint(GOOD, "valid"))),
                ..BoardReport::new(BoardStatus::Valid, None)
            },
            Err(VerifyError::Invalid(rule)) => BoardReport {
                shown: Some(format!("{label}: {} {rule}", paint(BAD, "invalid"))),
                cell: Some(console::json_point(&rule.cell())),
                ..BoardReport::new(BoardStatus::Invalid, Some(rule.to_string()))
            },
            Err(VerifyError::GaveUp(limit)) => BoardReport::gave_up(limit),
        }
    })?;
    match attempts.map_or(0, |attempts| attempts.len()) {
        found if found > judged && exit != Exit::BadInput => Err(Fault::bad_input(format!(
            "{solution} has {found} solutions for {}",
            plural(judged, "board")
        ))),
        _ => Ok(exit),
    }
}
