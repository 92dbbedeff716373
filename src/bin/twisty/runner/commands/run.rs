//! `twisty run`

use std::path::PathBuf;

use twisty_grids::utils::printable;

use super::selection::Selection;
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::project::Project;
use crate::runner::session::Session;
use crate::runner::watcher;
use crate::shell::console::{self, BAD, DIM, GOOD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::variant;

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
    /// Read this file instead of the daily input; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Run this variant instead of the default one
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let project = Project::locate()?;
    if args.watch {
        let again = |project: &_| solve(args, global, &Session::rebuild(project, built_in)?);
        return watcher::repeat(&project, args.input.as_deref(), again);
    }
    solve(args, global, &Session::open(&project, built_in)?)
}

fn solve(args: &Args, global: &Global, session: &Session) -> Result<Exit, Fault> {
    let (mut failures, mut passed_over, mut ran) = (Failures::default(), Vec::new(), false);
    let exit = args.selection.for_each_part(session, args.input.as_deref(), |solvers, input| {
        let is_wanted = |variant: &str| {
            args.variant.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(variant))
        };
        let Some(solver) = solvers.iter().find(|solver| is_wanted(&solver.variant)) else {
            passed_over.extend(solvers.iter().map(|solver| solver.variant.clone()));
            return Ok(Exit::Success);
        };
        ran = true;
        let record = session.solve(solver, input, global.timeout)?;
        console::print(if global.json { console::json(&record) } else { describe(&record) })?;
        failures.tell(&record, record.expected.as_deref());
        Ok(record.status.exit())
    })?;
    match &args.variant {
        Some(name) if !ran && !passed_over.is_empty() => {
            Err(variant::unknown(name, passed_over.into_iter()))
        }
        _ => Ok(exit),
    }
}

fn describe(record: &Record) -> String {
    let variant =
        if record.variant == "default" { String::new() } else { format!(" ({})", record.variant) };
    let verdict = match record.status {
        Status::Ok => record.expected.as_ref().map(|_| paint(GOOD, "✓")),
        status => Some(paint(BAD, status.name())),
    };
    let time =
        record.total().map(|total| paint(DIM, format!("({})", console::duration(total.median))));
    let shown = if record.status == Status::Ok { printable } else { report::cut_short };
    let (inline, below) = match record.answer.as_deref().map(shown) {
        Some(answer) if answer.contains('\n') => (None, format!("\n{answer}\n")),
        answer => (answer, String::new()),
    };
    let words: Vec<_> = [inline, verdict, time].into_iter().flatten().collect();
    format!("{}{variant}: {}{below}", report::heading(record), words.join(" "))
}
