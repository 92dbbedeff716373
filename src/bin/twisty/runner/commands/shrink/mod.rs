//! `twisty shrink`

mod reduce;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::utils::printable;

use self::reduce::Reducer;
use super::selection::{Selection, Source};
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::inputs::example_name;
use crate::runner::inputs::input::Input;
use crate::runner::ledger::answers_name;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::{Options, Session};
use crate::runner::solver::record::{Record, Status};
use crate::runner::views::{self, Failures};
use crate::runner::worker::program::Solver;
use crate::shell::exit::{Cause, Exit, Fault};
use crate::shell::progress::Progress;
use crate::shell::{console, files, paths, signals};

/// Reduce an input on which variants disagree, or one panics, to a small one with the same fault
///
/// At --timeout or Ctrl-C it prints the smallest so far. Exit code 1 means that there is no fault.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty shrink 5
  twisty shrink 5 -p 2 --checked --save overflow")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    source: Source,
    /// Keep the result as the example NAME
    #[arg(long, value_name = "NAME", value_parser = example_name)]
    save: Option<String>,
    #[command(flatten)]
    build: BuildFlags,
}

#[derive(Serialize)]
struct Line<'a> {
    year: u32,
    day: Day,
    part: u8,
    status: Status,
    text: &'a str,
    answers: BTreeMap<&'a str, Option<&'a str>>,
    message: Option<&'a str>,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (global, build) = (context.global, args.build.checked_if(false));
    let sessions = [context.open(&context.project(args.source.fallback())?, &build)?];
    let deadline = global.timeout.and_then(|limit| Instant::now().checked_add(limit));
    let (mut is_done, mut failures) = (false, Failures::default());
    let exit =
        args.selection.for_each_part(&sessions, &args.source, |session, solvers, input| {
            if is_done {
                return Ok(Exit::Success);
            }
            let options = Options::quietly_within(input.timeout_or_default(global));
            let attempt = |solver| {
                let start = Instant::now();
                session.solve(solver, input, options).map(|record| (record, start.elapsed()))
            };
            let (records, times): (Vec<_>, Vec<_>) =
                solvers.iter().map(attempt).process_results(|it| it.unzip())?;
            let Some(faulty) = find_fault(session, &records) else {
                failures.report_all(&records);
                return Ok(views::exit(&records));
            };
            is_done = true;
            let mut case = Case {
                session,
                input,
                solvers: faulty.iter().map(|&at| &solvers[at]).collect(),
                records: faulty.iter().map(|&at| records[at].clone()).collect(),
                // If a smaller input takes far longer than the whole, assume that the solver hangs.
                timeout: 3 * faulty.iter().map(|&at| times[at]).sum::<Duration>()
                    + Duration::from_millis(100),
            };
            let text = case.shrink(deadline)?;
            case.print(&text, global.json)?;
            args.save.as_ref().map_or(Ok(()), |name| case.save(name, &text))?;
            Ok(Exit::Success)
        })?;
    if is_done || exit == Exit::BadInput {
        return Ok(if exit == Exit::BadInput { exit } else { Exit::Success });
    }
    let hint = if build.checked { "" } else { " (--checked also finds overflows)" };
    Err(Fault::failed(format!("nothing to shrink: no variant panics, and no two disagree{hint}")))
}

/// The index of a record that panicked, or else of two that answered and differ.
fn find_fault(session: &Session, records: &[Record]) -> Option<Vec<usize>> {
    if let Some(at) = records.iter().position(|record| record.status == Status::Panic) {
        return Some(vec![at]);
    }
    let mut answers =
        records.iter().enumerate().filter_map(|(at, it)| Some((at, it.plain_answer()?)));
    let first =
        answers.next().filter(|_| session.judge(records[0].day, records[0].part).is_none())?;
    answers.find(|other| other.1 != first.1).map(|other| vec![first.0, other.0])
}

/// Where a record panicked. What the panic says there may change with the input.
fn place_of_panic(record: &Record) -> Option<&str> {
    record.message.as_deref().filter(|_| record.status == Status::Panic)?.split(": ").next()
}

/// One solver that panics, or two that disagree.
struct Case<'a> {
    session: &'a Session,
    input: &'a Input,
    solvers: Vec<&'a Solver>,
    /// Their records on the smallest input so far.
    records: Vec<Record>,
    timeout: Duration,
}

impl Case<'_> {
    fn shrink(&mut self, deadline: Option<Instant>) -> Result<String, Fault> {
        signals::hold();
        let (progress, whole) = (Progress::new(1), self.input.text.clone()?);
        let mut reducer = Reducer::new(&whole, |text: &str| {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(Fault::timed_out("--timeout"));
            }
            let has_fault = self.try_out(text)?;
            if has_fault {
                progress.working_on(&format!("down to {}", size(text)));
            }
            Ok(has_fault)
        });
        match reducer.run() {
            Err(fault) if matches!(fault.cause, Cause::TimedOut | Cause::Interrupted) => {
                signals::forget();
                console::note("stopped early, so this may not be the smallest");
            }
            outcome => outcome?,
        }
        Ok(reducer.best())
    }

    fn try_out(&mut self, text: &str) -> Result<bool, Fault> {
        let input = self.input.with_text(text);
        let options = Options::quietly_within(self.timeout);
        let mut records = Vec::new();
        for (solver, before) in self.solvers.iter().zip(&self.records) {
            let record = self.session.solve(solver, &input, options)?;
            if place_of_panic(&record) != place_of_panic(before)
                || record.answer.is_some() != before.answer.is_some()
            {
                return Ok(false);
            }
            records.push(record);
        }
        let has_fault = find_fault(self.session, &records).is_some();
        if has_fault {
            self.records = records;
        }
        Ok(has_fault)
    }

    fn print(&self, text: &str, json: bool) -> Result<(), Fault> {
        let first @ &Record { year, day, part, .. } = &self.records[0];
        let status = if self.records.len() == 1 { Status::Panic } else { Status::Disagrees };
        let message = first.message.as_deref().filter(|_| status == Status::Panic);
        if json {
            let answers =
                self.records.iter().map(|it| (&*it.variant, it.answer.as_deref())).collect();
            return Ok(console::print(console::json(&Line {
                year,
                day,
                part,
                status,
                text,
                answers,
                message,
            }))?);
        }
        let whole = self.input.text.as_deref().unwrap_or_default();
        console::eprint(&format!(
            "{}: from {} to {}",
            views::heading(first),
            size(whole),
            size(text)
        ));
        // The text alone goes to standard output, so that it can be piped on.
        console::print(text.split('\t').map(printable).join("\t"))?;
        for record in &self.records {
            let outcome = record.answer.as_deref().or(message).unwrap_or_default();
            console::eprint(&format!("{}: {}", record.variant, views::cut_short(outcome)));
        }
        Ok(())
    }

    fn save(&self, name: &str, text: &str) -> Result<(), Fault> {
        let (inputs, Record { day, part, .. }) = (&self.session.inputs, &self.records[0]);
        let path = inputs.path(&inputs.example(*day, name));
        let path =
            path.ok_or_else(|| Fault::bad_input("there is no input/ folder here to save it in"))?;
        if answers_name(&path).exists() || !files::create(&path, format!("{text}\n").as_bytes())? {
            return Err(files::fault(&path, "that example exists; pick another name"));
        }
        let mut answers = format!(
            "# Work out the right answer, and `twisty check` will test it.\n# part{part} = 0\n"
        );
        if self.input.env().next().is_some() {
            let variables: toml_edit::Table = self.input.env().collect();
            answers = format!("{answers}\n[env]\n{variables}");
        }
        files::create(&answers_name(&path), answers.as_bytes())?;
        console::note(format!(
            "saved {}; put its right answer in the .toml beside it",
            paths::name(&path)
        ));
        Ok(())
    }
}

fn size(text: &str) -> String {
    let text = text.trim_end_matches('\n');
    format!(
        "{} ({})",
        console::plural(text.lines().count(), "line"),
        console::plural(text.len(), "byte")
    )
}
