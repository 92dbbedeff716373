//! `twisty flow hint`

use twisty_grids::flow::{Hint, Position};
use twisty_grids::utils::printable;

use super::pack::{BoardReport, BoardStatus, Boards, HintStep, Needs};
use crate::puzzles::flow::picture;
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
#[command(mut_arg("files", |it| it.help("Levels in play, as text or screenshots; - is standard input")))]
pub struct Args {
    /// Give a step of the pair with this letter
    #[arg(long, value_name = "MARK")]
    pair: Option<char>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let needs = Needs { output: Some(&args.output), drawn_pipes: true };
    args.boards.for_each(global, needs, &mut |job| {
        if let Some(Err(unknown)) = args.pair.map(|mark| job.board.pair_index(mark)) {
            return job.refuse(unknown);
        }
        let position = job.level.drawn.clone().unwrap_or_else(|| Position::new(job.board.clone()));
        let hint = match job.timed(|| position.hint(args.pair, &job.limits)) {
            Ok(hint) => hint,
            Err(error) => return BoardReport::unsolved(job, error),
        };
        let (status, step) = match hint {
            Hint::Step { step, .. } => (BoardStatus::Step, Some(step)),
            Hint::Mistake { step, .. } => (BoardStatus::Mistake, Some(step)),
            Hint::Complete => (BoardStatus::Complete, None),
        };
        if let (Some(mark), Hint::Step { step, .. }) = (args.pair, &hint)
            && step.pair != args.pair
        {
            console::note(format!("{}: {mark} is already joined", job.label));
        }
        let draw = || picture::hint(job.label.to_owned(), &position, &hint);
        let above = job.in_color(draw).map_or(String::new(), |it| it + "\n");
        BoardReport {
            step: step.map(|step| HintStep {
                pair: step.pair,
                from: console::json_point(&step.from),
                to: console::json_point(&step.to),
            }),
            shown: Some(above + &printable(&format!("{}: {hint}", job.label))),
            picture: args.output.file.is_some().then(draw),
            ..BoardReport::new(status, Some(hint.to_string()))
        }
    })
}
