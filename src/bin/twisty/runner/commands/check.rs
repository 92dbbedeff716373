//! `twisty check`

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::selection::Selection;
use super::watch;
use crate::runner::answers::expected;
use crate::runner::answers::inputs::{Input, answers_name};
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::report::{self, Failures};
use crate::runner::built_in::BuiltIn;
use crate::runner::project::Project;
use crate::runner::session::{Session, Solver};
use crate::shell::console::{self, BAD, GOOD, paint};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;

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
    #[arg(long)]
    record: bool,
    /// Go again whenever a source or input file changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args, global: &Global, built_in: BuiltIn) -> Result<Exit, Fault> {
    let project = Project::locate()?;
    if args.watch {
        return watch::run(&project, None);
    }
    project.hand_over()?;
    let session = Session::open(&project, built_in)?;
    if args.record && session.inputs.are_built_in() {
        return Err(Fault::bad_input("there is no input/ folder here to record answers in"));
    }
    session.announce_inputs();
    let mut check =
        Check { session: &session, global, failures: Failures::default(), passed: 0, failed: 0 };
    let mut exit = Exit::Success;
    let days = args.selection.days(&session, &mut exit);
    for &day in &days {
        let daily = session.inputs.daily(day);
        let names =
            session.inputs.with_answers(day).into_iter().chain(args.record.then(|| daily.clone()));
        for input in names.unique().map(|name| session.inputs.read(&name)) {
            exit.raise(input.answers_fault.as_ref().map_or(Exit::Success, Fault::report));
            let recording = args.record && input.name == daily && input.answers_fault.is_none();
            for part in [1, 2].into_iter().filter(|&part| {
                input.answers.get(part).is_some() && session.parts(day, Some(part)).is_empty()
            }) {
                console::note(format!(
                    "day {day} has no part {part}, so that answer in {} is not checked",
                    answers_name(&input.name)
                ));
            }
            for solvers in session.parts(day, args.selection.part) {
                if recording || input.answers.get(solvers[0].part).is_some() {
                    exit.raise(check.part(solvers, &input)?);
                }
            }
        }
    }

    let Check { passed, failed, .. } = check;
    if let (0, 0, Some(&day), Exit::Success) = (passed, failed, days.first(), exit) {
        let folder = session.inputs.examples_folder(day);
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
    session: &'a Session,
    global: &'a Global,
    failures: Failures,
    passed: usize,
    failed: usize,
}

impl Check<'_> {
    /// Runs one part's variants on one input. With no expected answer, it records theirs.
    fn part(&mut self, solvers: &[Solver], input: &Input) -> Result<Exit, Fault> {
        let records = self.session.solve_all(solvers, input, self.global.timeout_or_default())?;
        let lines = if self.global.json {
            records.iter().map(console::json).join("\n")
        } else {
            describe(&records)
        };
        console::print(lines)?;

        let first = &records[0];
        let reference = report::reference(&records);
        let mut exit = Exit::Success;
        for record in &records {
            self.failures.tell(record, reference);
            *if record.status == Status::Ok { &mut self.passed } else { &mut self.failed } += 1;
            exit.raise(record.status.exit());
        }
        if let (None, Some(answer), Some(path)) =
            (&first.expected, reference, self.session.inputs.path(&answers_name(&input.name)))
        {
            let what = format!("day {}, part {}", first.day, first.part);
            match (exit == Exit::Success).then(|| expected::record(&path, first.part, answer)) {
                Some(Ok(())) => console::note(format!("recorded {what} in {}", path.display())),
                Some(Err(fault)) => exit.raise(fault.report()),
                None => console::note(format!(
                    "did not record {what}: its variants must all give one answer"
                )),
            }
        }
        Ok(exit)
    }
}

fn describe(records: &[Record]) -> String {
    let failed = records.iter().filter(|record| record.status != Status::Ok);
    let failed =
        failed.map(|record| format!("{} {}", record.variant, record.status.name())).join(", ");
    let (mark, detail) = match failed.as_str() {
        "" => (paint(GOOD, "✓"), console::plural(records.len(), "variant")),
        _ => (paint(BAD, "✗"), failed),
    };
    format!("{mark} {}  {}  ({detail})", report::heading(&records[0]), printable(&records[0].input))
}
