//! `twisty flow convert`

use super::pack::{BoardReport, BoardStatus, Boards, Needs};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::output::Output;

/// Print boards from any format, or from a screenshot, in twisty's own format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow convert shot.png > level.txt
  twisty flow convert level.txt -o level.png
  twisty flow convert 'https://puzz.link/p?numlin/4/3/1i2g2g1i'")]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let mut gap = "";
    let needs = Needs { output: Some(&args.output), drawn_pipes: false };
    args.boards.for_each(global, needs, &mut |job| {
        let text = job.board.to_string();
        BoardReport {
            rows: Some(text.lines().map(str::to_owned).collect()),
            shown: Some(format!("{}{text}", std::mem::replace(&mut gap, "\n"))),
            ..BoardReport::new(BoardStatus::Converted, None)
        }
    })
}
