//! `twisty run`

use std::time::Duration;

use twisty_grids::utils::printable;

use super::selection::{InputFlags, Selection};
use crate::runner::context::Context;
use crate::runner::exercise::{Options, Printing, Trial};
use crate::runner::project::{Build, BuildFlags};
use crate::runner::solver::RunOptions;
use crate::runner::worker::program::Tool;
use crate::runner::year::Year;
use crate::runner::{advice, views};
use crate::shell::exit::Fault;
use crate::shell::options::{self, CommandLine};

/// Solve each day's input (the default command)
///
/// Your crate is built with overflow checks, unless --release or --under is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty run 13
  twisty run 15 -p 2 --variant Jps
  twisty run 5 -p 1 --checked --under 'gdb --args'
  echo 1352 | twisty run 13 -i -")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    input_flags: InputFlags,
    /// Start the solver under a debugger or a profiler, built with symbols
    #[arg(long, value_name = "'TOOL ARGS'", conflicts_with = "watch")]
    under: Option<CommandLine>,
    /// Go on calling the solver for this long, for a profiler's sake
    #[arg(long, value_name = "SECS", value_parser = options::seconds)]
    repeat: Option<Duration>,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    // A profiler should see the release build, and nothing else confirms the other answers.
    let build =
        Build { symbols: args.under.is_some(), ..args.build.checked_if(args.under.is_none()) };
    args.input_flags.with_years(context, build, args.watch, |years| solve(args, years))
}

fn solve(args: &Args, years: &[Year]) -> Result<(), Fault> {
    let chosen = args.selection.on(years, !args.input_flags.is_daily())?;
    let is_folder = args.input_flags.input.as_ref().is_some_and(|path| path.is_dir());
    let is_only_input = !is_folder && chosen.iter().flat_map(|(_, days)| days).count() == 1;
    for days @ (year, _) in &chosen {
        views::year_heading(year);
        let keeps_stdout_clean = year.reporter.is_json;
        let under = args.under.as_ref().map(|it| Tool { words: &it.words, keeps_stdout_clean });
        let options = Options {
            run: RunOptions { timeout: None, repeat: args.repeat.unwrap_or_default(), under },
            is_patient: true,
            printing: if is_only_input { Printing::Shown } else { Printing::Labelled },
            ..Options::default()
        };
        args.selection.for_each_part(days, &args.input_flags, |solvers, input| {
            let count = if args.selection.variant.is_empty() { 1 } else { solvers.len() };
            for solver in solvers[..count].chunks(1) {
                let trial = Trial::run(year, solver, input.clone(), options)?;
                year.reporter.text(describe(&trial, is_folder));
                views::emit(&year.reporter, &trial);
                advice::explain(year, &trial)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn describe(trial: &Trial, names_input: bool) -> String {
    let record = trial.first();
    let variant = (record.variant != "default").then(|| format!(" ({})", record.variant));
    let input =
        (names_input || record.case.is_some()).then(|| format!(", {}", trial.input.title()));
    let details = printable(&variant.into_iter().chain(input).collect::<String>());
    format!("{}{details}: {}", views::heading(record), views::outcome(record))
}
