//! `twisty watch`

use std::path::Path;

use itertools::Itertools;

use super::selection::{self, Selection};
use crate::runner::context::{Context, Scope};
use crate::runner::day::Day;
use crate::runner::exercise::{Event, Options, PartReport, Policy, Trial, exercise};
use crate::runner::project::source::day_of;
use crate::runner::project::{Build, BuildFlags, days};
use crate::runner::solver::Status;
use crate::runner::unit_tests::{TestRecord, UnitTests};
use crate::runner::year::Year;
use crate::runner::{advice, views, watcher};
use crate::shell::console::{BOLD, DIM, paint, plural};
use crate::shell::exit::Fault;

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
    /// Run only input/YEAR/examples/dayN/NAME.txt, in place of the examples and the real input
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Do not run the day's unit tests
    #[arg(long)]
    no_tests: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let (build, mut followed) = (Build { from_source: true, ..args.build.checked_if(true) }, None);
    let find_years = || context.years(Scope::OneYear, &build);
    watcher::repeat(&context.reporter, &find_years, None, &mut |changed| {
        context.reporter.clear_screen()?;
        // The manifest may be what changed.
        let mut year = context.year(&build)?;
        year.reporter.shows_only_the_end = true;
        followed = changed.iter().filter_map(|file| day_of_saved(&year, file)).max().or(followed);
        let years = [year.compile()?];
        let written = || years[0].solvers.iter().map(|solver| solver.day);
        let day = args.day.or(followed.filter(|day| written().contains(day))).or(written().max());
        let selection = Selection::one_day(day, args.part);
        let chosen = selection.among(&years)?;
        chosen.iter().try_for_each(|(year, days)| solve(args, &selection, year, days[0]))
    })
}

/// The day that a file belongs to.
fn day_of_saved(year: &Year, file: &Path) -> Option<Day> {
    if file.extension()? == "rs" {
        return days::of_file(year.package().ok()?.source(), file);
    }
    // As in `day5.txt`, or `day5/sample.txt`. Twisty itself writes the answer files.
    let names = file.iter().rev().take(2).filter_map(|name| name.to_str()?.split('.').next());
    names.filter(|_| file.extension().is_some_and(|it| it == "txt")).find_map(day_of).map(Day)
}

/// An unconfirmed example may fail because it is wrong itself, so it does not count.
fn fails_surely(trial: &Trial) -> bool {
    !trial.has_passed() && !trial.first().unconfirmed
}

fn solve(args: &Args, selection: &Selection, year: &Year, day: Day) -> Result<(), Fault> {
    let tests = if args.no_tests { None } else { UnitTests::if_any(year, day, args.part)? };
    let input = year.stored_input(day, args.example.as_deref());
    let policy = Policy {
        examples: args.example.is_none(),
        tests: tests.as_ref(),
        overlaps_tests: true,
        input: Some(&input),
        solvers_for_input: &|part| {
            usize::from(args.example.is_some() || !part.examples.iter().any(fails_surely))
        },
        options: Options { is_patient: true, ..Options::default() },
    };
    let show = |event: Event<'_>| {
        match event {
            Event::Example(trial) => views::emit(&year.reporter, trial),
            Event::ExamplesDone(parts) => show_examples(year, parts)?,
            Event::Tests(records) => show_tests(year, records),
            Event::RealInput(trial) => {
                let [heading, outcome] =
                    [views::heading, views::outcome].map(|it| it(trial.first()));
                year.reporter.text(format!("{heading}  {outcome}"));
                views::emit(&year.reporter, trial);
                advice::explain(year, trial)?;
            }
        }
        Ok(())
    };
    exercise(year, day, selection.solvers(year, day), &policy, &show).map(drop)
}

/// As in `✓ 3 tests` or `✗ 1 of 3 tests`.
fn score(failed: usize, all: usize, noun: &str) -> String {
    let of = if failed == 0 { String::new() } else { format!(" {failed} of") };
    views::mark(failed == 0, &format!("{of} {}", plural(all, noun)))
}

fn show_examples(year: &Year, parts: &[PartReport]) -> Result<(), Fault> {
    for PartReport { examples, .. } in parts.iter().filter(|part| !part.examples.is_empty()) {
        let failed = examples.iter().filter(|trial| !trial.has_passed()).count();
        let is_in_doubt = failed > 0 && !examples.iter().any(fails_surely);
        let doubt = paint(DIM, if is_in_doubt { " (unconfirmed)" } else { "" });
        let (heading, all) = (views::heading(examples[0].first()), examples.len());
        year.reporter.text(format!("{heading}  {}{doubt}", score(failed, all, "example")));
    }
    // Only the first failure is spelled out. A later part often fails for the same reason, or is
    // not written yet. An unconfirmed example does not hide the failure after it.
    let failed = parts.iter().flat_map(|part| &part.examples).filter(|trial| !trial.has_passed());
    let shown = failed.take_while_inclusive(|trial| !fails_surely(trial));
    shown.take(2).try_for_each(|trial| advice::explain(year, trial))
}

fn show_tests(year: &Year, records: &[TestRecord]) {
    let failed = records.iter().filter(|record| record.status != Status::Ok).collect_vec();
    if let Some(first) = records.first() {
        let score = first.test.as_ref().map(|_| score(failed.len(), records.len(), "test"));
        let score = score.unwrap_or_else(|| views::mark(false, " they do not compile"));
        year.reporter
            .text(format!("{}  {score}", paint(BOLD, format!("Day {}, tests ", first.day))));
    }
    views::emit_tests(&year.reporter, records);
    views::explain_tests(&year.reporter, failed.into_iter().take(1));
}
