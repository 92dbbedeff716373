//! `twisty watch`

use std::io::{IsTerminal, stdout};

use itertools::Itertools;

use super::selection::{self, Selection};
use crate::runner::answers::guesses;
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::Session;
use crate::runner::{trial, watcher};
use crate::shell::console::{self, BAD, DIM, GOOD, paint, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;

/// On each save, run the examples, and then the real input for each part that passes them
///
/// The build catches overflows, unless --release is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty watch
  twisty watch 5 -p 2")]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest]
    day: Option<Day>,
    /// Only this part
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let global = context.global;
    watcher::repeat(&[context.project(Fallback::Refuse)?], None, |_| {
        if !global.json && stdout().is_terminal() {
            console::clear_screen()?;
        }
        let session =
            context.rebuild(&context.project(Fallback::Refuse)?, &args.build.checked_if(true))?;
        let selection = Selection::one_day(args.day, args.part, &session);
        let mut exit =
            selection.validate(std::slice::from_ref(&session), Session::written_parts)?;
        for day in selection.days(&session) {
            exit.raise(round(&session, &selection, day, global)?);
        }
        Ok(exit)
    })
}

fn round(
    session: &Session,
    selection: &Selection,
    day: Day,
    global: &Global,
) -> Result<Exit, Fault> {
    let examples = trial::examples(session, day)?;
    let daily = session.inputs.read(&session.inputs.daily(day));
    let (mut exit, mut failed) = (daily.report_answers_fault(), Vec::new());
    for solvers in selection.solvers(session, day) {
        let tried = trial::run(session, &solvers, &examples, global)?;
        if global.json {
            tried.iter().try_for_each(|record| console::print(console::json(record)))?;
        }
        let passes = report::exit(&tried) == Exit::Success;
        let real = passes
            .then(|| session.solve(&solvers[0], &daily, daily.timeout(global)))
            .transpose()?;
        if !global.json {
            console::print(describe(&tried, real.as_ref()))?;
        }
        if let Some(real) = &real {
            if global.json {
                console::print(console::json(real))?;
            }
            guesses::point_out(&session.inputs, real);
        }
        failed.extend(tried.into_iter().chain(real).filter(|record| record.status != Status::Ok));
    }
    // Only the first failure is spelled out. A later part often fails for the same reason, or is
    // not written yet.
    if let Some(first) = failed.first() {
        Failures::default().tell(first, first.expected.as_deref());
    }
    exit.raise(report::exit(&failed));
    Ok(exit)
}

/// One part's line. There is a record of the real input unless an example failed.
fn describe(tried: &[Record], real: Option<&Record>) -> String {
    let count =
        |records: &mut dyn Iterator<Item = &Record>| records.map(|it| &it.input).dedup().count();
    let examples = plural(count(&mut tried.iter()), "example");
    let Some(real) = real else {
        let failed = count(&mut tried.iter().filter(|record| record.status != Status::Ok));
        return format!(
            "{}  {}",
            report::heading(&tried[0]),
            paint(BAD, format!("✗ {failed} of {examples}"))
        );
    };
    let examples = if tried.is_empty() {
        paint(DIM, "no example")
    } else {
        paint(GOOD, format!("✓ {examples}"))
    };
    format!("{}  {examples}  {}", report::heading(real), report::outcome(real))
}
