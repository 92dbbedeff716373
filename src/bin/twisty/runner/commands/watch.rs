//! `twisty watch`

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::thread;

use itertools::Itertools;

use super::selection::{self, Selection};
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::options::BuildFlags;
use crate::runner::project::source::day_of;
use crate::runner::project::{Project, days};
use crate::runner::session::{Options, Session};
use crate::runner::solver::record::{Record, Status};
use crate::runner::trial::{self, Trial};
use crate::runner::unit_tests::{self, TestRecord};
use crate::runner::views::{self, Failures};
use crate::runner::watcher;
use crate::shell::console::{self, BAD, BOLD, DIM, GOOD, paint, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;

/// On each save, run the examples, the real input for each part that passes them, and the unit tests
///
/// The build catches overflows, unless --release is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty watch
  twisty watch 5 -p 2")]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest, and then the one whose file you save]
    day: Option<Day>,
    /// Only this part
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
    /// Do not run the day's unit tests
    #[arg(long)]
    no_tests: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (global, mut followed) = (context.global, None);
    watcher::repeat(&[context.project(Fallback::Refuse)?], None, |changed| {
        if !global.json && stdout().is_terminal() {
            console::clear_screen()?;
        }
        // The manifest may be what changed.
        let project = context.project(Fallback::Refuse)?;
        if args.day.is_none() {
            followed = saved_day(&project, changed)?.or(followed);
        }
        let session = context.rebuild(&project, &args.build.checked_if(true))?;
        let day = args.day.or(followed.filter(|day| session.days().contains(day)));
        let selection = Selection::one_day(day, args.part, &session);
        let exit = selection.validate(std::slice::from_ref(&session), Session::written_parts)?;
        let Some(&day) = selection.days(&session).first() else { return Ok(exit) };
        thread::scope(|scope| {
            // The tests need a build of their own, which the answers do not wait for.
            let tests = scope.spawn(|| {
                let is_wanted = !args.no_tests && unit_tests::may_exist(&session, day);
                let records =
                    is_wanted.then(|| unit_tests::run(&session, &[day], args.part, global.timeout));
                report_tests(&records.transpose()?.unwrap_or_default(), global)
            });
            let answers = solve(&session, &selection, day, global).unwrap_or_else(|it| it.report());
            Ok(answers.max(tests.join().expect("running tests does not panic")?))
        })
    })
}

/// The latest day that one of the `changed` files belongs to.
fn saved_day(project: &Project, changed: &[&Path]) -> Result<Option<Day>, Fault> {
    let source = if changed.is_empty() { None } else { project.solutions()?.map(|it| it.source()) };
    let day = |&file: &&Path| {
        if file.extension().is_some_and(|it| it == "rs") {
            return days::of_file(source.as_ref()?, file);
        }
        // As in `day5.txt`, or `day5/sample.txt`. Twisty itself writes the answer files.
        let names = file.iter().rev().take(2).filter_map(|name| name.to_str()?.split('.').next());
        names.filter(|_| file.extension().is_some_and(|it| it == "txt")).find_map(day_of).map(Day)
    };
    Ok(changed.iter().filter_map(day).max())
}

fn solve(
    session: &Session,
    selection: &Selection,
    day: Day,
    global: &Global,
) -> Result<Exit, Fault> {
    let examples = trial::examples(session, day)?;
    let daily = session.inputs.read(&session.inputs.daily(day));
    let (mut exit, mut failed) = (daily.report_answers_fault(), Vec::new());
    for solvers in selection.solvers(session, day) {
        let trials = trial::run(session, &solvers, &examples, global)?;
        if global.json {
            trials
                .iter()
                .flat_map(|it| &it.records)
                .try_for_each(|it| console::print(console::json(it)))?;
        }
        // An unconfirmed example may fail because it is wrong itself.
        let goes_on = trials.iter().all(|trial| trial.has_passed() || trial.is_unconfirmed());
        let real = goes_on
            .then(|| session.solve(&solvers[0], &daily, Options::within(daily.timeout(global))));
        let real = real.transpose()?;
        if !global.json {
            console::print(describe(&trials, real.as_ref()))?;
        } else if let Some(real) = &real {
            console::print(console::json(real))?;
        }
        let real = real.map(|record| Trial { example: daily.clone(), records: vec![record] });
        for trial in trials.into_iter().chain(real).filter(|trial| !trial.has_passed()) {
            exit.raise(views::exit(&trial.records));
            failed.push((solvers.clone(), trial));
        }
    }
    // Only the first failure is spelled out. A later part often fails for the same reason, or is
    // not written yet. An unconfirmed example does not hide the failure after it.
    for (solvers, trial) in
        failed.iter().take_while_inclusive(|(_, trial)| trial.is_unconfirmed()).take(2)
    {
        trial.report(session, solvers, &mut Failures::default())?;
    }
    Ok(exit)
}

/// One part's line. There is a record of the real input unless a confirmed example failed.
fn describe(trials: &[Trial], real: Option<&Record>) -> String {
    let examples = plural(trials.len(), "example");
    let examples = match trials.iter().filter(|trial| !trial.has_passed()).count() {
        _ if trials.is_empty() => paint(DIM, "no example"),
        0 => paint(GOOD, format!("✓ {examples}")),
        failed if real.is_some() => paint(BAD, format!("✗ {failed} of {examples} (unconfirmed)")),
        failed => paint(BAD, format!("✗ {failed} of {examples}")),
    };
    match real {
        Some(real) => format!("{}  {examples}  {}", views::heading(real), views::outcome(real)),
        None => format!("{}  {examples}", views::heading(&trials[0].records[0])),
    }
}

fn report_tests(records: &[TestRecord], global: &Global) -> Result<Exit, Fault> {
    let failed = records.iter().filter(|record| record.status != Status::Ok).collect_vec();
    if global.json {
        records.iter().try_for_each(|record| console::print(console::json(record)))?;
    } else if let Some(first) = records.first() {
        let tests = plural(records.len(), "test");
        let verdict = match failed.len() {
            0 => paint(GOOD, format!("✓ {tests}")),
            _ if first.test.is_none() => paint(BAD, "✗ they do not compile"),
            count => paint(BAD, format!("✗ {count} of {tests}")),
        };
        console::print(format!(
            "{}  {verdict}",
            paint(BOLD, format!("Day {}, tests ", first.day))
        ))?;
    }
    failed.first().iter().for_each(|record| record.report());
    Ok(if failed.is_empty() { Exit::Success } else { Exit::Failed })
}
