//! `twisty check`

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::selection::{InputFlags, Selection};
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::exercise::{DayReport, Event, Options, PartReport, Policy, Trial, exercise};
use crate::runner::inputs::{Input, padded_twin};
use crate::runner::ledger::answers::AnswerFile;
use crate::runner::ledger::answers_name;
use crate::runner::project::BuildFlags;
use crate::runner::solver::{Solver, Status};
use crate::runner::unit_tests::UnitTests;
use crate::runner::year::Year;
use crate::runner::{advice, views};
use crate::shell::console::{BAD, BOLD, DIM, GOOD, paint, plural, word};
use crate::shell::exit::{Exit, Fault};
use crate::shell::paths;

/// Run every variant on every input that has expected or rejected answers
///
/// An input's answers are in the .toml file of the same name, as `part1 = 11` and `part2 = "text"`.
/// Examples live in input/YEAR/examples/dayN/. The build is a release build, or a checked one with
/// --record.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty check
  twisty check 1-10 --tests
  twisty check --examples
  twisty check 13 --record")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Check only the examples, as in CI, where the daily inputs are absent
    #[arg(long)]
    examples: bool,
    /// Also run each day's unit tests
    #[arg(long)]
    tests: bool,
    /// Store the daily input's answers where all variants agree and none is expected yet
    #[arg(long, conflicts_with_all = ["variant", "examples"])]
    record: bool,
    /// Check again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildFlags,
}

/// What the last line counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tally {
    Passed,
    Failed,
    Recorded,
    Unchecked,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    // An expected answer judges a release build, but nothing judges an answer that is recorded.
    let build = args.build.checked_if(args.record);
    InputFlags::default().with_years(context, build, args.watch, |years| check(args, years))
}

pub(super) fn check(args: &Args, years: &[Year]) -> Result<(), Fault> {
    if years.iter().any(|year| year.inputs.embedded.is_some()) {
        return Err(Fault::failed(
            "nothing to check: there is no crate of solutions here, and no input/ folder. Run twisty \
             in your crate, or make one with `twisty init`",
        ));
    }
    let years = years.iter().map(|year| with_unwritten_parts(args, year)).collect_vec();
    let (chosen, mut tally) = (args.selection.among(&years)?, Vec::new());
    for (year, days) in &chosen {
        views::year_heading(year);
        let tests = args.tests.then(|| UnitTests::new(year, args.selection.part));
        for &day in days {
            let checked = check_day(args, year, day, tests.as_ref());
            tally.extend(year.reporter.recover(checked)?.unwrap_or_default());
        }
        let has_tests = |&day: &Day| matches!(UnitTests::if_any(year, day, None), Ok(Some(_)));
        if !args.tests && !year.is_precompiled && days.iter().any(has_tests) {
            let advice = "also have unit tests; `twisty check --tests` runs them";
            year.reporter.note(format!("the days of {} {advice}", year.number));
        }
    }
    let Some((Year { reporter, inputs, .. }, days)) = chosen.first() else { return Ok(()) };
    let count = |kind| tally.iter().filter(|&&it| it == kind).count();
    let is_success = reporter.exit() == Exit::Success;
    if count(Tally::Unchecked) < tally.len() {
        let mention = |kind, word| (count(kind) > 0).then(|| format!(", {} {word}", count(kind)));
        let others = [mention(Tally::Recorded, "recorded"), mention(Tally::Unchecked, "unchecked")];
        let others: String = others.into_iter().flatten().collect();
        let (passed, failed) = (count(Tally::Passed), count(Tally::Failed));
        let besides = if failed == 0 && !is_success { ", but see the errors above" } else { "" };
        let line = format!("{passed} passed, {failed} failed{others}{besides}");
        reporter.text(paint(if is_success { GOOD } else { BAD }, line));
    } else if is_success {
        let example = paths::name(&inputs.example_path(days[0], "sample"));
        return Err(Fault::failed(format!(
            "nothing to check: no input has expected answers. Put an example in {example} and \
             `part1 = ANSWER` in sample.toml beside it, or store the daily answers with --record"
        )));
    }
    Ok(())
}

/// Adds an empty solver to each part that has none, on the days that have answers or examples.
fn with_unwritten_parts(args: &Args, year: &Year) -> Year {
    let has_files = |&day: &Day| {
        let examples = year.inputs.example_files(day).map_or(true, |files| !files.is_empty());
        examples || !args.examples && year.inputs.has_ledger(day)
    };
    let days = Day::all().filter(|day| args.selection.variant.is_empty() && has_files(day));
    let parts = days.cartesian_product([1, 2]).filter(|&(day, it)| year.part(day, it).is_empty());
    let unwritten = parts.map(|(day, part)| Solver::unwritten(year.number, day, part));
    Year { solvers: year.solvers.iter().cloned().chain(unwritten).collect(), ..year.clone() }
}

fn check_day(
    args: &Args,
    year: &Year,
    day: Day,
    tests: Option<&UnitTests<'_>>,
) -> Result<Vec<Tally>, Fault> {
    let daily = (!args.examples).then(|| year.inputs.daily(day));
    daily.iter().filter_map(Input::content_fault).for_each(|fault| year.reporter.fault(&fault));
    daily.iter().filter_map(Input::foreign_warning).for_each(|it| year.reporter.note(it));
    let answers = answers_name(&year.inputs.daily_path(day));
    if let Some(twin) = padded_twin(&answers).filter(|_| !args.examples && !answers.exists()) {
        let [twin, answers] = [twin, answers].map(|path| paths::name(&path));
        year.reporter.note(format!("{twin} is not checked: rename it to {answers}"));
    }
    let solvers_for_input = |PartReport { solvers, .. }: &PartReport| {
        let Solver { part, program, .. } = &solvers[0];
        let is_wanted = |Input { ledger, .. }: &Input| {
            ledger.expected(*part).is_some()
                || program.is_some() && (args.record || ledger.rejections(*part).count() > 0)
        };
        if daily.iter().any(is_wanted) { solvers.len() } else { 0 }
    };
    let policy = Policy {
        examples: true,
        tests,
        overlaps_tests: false,
        input: daily.as_ref(),
        solvers_for_input: &solvers_for_input,
        options: Options { must_be_steady: args.record, ..Options::default() },
    };
    let parts = args.selection.solvers(year, day);
    let report = exercise(year, day, parts, &policy, &|event| show(year, event))?;

    let verdict = |has_passed| if has_passed { Tally::Passed } else { Tally::Failed };
    let mut tally =
        report.tests.iter().map(|test| verdict(test.status == Status::Ok)).collect_vec();
    for part in &report.parts {
        let records = part.examples.iter().chain(&part.real).flat_map(|trial| &trial.records);
        let judged = records.filter(|it| it.expected.is_some() || !it.is_ok());
        tally.extend(judged.map(|it| verdict(it.is_ok())));
        let Solver { part: number, program, .. } = &part.solvers[0];
        let is_unjudged = |it: &&Input| it.text.is_ok() && it.ledger.expected(*number).is_none();
        let has_failed = part.real.iter().any(|real| !real.has_passed());
        let unjudged = daily.as_ref().filter(|it| is_unjudged(it) && !has_failed);
        let is_unchecked = unjudged.is_some() || part.examples.is_empty() && part.real.is_none();
        let was_guessed = |input: &Input| input.ledger.rejections(*number).count() > 0;
        let is_to_record = |real: &&Trial| args.record && real.first().expected.is_none();
        if let Some(real) = part.real.as_ref().filter(is_to_record) {
            tally.extend(record(year, real, &report, part)?.then_some(Tally::Recorded));
        } else if is_unchecked && (program.is_some() || daily.iter().any(was_guessed)) {
            let input = unjudged.map_or(String::new(), |input| printable(&input.name) + "  ");
            let line =
                format!("· Day {day}, part {number}  {input}unchecked: it has no expected answer");
            year.reporter.aside(paint(DIM, line));
            tally.push(Tally::Unchecked);
        }
    }
    Ok(tally)
}

fn show(year: &Year, event: Event<'_>) -> Result<(), Fault> {
    let reporter = &year.reporter;
    match event {
        Event::Example(trial) | Event::RealInput(trial) => {
            let (first, variants) = (trial.first(), plural(trial.records.len(), "variant"));
            let failed = trial.records.iter().filter(|record| !record.is_ok());
            let mut failed = failed.map(|it| format!("{} {}", it.variant, word(it.status)));
            let detail = if !trial.disagreement().is_empty() {
                views::DISAGREEMENT.into()
            } else if trial.has_passed() {
                variants
            } else {
                failed.join(", ")
            };
            let (mark, input) =
                (views::mark(trial.has_passed(), ""), printable(&trial.input.title()));
            // An answer that nothing confirms has not passed. It is named once the day is done.
            if first.expected.is_some() || !trial.has_passed() {
                reporter.text(format!("{mark} {}  {input}  ({detail})", views::heading(first)));
            }
            views::emit(reporter, trial);
            advice::explain(year, trial)?;
        }
        Event::Tests(records) => {
            for record in records {
                let name = printable(record.test.as_deref().unwrap_or("the tests do not compile"));
                let heading = paint(BOLD, format!("Day {}, test  ", record.day));
                let mark = views::mark(record.status == Status::Ok, "");
                reporter.text(format!("{mark} {heading}  {name}"));
            }
            views::emit_tests(reporter, records);
            views::explain_tests(reporter, records);
        }
        Event::ExamplesDone(_) => {}
    }
    Ok(())
}

/// Stores the answer to the `real` input unless there is a reason to doubt it, and says whether it did.
fn record(year: &Year, real: &Trial, report: &DayReport, part: &PartReport) -> Result<bool, Fault> {
    let (first, path) = (real.first(), answers_name(&real.input.path));
    let place = format!("day {}, part {}", first.day, first.part);
    if let Some(doubt) = report.doubt(year, part) {
        year.reporter.note(format!("did not record {place}: {doubt}"));
        year.reporter.raise(Exit::Failed);
        return Ok(false);
    }
    let answer = first.answer.as_deref().unwrap_or_default();
    let stored = AnswerFile::update(&path, |file| {
        // Another command may have stored one meanwhile.
        if file.before.get(first.part) == real.input.ledger.answers.get(first.part) {
            file.set(first.part, answer);
        }
    });
    let is_stored = year.reporter.recover(stored)? == Some(true);
    if is_stored {
        let shown = if answer.contains('\n') { String::new() } else { format!(": {answer}") };
        let old = real.input.ledger.answers.get(first.part).map(|it| format!(", in place of {it}"));
        let (file, old) = (paths::name(&path), old.unwrap_or_default());
        year.reporter.note(format!("recorded {place} in {file}{shown}{old}"));
    }
    Ok(is_stored)
}
