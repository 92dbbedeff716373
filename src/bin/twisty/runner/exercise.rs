//! The one place that runs a day: its examples, then its unit tests, then the real input.

use std::thread;
use std::time::Duration;

use itertools::Itertools;

use super::day::Day;
use super::inputs::Input;
use super::ledger::answers_name;
use super::solver::measure::Stopwatch;
use super::solver::{Record, RunOptions, Solver, Status, steady};
use super::unit_tests::{TestRecord, UnitTests};
use super::year::Year;
use crate::shell::exit::{Exit, Fault};
use crate::shell::paths;
use crate::shell::progress::Progress;

/// How a part's solvers are run on one input.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// If it has no time limit, that of the input applies.
    pub run: RunOptions<'a>,
    /// Whether the first solver has no time limit, unless the user gave one.
    pub is_patient: bool,
    /// Whether an answer that nothing confirms must come out the same in several processes.
    pub must_be_steady: bool,
    /// Whether its time is what the user wants, so that nothing may run beside it.
    pub is_timed: bool,
    pub printing: Printing,
}

/// What becomes of what solvers print.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Printing {
    /// It is shown below a line that says whose it is.
    #[default]
    Labelled,
    Shown,
    Dropped,
}

/// A part's solvers on one input, with a record for each.
pub struct Trial {
    pub input: Input,
    pub solvers: Vec<Solver>,
    pub records: Vec<Record>,
}

impl Trial {
    /// Runs each solver. Where nothing else says which answer is right, they must agree.
    pub fn run(
        year: &Year,
        solvers: &[Solver],
        input: Input,
        options: Options<'_>,
    ) -> Result<Self, Fault> {
        input.ledger_fault.iter().for_each(|fault| year.reporter.fault(fault));
        let mut records: Vec<Record> = Vec::new();
        for solver in solvers {
            let is_patient = options.is_patient && records.is_empty();
            let inputs_limit =
                if is_patient { year.given_timeout(&input) } else { Some(year.time_limit(&input)) };
            let timeout = options.run.timeout.or(inputs_limit);
            let run = RunOptions { timeout, ..options.run };
            let place = format!("{}, on {}", solver.title(), input.name);
            let _progress = run.under.is_none().then(|| Progress::on(&place));
            let label = Some(&*place).filter(|_| options.printing == Printing::Labelled);
            let replay = format!("twisty replay {} -p {}", solver.day, solver.part);
            let solve = || match options.printing {
                Printing::Dropped => solver.solve_quietly(&input, timeout),
                _ => year
                    .reporter
                    .relay(label, &replay, |listener| solver.solve(&input, run, listener)),
            };
            let is_unjudged =
                input.ledger.expected(solver.part).is_none() && solver.judge.is_none();
            let mut record = if is_unjudged && options.must_be_steady {
                steady::solve(solver, &input, timeout, solvers.len(), options.is_timed, solve)?
            } else {
                solve()?
            };
            let peer = records.iter().find(|peer| is_unjudged && record.is_ok() && peer.is_ok());
            if let Some(peer) = peer.filter(|peer| peer.plain_answer() != record.plain_answer()) {
                record =
                    record.failing(Status::Disagrees, format!("differs from {}", peer.variant));
            }
            records.push(record);
        }
        Ok(Self { input, solvers: solvers.to_vec(), records })
    }

    /// Replaces each fast solver's one timing by the medians of about `time`'s worth.
    pub fn time(&mut self, year: &Year, time: Duration) -> Result<(), Fault> {
        let (input, timeout) = (&self.input, year.time_limit(&self.input));
        let runs = self.solvers.iter().zip(&mut self.records);
        for (solver, record) in runs.filter(|(_, record)| !steady::has_changed(record)) {
            let _progress = Progress::on(&format!("timing {}", solver.title()));
            Stopwatch { solver, input, record, timeout }.time(time)?;
        }
        Ok(())
    }

    /// The record of the solver that `run` uses.
    pub fn first(&self) -> &Record {
        &self.records[0]
    }

    /// The records that differ where nothing says which answer is right. It is empty if they agree.
    pub fn disagreement(&self) -> Vec<&Record> {
        let runs = self.solvers.iter().zip(&self.records);
        let unjudged = runs.filter(|(solver, it)| solver.judge.is_none() && it.expected.is_none());
        let answered = unjudged.map(|(_, record)| record).filter(|it| it.answer.is_some());
        let steady = answered.filter(|record| !steady::has_changed(record)).collect_vec();
        if steady.iter().map(|it| it.plain_answer()).all_equal() { Vec::new() } else { steady }
    }

    pub fn has_passed(&self) -> bool {
        self.records.iter().all(Record::is_ok)
    }

    pub fn exit(&self) -> Exit {
        self.records.iter().map(|record| record.status.exit()).max().unwrap_or_default()
    }
}

/// What a command wants of a day.
pub struct Policy<'a> {
    /// Whether the examples are run.
    pub examples: bool,
    /// The unit tests, if they are wanted.
    pub tests: Option<&'a UnitTests<'a>>,
    /// Whether the real input is run while the tests are still being built.
    pub overlaps_tests: bool,
    /// The real input. Its `[[case]]`s are run with the examples.
    pub input: Option<&'a Input>,
    /// How many of a part's solvers get the real input, given how its examples went.
    pub solvers_for_input: &'a dyn Fn(&PartReport) -> usize,
    /// For the real input.
    pub options: Options<'a>,
}

/// What a command may want to show while a day runs.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Example(&'a Trial),
    /// Every part has had its examples.
    ExamplesDone(&'a [PartReport]),
    Tests(&'a [TestRecord]),
    RealInput(&'a Trial),
}

pub struct PartReport {
    pub solvers: Vec<Solver>,
    pub examples: Vec<Trial>,
    pub real: Option<Trial>,
}

pub struct DayReport {
    pub parts: Vec<PartReport>,
    pub tests: Vec<TestRecord>,
    /// What speaks against every answer of the day.
    doubt: Option<&'static str>,
}

/// Runs a day's `parts`, which are the solvers of each.
pub fn exercise(
    year: &Year,
    day: Day,
    parts: Vec<Vec<Solver>>,
    policy: &Policy<'_>,
    observe: &(dyn Fn(Event<'_>) -> Result<(), Fault> + Sync),
) -> Result<DayReport, Fault> {
    let examples = if policy.examples { examples(year, day)? } else { Vec::new() };
    let faults = || examples.iter().chain(policy.input).flat_map(|input| &input.ledger_fault);
    faults().for_each(|fault| year.reporter.fault(fault));
    let unit_tests = policy.tests;
    let run_tests = move || {
        let records = unit_tests.map_or(Ok(Vec::new()), |tests| tests.run(day))?;
        observe(Event::Tests(&records)).map(|()| records)
    };
    thread::scope(|scope| {
        let overlapping = policy.overlaps_tests.then(|| scope.spawn(run_tests));
        let mut reports = Vec::new();
        for solvers in parts {
            let (part, mut trials) = (solvers[0].part, Vec::new());
            let cases = policy.input.into_iter().flat_map(|input| input.cases(part));
            for example in examples.iter().flat_map(|it| it.checks(part)).chain(cases) {
                // A first star brings part 2's example, before anybody can have written part 2.
                if solvers[0].program.is_none() && part == 2 && example.is_unconfirmed(part) {
                    year.reporter
                        .note(format!("day {day}, part 2 is unchecked: it is not written"));
                    continue;
                }
                let trial = Trial::run(year, &solvers, example, Options::default())?;
                observe(Event::Example(&trial))?;
                trials.push(trial);
            }
            reports.push(PartReport { solvers, examples: trials, real: None });
        }
        observe(Event::ExamplesDone(&reports))?;
        let earlier = if overlapping.is_none() { run_tests()? } else { Vec::new() };
        for report in &mut reports {
            let count = (policy.solvers_for_input)(report);
            if let Some(input) = policy.input.filter(|_| count > 0) {
                let trial =
                    Trial::run(year, &report.solvers[..count], input.clone(), policy.options)?;
                observe(Event::RealInput(report.real.insert(trial)))?;
            }
        }
        let tests = overlapping
            .map_or(Ok(earlier), |it| it.join().expect("running tests does not panic"))?;
        // An example in a broken file may have been missed.
        let broken = faults().next().map(|_| "an answer file cannot be read");
        let doubt = broken.or(unit_tests.and_then(|it| it.doubt(day)));
        Ok(DayReport { parts: reports, tests, doubt })
    })
}

/// A day's examples. Each file that cannot be checked gets a note.
fn examples(year: &Year, day: Day) -> Result<Vec<Input>, Fault> {
    for name in year.inputs.stray_files(day)? {
        year.reporter.note(format!("{name} is not checked: an example's name ends in .txt"));
    }
    let examples = year.inputs.examples(day)?;
    for example in examples.iter().filter(|it| it.text.is_ok() && it.ledger_fault.is_none()) {
        if !example.has_answer(1) && !example.has_answer(2) {
            let (name, file) = (&example.name, paths::name(&answers_name(&example.path)));
            year.reporter.note(format!("{name} is not checked: put `part1 = ANSWER` in {file}"));
        }
    }
    Ok(examples)
}

impl DayReport {
    /// The first reason not to trust a part's answer to the real input. Nothing is stored or sent
    /// while there is one.
    pub fn doubt(&self, year: &Year, part: &PartReport) -> Option<&'static str> {
        let Some(real) = &part.real else { return Some("the input was not run") };
        let first = real.first();
        let doubts = [
            (year.build.checked && first.status == Status::Panic, "the checked build panics"),
            (first.answer.is_none(), "the solver gave no answer"),
            (first.status == Status::Wrong, "the answer is known to be wrong"),
            (real.records.iter().any(steady::has_changed), steady::CHANGES),
            (real.input.ledger.has_foreign_input(), "the input is not this account's"),
            (!part.examples.iter().all(Trial::has_passed), "an example fails"),
            (self.doubt.is_some(), self.doubt.unwrap_or_default()),
            (!real.has_passed(), "the variants do not all give this answer"),
            (first.answer.iter().any(|it| it.trim().is_empty()), "the answer is empty"),
        ];
        doubts.into_iter().find_map(|(applies, doubt)| applies.then_some(doubt))
    }
}
