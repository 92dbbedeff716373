//! `twisty check`

use std::path::Path;

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::selection::Selection;
use crate::runner::answers::expected;
use crate::runner::answers::inputs::{Input, answers_name, padded_twin};
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::options::BuildFlags;
use crate::runner::session::Session;
use crate::runner::watcher;
use crate::runner::worker::program::Solver;
use crate::shell::console::{self, BAD, GOOD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::paths;

/// Run every variant on every input that has expected answers
///
/// An input's answers are in the .toml file of the same name, as `part1 = 11` and `part2 = "text"`.
/// Examples live in input/YEAR/examples/dayN/.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty check
  twisty check 14 --watch
  twisty check 13 --record")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Store the daily input's answers where all variants agree and none is stored yet
    #[arg(long, conflicts_with = "variant")]
    record: bool,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let global = context.global;
    let project = context.project(Fallback::Refuse)?;
    let build = args.build.checked_if(args.record);
    if args.watch {
        let again = |_: &[&Path]| check(args, global, &context.rebuild(&project, &build)?);
        return watcher::repeat(std::slice::from_ref(&project), None, again);
    }
    check(args, global, &context.open(&project, &build)?)
}

fn check(args: &Args, global: &Global, session: &Session) -> Result<Exit, Fault> {
    if args.record && session.inputs.are_built_in() {
        return Err(Fault::bad_input("there is no input/ folder here to record answers in"));
    }
    session.inputs.announce();
    let mut check = Check {
        args,
        global,
        session,
        failures: Failures::default(),
        passed: 0,
        failed: 0,
        has_run: false,
    };
    let mut exit =
        args.selection.validate(std::slice::from_ref(session), Session::written_parts)?;
    let days = args.selection.days(session);
    for &day in &days {
        exit.raise(check.day(day)?);
    }

    let Check { passed, failed, has_run, .. } = check;
    if let (false, Some(&day), Exit::Success) = (has_run, days.first(), exit) {
        let folder = paths::name(&session.inputs.examples_folder(day));
        return Err(Fault::failed(format!(
            "nothing to check: no input has expected answers. Put an example in \
             {folder}/sample.txt and `part1 = ANSWER` in sample.toml beside it, \
             or store the daily answers with --record"
        )));
    }
    if !global.json && passed + failed > 0 {
        let style = if exit == Exit::Success { GOOD } else { BAD };
        let besides =
            if failed == 0 && exit != Exit::Success { ", but see the errors above" } else { "" };
        console::print(paint(style, format!("{passed} passed, {failed} failed{besides}")))?;
    }
    Ok(exit)
}

struct Check<'a> {
    args: &'a Args,
    session: &'a Session,
    global: &'a Global,
    failures: Failures,
    passed: usize,
    failed: usize,
    /// An answer that is only being recorded neither passes nor fails.
    has_run: bool,
}

impl Check<'_> {
    fn day(&mut self, day: Day) -> Result<Exit, Fault> {
        let inputs = &self.session.inputs;
        let parts = self.args.selection.solvers(self.session, day);
        // What the examples come to, for each part.
        let mut verdicts = vec![Exit::Success; parts.len()];
        let mut exit = Exit::Success;
        for name in inputs.examples(day)? {
            let input = inputs.read(&name);
            let fault = self.survey(day, &input);
            for (solvers, verdict) in parts.iter().zip(&mut verdicts) {
                verdict.raise(fault);
                if input.answers.get(solvers[0].part).is_some() {
                    verdict.raise(report::exit(&self.part(solvers, &input)?));
                }
                exit.raise(*verdict);
            }
        }

        let daily = inputs.daily(day);
        let path = inputs.path(&answers_name(&daily));
        if !self.args.record && !inputs.exists(&answers_name(&daily)) {
            if let Some((twin, path)) = path.and_then(|path| Some((padded_twin(&path)?, path))) {
                let [twin, path] = [twin, path].map(|path| paths::name(&path));
                console::note(format!("{twin} is not checked: rename it to {path}"));
            }
            return Ok(exit);
        }
        let input = inputs.read(&daily);
        exit.raise(self.survey(day, &input));
        for (solvers, examples) in parts.iter().zip(verdicts) {
            let is_known = input.answers.get(solvers[0].part).is_some();
            let store_in =
                path.as_ref().filter(|_| self.args.record && input.answers_fault.is_none());
            if is_known || store_in.is_some() {
                let records = self.part(solvers, &input)?;
                exit.raise(report::exit(&records));
                if let (false, Some(path)) = (is_known, store_in) {
                    exit.raise(store(&records, examples, path));
                }
            }
        }
        Ok(exit)
    }

    /// Tells of whatever in an input's answers file cannot be checked.
    fn survey(&self, day: Day, input: &Input) -> Exit {
        let file = paths::name(&answers_name(input.name.as_ref()));
        let answered = [1, 2].into_iter().filter(|&part| input.answers.get(part).is_some());
        for part in answered.clone().filter(|&part| self.session.parts(day, Some(part)).is_empty())
        {
            console::note(format!(
                "day {day} has no part {part}, so that answer in {file} is not checked"
            ));
        }
        if answered.count() == 0
            && input.text.is_ok()
            && input.answers_fault.is_none()
            && !self.args.record
        {
            console::note(format!("{} is not checked: {file} has no answer", input.name));
        }
        input.report_answers_fault()
    }

    /// Runs one part's variants on one input, and reports on them.
    fn part(&mut self, solvers: &[Solver], input: &Input) -> Result<Vec<Record>, Fault> {
        let records =
            self.session.solve_all(solvers, input, input.timeout_or_default(self.global))?;
        let is_known = input.answers.get(solvers[0].part).is_some();
        let lines = if self.global.json {
            records.iter().map(console::json).join("\n")
        } else {
            describe(&records, is_known)
        };
        console::print(lines)?;
        self.failures.tell_all(&records);
        report::suggest_shrinking(&records, input);
        let failed = records.iter().filter(|record| record.status != Status::Ok).count();
        self.failed += failed;
        self.passed += if is_known { records.len() - failed } else { 0 };
        self.has_run = true;
        Ok(records)
    }
}

/// Records one part's answer, if nothing speaks against it.
fn store(records: &[Record], examples: Exit, path: &Path) -> Exit {
    let Some(answer) = report::reference(records) else { return Exit::Success };
    let what = format!("day {}, part {}", records[0].day, records[0].part);
    if examples != Exit::Success {
        console::note(format!("did not record {what}: its examples must pass first"));
    } else if report::exit(records) != Exit::Success {
        console::note(format!("did not record {what}: its variants must all give one answer"));
    } else if let Err(fault) = expected::record(path, records[0].part, answer) {
        return fault.report();
    } else {
        let shown =
            if answer.contains('\n') { String::new() } else { format!(": {}", printable(answer)) };
        console::note(format!("recorded {what} in {}{shown}", paths::name(path)));
    }
    Exit::Success
}

fn describe(records: &[Record], is_known: bool) -> String {
    let failed = records.iter().filter(|record| record.status != Status::Ok);
    let failed =
        failed.map(|record| format!("{} {}", record.variant, record.status.name())).join(", ");
    let variants = console::plural(records.len(), "variant");
    let (mark, detail) = match failed.as_str() {
        "" if is_known => (paint(GOOD, "✓"), variants),
        "" => ("·".into(), variants + ", no expected answer"),
        _ => (paint(BAD, "✗"), failed),
    };
    format!("{mark} {}  {}  ({detail})", report::heading(&records[0]), printable(&records[0].input))
}
