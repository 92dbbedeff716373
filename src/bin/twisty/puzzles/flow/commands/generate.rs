//! `twisty flow generate`

use std::hash::{BuildHasher, RandomState};

use serde_json::json;
use twisty_grids::flow::{GenerateError, Generator};

use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{self, Global, Positive};
use crate::shell::progress::Progress;

/// Make a board with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty flow generate 9x9
  twisty flow generate 12x8 --colors 10 --seed 7 > level.txt
  twisty flow generate 7x7 --count 30 > pack.txt")]
pub struct Args {
    /// The board's width and height
    #[arg(value_name = "WxH", value_parser = options::size)]
    size: (usize, usize),
    /// The number of pairs [default: at most 1.5 times the longer side]
    #[arg(long, value_name = "N")]
    colors: Option<usize>,
    /// The same seed gives the same board in this release [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print a pack of N boards, from the seed and those that follow it
    #[arg(long, value_name = "N", default_value = "1")]
    count: Positive,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let generator =
        args.colors.into_iter().fold(Generator::new(args.size.0, args.size.1), Generator::colors);
    global.exit_at_timeout();
    let count = args.count.get();
    let progress = Progress::new(count);
    for index in 0..count {
        let seed = seed.wrapping_add(index as u64);
        progress.working_on("looking for a board with one solution");
        let board = generator.generate(seed).map_err(|error| match error {
            GenerateError::NotFound => Fault::failed(error),
            _ => Fault::bad_input(error),
        })?;
        progress.advance(1);
        if global.json {
            let rows: Vec<_> = board.to_string().lines().map(str::to_owned).collect();
            console::print(console::json(&json!({ "seed": seed, "rows": rows })))?;
        } else {
            console::print(format!("{}{board}", if index == 0 { "" } else { "\n" }))?;
        }
        if console::is_closed() {
            break;
        }
    }
    drop(progress);
    if !global.json && args.seed.is_none() {
        let made = if count == 1 { "board" } else { "pack" };
        console::note(format!("--seed {seed} makes this {made} again"));
    }
    Ok(Exit::Success)
}
