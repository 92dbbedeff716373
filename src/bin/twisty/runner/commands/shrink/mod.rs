//! `twisty shrink`

mod reduce;

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use twisty_grids::utils::printable;

use self::reduce::Reducer;
use super::second_opinion::Comparison;
use crate::runner::context::Context;
use crate::runner::exercise::{Options, Printing, Trial};
use crate::runner::inputs::{Input, example_name};
use crate::runner::ledger::answers_name;
use crate::runner::project::BuildFlags;
use crate::runner::reporter::{Reporter, object};
use crate::runner::solver::{Record, RunOptions, Solver, Status};
use crate::runner::views;
use crate::runner::year::Year;
use crate::shell::console::{SEE_TIMEOUT, plural};
use crate::shell::exit::{Cause, Exit, Fault};
use crate::shell::progress::Progress;
use crate::shell::{files, options, paths, signals};

/// Reduce an input on which variants disagree, or one panics or hangs, to a small one with the same fault
///
/// At --timeout or Ctrl-C it prints the smallest so far. Exit code 1 means that there is no fault.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty shrink 5
  twisty shrink 5 --with 'python3 day5.py {}'
  twisty shrink 5 --against HEAD
  twisty shrink 5 -p 2 --checked --save overflow")]
pub struct Args {
    #[command(flatten)]
    comparison: Comparison,
    /// The fault to keep is a variant that runs for longer than this
    #[arg(long, value_name = "SECS", value_parser = options::seconds)]
    hang: Option<Duration>,
    /// Keep the result as the example NAME
    #[arg(long, value_name = "NAME", value_parser = example_name)]
    save: Option<String>,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let (comparison, reporter) = (&args.comparison, &context.reporter);
    let scope = comparison.input_flags.one_year_scope();
    // A checked build rejects a reduced input that overflows, which would be another fault.
    let build = args.build.checked_if(comparison.has_second_opinion());
    let overflows = if build.checked { "" } else { " (--checked also finds overflows)" };
    let (mut start, mut is_done, mut have_all_answered) = (None, false, true);
    comparison.for_each_part(context, scope, build, |year, solvers, input| {
        if is_done {
            return Ok(());
        }
        // The builds do not count toward the time limit.
        let start = start.get_or_insert_with(Instant::now);
        let deadline = context.global.timeout.and_then(|limit| start.checked_add(limit));
        let run = RunOptions { timeout: args.hang, ..RunOptions::default() };
        let options = Options { run, printing: Printing::Dropped, ..Options::default() };
        let trial = Trial::run(year, solvers, input, options)?;
        if args.hang.is_none() && trial.records.iter().any(|it| it.status == Status::Timeout) {
            reporter.note("`shrink --hang SECS` finds a small input on which a variant hangs");
        }
        let Some(mut faulty) = faulty(&trial, args.hang.is_some()) else {
            views::explain(reporter, &trial);
            have_all_answered &= trial.records.iter().all(|record| record.answer.is_some());
            let is_input_bad = trial.exit() == Exit::BadInput;
            reporter.raise(if is_input_bad { Exit::BadInput } else { Exit::Success });
            return Ok(());
        };
        is_done = true;
        let text = shrink(&mut faulty, args.hang, deadline, reporter)?;
        show(reporter, &faulty, &text);
        args.save.as_ref().map_or(Ok(()), |name| save(year, &faulty, name, &text))
    })?;
    if is_done || reporter.exit() == Exit::BadInput {
        return Ok(());
    }
    Err(Fault::failed(if !have_all_answered {
        "nothing to shrink: a variant gave no answer, but did not panic".into()
    } else if args.hang.is_some() {
        "nothing to shrink: every variant answers within --hang".into()
    } else {
        if !comparison.has_second_opinion() {
            reporter.note("--with COMMAND or --against REV adds a second opinion to disagree with");
        }
        format!("nothing to shrink: no variant panics, and no two disagree{overflows}")
    }))
}

/// The trial with only one solver that hung or panicked, or else with two that answered and differ.
fn faulty(trial: &Trial, seeks_hang: bool) -> Option<Trial> {
    let runs = || trial.solvers.iter().cloned().zip(trial.records.iter().cloned());
    let with_status = |status| runs().find(|(_, record)| record.status == status);
    let hang = with_status(Status::Timeout).filter(|_| seeks_hang);
    let failure = hang.or_else(|| with_status(Status::Panic));
    let differing = || {
        let mut answered =
            runs().filter(|(solver, it)| solver.judge.is_none() && it.answer.is_some());
        let first = answered.next()?;
        // A second opinion comes last, and is the one that the user wants to hear.
        let other =
            answered.rfind(|(_, record)| record.plain_answer() != first.1.plain_answer())?;
        Some(vec![first, other])
    };
    let runs = failure.map(|it| vec![it]).or_else(differing)?;
    let (solvers, records) = runs.into_iter().unzip();
    Some(Trial { input: trial.input.clone(), solvers, records })
}

/// How a record failed to answer, if it did. Of a panic only the place counts, because what it says
/// may change with the input.
fn symptom(record: &Record) -> Option<(Status, &str)> {
    let message = record.message.as_deref().filter(|_| record.answer.is_none())?;
    Some((record.status, message.split(": ").next()?))
}

/// The smallest text with the trial's fault. The trial is left with its records on that text.
fn shrink(
    trial: &mut Trial,
    hang: Option<Duration>,
    deadline: Option<Instant>,
    reporter: &Reporter,
) -> Result<String, Fault> {
    signals::hold();
    // If a smaller input takes far longer than the whole, assume that the solver hangs.
    let elapsed: Duration = trial.records.iter().map(|record| record.elapsed).sum();
    let timeout = hang.unwrap_or(3 * elapsed + Duration::from_millis(100));
    let (progress, whole) = (Progress::new(1), trial.input.text.clone()?);
    let outside_answer = |solvers: &[Solver], records: &[Record]| {
        solvers.iter().zip(records).find(|(solver, _)| solver.is_outside())?.1.answer.clone()
    };
    let whole_answer = outside_answer(&trial.solvers, &trial.records);
    let (mut has_answered, mut is_outside_constant) = (true, whole_answer.is_some());
    let mut reducer = Reducer::new(&whole, |text: &str| {
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(Fault::timed_out("--timeout"));
        }
        let input = trial.input.with_text(text);
        // Texts that a solver cannot take come in streaks, and then a second run would be wasted.
        let records = solve(&trial.solvers, &input, timeout, has_answered)?;
        has_answered = records[0].answer.is_some();
        is_outside_constant &=
            outside_answer(&trial.solvers, &records).is_none_or(|it| Some(it) == whole_answer);
        let has_fault = records.iter().map(symptom).eq(trial.records.iter().map(symptom))
            && records.iter().map(Record::plain_answer).all_unique();
        if has_fault {
            trial.records = records;
            progress.working_on(&format!("down to {}", size(text)));
        }
        Ok(has_fault)
    });
    match reducer.run() {
        Err(fault) if matches!(fault.cause, Cause::TimedOut | Cause::Interrupted) => {
            signals::forget();
            reporter.note("stopped early, so this may not be the smallest");
        }
        outcome => outcome?,
    }
    let best = reducer.best();
    if is_outside_constant && best.len() < whole.trim_end().len() {
        reporter.note(
            "`with` gave one answer for every input, so it may not be reading {} or standard input",
        );
    }
    Ok(best)
}

/// Runs one solver, and any second one if the first answers. If that `is_likely`, an outside program
/// starts at once. Two of the crate's own never do, as they may use one scratch file.
fn solve(
    solvers: &[Solver],
    input: &Input,
    timeout: Duration,
    is_likely: bool,
) -> Result<Vec<Record>, Fault> {
    let solve = |solver: &Solver| solver.solve_quietly(input, Some(timeout));
    thread::scope(|scope| {
        let early = solvers.get(1).filter(|second| is_likely && second.is_outside());
        let early = early.map(|second| scope.spawn(|| solve(second)));
        let first = solve(&solvers[0])?;
        let second = match early {
            Some(running) => Some(running.join().expect("running a solver does not panic")),
            None => solvers.get(1).filter(|_| first.answer.is_some()).map(solve),
        };
        [Ok(first)].into_iter().chain(second).collect()
    })
}

fn show(reporter: &Reporter, trial: &Trial, text: &str) {
    let first @ Record { year, day, part, .. } = trial.first();
    let status = if trial.records.len() == 1 { first.status } else { Status::Disagrees };
    let message = first.message.as_deref().filter(|_| first.answer.is_none());
    // The limit here is that of `--hang`.
    let message = message.map(|it| it.trim_end_matches(SEE_TIMEOUT));
    if reporter.is_json {
        let answers: BTreeMap<_, _> =
            trial.records.iter().map(|it| (&it.variant, &it.answer)).collect();
        return reporter.json(&object!(year, day, part, status, text, answers, message));
    }
    let whole = trial.input.text.as_deref().unwrap_or_default();
    reporter.message(format!("{}: from {} to {}", views::heading(first), size(whole), size(text)));
    // The text alone goes to standard output, so that it can be piped on.
    reporter.text(text.split('\t').map(printable).join("\t"));
    for record in &trial.records {
        let outcome = record.answer.as_deref().or(message).unwrap_or_default();
        reporter.message(format!("{}: {}", record.variant, views::cut_short(outcome)));
    }
}

fn save(year: &Year, trial: &Trial, name: &str, text: &str) -> Result<(), Fault> {
    let (Record { day, part, .. }, env) = (trial.first(), &trial.input.ledger.answers.env);
    let path = year.inputs.example_path(*day, name);
    if year.inputs.embedded.is_some() {
        return Err(Fault::bad_input("there is no input/ folder here to save it in"));
    } else if answers_name(&path).exists() || !files::create(&path, format!("{text}\n").as_bytes())?
    {
        return Err(files::fault(&path, "that example exists; pick another name"));
    }
    let mut answers = format!(
        "# Work out the right answer, and `twisty check` will test it.\n# part{part} = 0\n"
    );
    if !env.is_empty() {
        answers =
            format!("{answers}\n[env]\n{}", env.iter().cloned().collect::<toml_edit::Table>());
    }
    files::create(&answers_name(&path), answers.as_bytes())?;
    year.reporter
        .note(format!("saved {}; put its right answer in the .toml beside it", paths::name(&path)));
    Ok(())
}

fn size(text: &str) -> String {
    let text = text.trim_end_matches('\n');
    format!("{} ({})", plural(text.lines().count(), "line"), plural(text.len(), "byte"))
}
