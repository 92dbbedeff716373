//! `twisty run`

use std::time::Duration;

use twisty_grids::utils::printable;

use super::headings::YearHeadings;
use super::selection::{Selection, Source};
use crate::runner::context::Context;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::{Options, Session};
use crate::runner::solver::record::Record;
use crate::runner::views::{self, Failures};
use crate::runner::{advice, watcher};
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{self, Global};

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
    source: Source,
    /// Start the solver under a debugger or a profiler, built with symbols
    #[arg(long, value_name = "'TOOL ARGS'", value_parser = tool, conflicts_with = "watch")]
    under: Option<Box<[String]>>,
    /// Go on calling the solver for this long, for a profiler's sake
    #[arg(long, value_name = "SECS", value_parser = options::seconds)]
    repeat: Option<Duration>,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildFlags,
}

fn tool(text: &str) -> Result<Box<[String]>, &'static str> {
    // On Windows a backslash belongs to a path.
    let words = shlex::split(&if cfg!(windows) { text.replace('\\', "/") } else { text.into() });
    words
        .filter(|words| !words.is_empty())
        .map(Vec::into)
        .ok_or("expected a command, as in 'gdb --args'")
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let locate = || args.source.years(context, args.source.fallback());
    // A profiler should see the release build, and nothing else confirms the other answers.
    let build = args.build.checked_if(args.under.is_none()).with_symbols(args.under.is_some());
    if args.watch {
        return watcher::repeat(&locate()?.projects, args.source.input.as_deref(), |_| {
            let (sessions, exit) = Context::sessions(&locate()?, |it| context.rebuild(it, &build))?;
            Ok(exit.max(solve(args, context.global, &sessions)?))
        });
    }
    let (sessions, exit) = Context::sessions(&locate()?, |it| context.open(it, &build))?;
    Ok(exit.max(solve(args, context.global, &sessions)?))
}

fn solve(args: &Args, global: &Global, sessions: &[Session]) -> Result<Exit, Fault> {
    let (mut failures, mut years) = (Failures::default(), YearHeadings::new(global));
    let is_folder = args.source.input.as_ref().is_some_and(|path| path.is_dir());
    let days = sessions.iter().flat_map(|session| args.selection.days_for(session, &args.source));
    let is_only_input = !is_folder && days.count() == 1;
    args.selection.for_each_part(sessions, &args.source, |session, solvers, input| {
        years.show(session)?;
        let options = Options {
            timeout: input.timeout(global),
            repeat: args.repeat.unwrap_or_default(),
            under: args.under.as_deref(),
            keeps_stdout_clean: global.json,
            is_only_input,
            ..Options::default()
        };
        let mut exit = Exit::Success;
        for solver in if args.selection.variant.is_empty() { &solvers[..1] } else { solvers } {
            let record = session.solve(solver, input, options)?;
            console::print(if global.json {
                console::json(&record)
            } else {
                describe(&record, is_folder)
            })?;
            failures.report(&record, record.expected.as_deref());
            if record.unconfirmed {
                advice::give(
                    session,
                    std::slice::from_ref(solver),
                    input,
                    std::slice::from_ref(&record),
                )?;
            }
            exit.raise(record.status.exit());
        }
        Ok(exit)
    })
}

fn describe(record: &Record, names_input: bool) -> String {
    let variant =
        if record.variant == "default" { String::new() } else { format!(" ({})", record.variant) };
    let input = if names_input || record.case.is_some() {
        format!(", {}", printable(&record.source()))
    } else {
        String::new()
    };
    format!("{}{variant}{input}: {}", views::heading(record), views::outcome(record))
}
