//! `twisty flow solve`

use itertools::Itertools;
use twisty_grids::flow::{Method, Strategy};

use super::pack::{BoardReport, BoardStatus, Boards, Needs};
use crate::puzzles::flow::{hint, picture};
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{self, Global, Positive};
use crate::shell::output::Output;
use crate::shell::variant;

/// Solve boards, or prove that they have no solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow solve level.txt
  twisty flow solve shot.png --hint 1
  twisty flow solve pack.txt --timeout 2 --json
  twisty flow solve level.txt --strategy order:RGB
  twisty flow solve level.txt -o solution.png")]
pub struct Args {
    /// Show only N paths of the solution, longest first
    #[arg(long, value_name = "N", conflicts_with = "strategy")]
    hint: Option<Positive>,
    #[arg(
        long,
        value_name = "NAME",
        help = format!("Use one complete method alone: {}", Method::NAMED.iter().join(", "))
    )]
    variant: Option<String>,
    /// Lay shortest routes greedily instead: easy-first, outside-in or order:MARKS
    #[arg(long, conflicts_with = "variant", value_parser = options::parsed::<Strategy>)]
    strategy: Option<Strategy>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let method = variant::find(args.variant.as_deref(), Method::NAMED)?.unwrap_or_default();
    let mut gap = "";
    let needs = Needs { output: Some(&args.output), drawn_pipes: false };
    args.boards.for_each(global, needs, &mut |job| {
        let (mut pipes, stuck) = match &args.strategy {
            Some(strategy) => match job.timed(|| job.board.lay_greedily(strategy)) {
                Ok(laid) => laid,
                Err(unknown) => return job.refuse(unknown),
            },
            None => match job.timed(|| job.board.solve(method, &job.limits)) {
                Ok(solution) => (solution, None),
                Err(error) => return BoardReport::unsolved(job, error),
            },
        };
        let status = if stuck.is_some() { BoardStatus::Stuck } else { BoardStatus::Solved };
        let mut report =
            BoardReport::new(status, stuck.map(|it| format!("the strategy is stuck: {it}")));
        if let Some(count) = args.hint {
            pipes = hint::longest_paths(&pipes, count.get());
        }
        let draw = || picture::pipes(job.label.to_owned(), &pipes);
        report.picture = args.output.file.is_some().then(draw);
        if global.json {
            let cells = |(mark, path): (char, Vec<_>)| {
                (mark, path.iter().map(console::json_point).collect())
            };
            report.paths = Some(pipes.paths().map(cells).collect());
        } else {
            let gap = std::mem::replace(&mut gap, "\n");
            // The plain form is the one that `flow verify` and `flow hint` read.
            let drawing = job.in_color(draw).unwrap_or_else(|| pipes.to_string());
            report.shown = Some(format!("{gap}{drawing}"));
        }
        report
    })
}
