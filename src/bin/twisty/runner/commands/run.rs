//! `twisty run`

use std::time::Duration;

use twisty_grids::utils::printable;

use super::selection::{Selection, Source};
use crate::runner::answers::guesses;
use crate::runner::answers::record::Record;
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::project::Project;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::{Manner, Session};
use crate::runner::watcher;
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{self, Global};

/// Solve each day's input (the default command)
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

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let project = Project::locate()?;
    if args.watch {
        let again = |project: &_| {
            solve(
                args,
                global,
                &Session::rebuild(project, &args.build.checked_if(false), built_in)?,
            )
        };
        return watcher::repeat(&project, args.source.input.as_deref(), again);
    }
    let build = args.build.checked_if(false).with_symbols(args.under.is_some());
    solve(args, global, &Session::open(&project, &build, built_in)?)
}

fn solve(args: &Args, global: &Global, session: &Session) -> Result<Exit, Fault> {
    let mut failures = Failures::default();
    let names_inputs = args.source.input.as_ref().is_some_and(|path| path.is_dir());
    args.selection.for_each_part(session, &args.source, |solvers, input| {
        let mut exit = Exit::Success;
        for solver in if args.selection.variant.is_empty() { &solvers[..1] } else { solvers } {
            let record = session.solve_with(
                solver,
                input,
                Manner {
                    timeout: input.timeout(global),
                    repeat: args.repeat.unwrap_or_default(),
                    under: args.under.as_deref(),
                    keeps_stdout_clean: global.json,
                    is_quiet: false,
                },
            )?;
            console::print(if global.json {
                console::json(&record)
            } else {
                describe(&record, names_inputs)
            })?;
            failures.tell(&record, record.expected.as_deref());
            if args.source.is_daily() {
                guesses::point_out(&session.inputs, &record);
            }
            exit.raise(record.status.exit());
        }
        Ok(exit)
    })
}

fn describe(record: &Record, names_input: bool) -> String {
    let variant =
        if record.variant == "default" { String::new() } else { format!(" ({})", record.variant) };
    let input = if names_input { format!(", {}", printable(&record.input)) } else { String::new() };
    format!("{}{variant}{input}: {}", report::heading(record), report::outcome(record))
}
