//! `twisty flow count`

use std::num::NonZeroU64;

use twisty_grids::utils::printable;

use super::pack::{BoardReport, BoardStatus, Boards, Needs};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{Global, Positive};

/// Count each board's solutions exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow count level.txt
  twisty flow count pack.txt --limit 2")]
#[command(mut_arg("files", |it| it.help("Files of boards; - is standard input")))]
pub struct Args {
    /// Stop counting at N solutions; 2 checks whether the solution is unique
    #[arg(long, value_name = "N")]
    limit: Option<Positive<NonZeroU64>>,
    /// Give up on a board whose tables need more memory
    #[arg(long, value_name = "MIB", default_value = "1024")]
    memory: Positive,
    #[command(flatten)]
    boards: Boards,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    args.boards.for_each(global, Needs::default(), &mut |job| {
        let limits = job.limits.clone().with_memory_mib(args.memory.get());
        let count = match job.timed(|| job.board.count(args.limit.map(|it| it.0), &limits)) {
            Ok(count) => count,
            Err(limit) => return BoardReport::gave_up(limit),
        };
        let words =
            format!("{count} {}", if count.to_u64() == Some(1) { "solution" } else { "solutions" });
        let (status, message) = if count.reached_limit() {
            (BoardStatus::AtLeast, Some(format!("at least {words}")))
        } else {
            (BoardStatus::Counted, (count.to_u64() == Some(0)).then(|| job.with_reading(&words)))
        };
        let shown =
            Some(format!("{}: {}", printable(job.label), message.as_ref().unwrap_or(&words)));
        BoardReport { shown, count: Some(count.to_string()), ..BoardReport::new(status, message) }
    })
}
