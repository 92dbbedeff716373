//! `twisty flow hint`

use std::path::PathBuf;

use twisty_grids::flow::{Hint, Position};
use twisty_grids::utils::printable;

use super::pack::{self, Boards, Status, Step, Verdict};
use crate::puzzles::flow::picture;
use crate::puzzles::flow::rules::RulesFlag;
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::output::Output;

/// Give the next step of a level in play and its reason, or the step to take back
///
/// A level in play is a screenshot, or a board with some pipes drawn as `solve` prints them. Cells
/// are named x,y, counted from 0,0 at the top left.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow hint shot.png
  twisty flow hint level.txt --pair R -o hint.png")]
pub struct Args {
    /// Levels in play, as text or screenshots; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give a step of the pair with this letter
    #[arg(long, value_name = "MARK")]
    pair: Option<char>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let screen = pack::screen();
    let boards = Boards { uses_pipes: true, ..Boards::new(&args.files, &args.rules) };
    boards.drawn_to(&args.output).for_each(global, &mut |job| {
        if let Some(Err(unknown)) = args.pair.map(|mark| job.board.pair_index(mark)) {
            return job.refuse(unknown);
        }
        let position = job.level.drawn.clone().unwrap_or_else(|| Position::new(job.board.clone()));
        let hint = match job.timed(|| position.hint(args.pair, &job.limits)) {
            Ok(hint) => hint,
            Err(error) => return Verdict::unsolved(job, error),
        };
        let (status, step) = match hint {
            Hint::Step { step, .. } => (Status::Step, Some(step)),
            Hint::Mistake { step, .. } => (Status::Mistake, Some(step)),
            Hint::Complete => (Status::Complete, None),
        };
        if let (Some(mark), Hint::Step { step, .. }) = (args.pair, &hint)
            && step.pair != args.pair
        {
            console::note(format!("{}: {mark} is already joined", job.label));
        }
        let draw = || picture::hint(job.label.to_owned(), &position, &hint);
        let above = job.in_color(screen, draw).map_or(String::new(), |it| it + "\n");
        Verdict {
            step: step.map(|step| Step {
                pair: step.pair,
                from: console::json_point(&step.from),
                to: console::json_point(&step.to),
            }),
            shown: Some(above + &printable(&format!("{}: {hint}", job.label))),
            picture: args.output.file.is_some().then(draw),
            ..Verdict::new(status, Some(hint.to_string()))
        }
    })
}
