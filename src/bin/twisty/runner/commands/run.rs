//! `twisty run`

use twisty_grids::utils::printable;

use super::selection::{Selection, Source};
use crate::runner::answers::guesses;
use crate::runner::answers::record::Record;
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::project::Project;
use crate::runner::project::options::Build;
use crate::runner::session::Session;
use crate::runner::watcher;
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;

/// Solve each day's input (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty run 13
  twisty run 15 -p 2 --variant Jps
  echo 1352 | twisty run 13 -i -")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    source: Source,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: Build,
}

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let project = Project::locate()?;
    if args.watch {
        let again =
            |project: &_| solve(args, global, &Session::rebuild(project, &args.build, built_in)?);
        return watcher::repeat(&project, args.source.input.as_deref(), again);
    }
    solve(args, global, &Session::open(&project, &args.build, built_in)?)
}

fn solve(args: &Args, global: &Global, session: &Session) -> Result<Exit, Fault> {
    let mut failures = Failures::default();
    let names_inputs = args.source.input.as_ref().is_some_and(|path| path.is_dir());
    args.selection.for_each_part(session, &args.source, |solvers, input| {
        let mut exit = Exit::Success;
        for solver in if args.selection.variant.is_empty() { &solvers[..1] } else { solvers } {
            let record = session.solve(solver, input, input.timeout(global))?;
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
