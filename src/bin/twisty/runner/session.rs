//! A crate's solvers, ready to run on its inputs.

use std::time::Duration;

use itertools::Itertools;

use super::answers::expected::tidy;
use super::answers::inputs::{Input, Inputs};
use super::answers::record::{Record, Status};
use super::built_in::{BuiltIn, Judge};
use super::day::Day;
use super::project::{Project, foreign};
pub use super::worker::execute::Solver;
use super::worker::execute::{Mode, Outcome, Worker};
use super::worker::serve::Ending;
use super::worker::timing::Timing;
use crate::shell::console;
use crate::shell::exit::Fault;

/// A variant that takes longer than this is timed by its one run.
const SLOW: Duration = Duration::from_millis(150);
/// A generous bound on repeating a variant that was fast the first time.
const REPEAT_LIMIT: Duration = Duration::from_secs(5);

pub struct Session {
    pub year: u32,
    pub inputs: Inputs,
    /// By day and part, with each default variant first.
    solvers: Vec<Solver>,
    worker: Worker,
    built_in: Option<BuiltIn>,
}

impl Session {
    pub fn open(project: &Project, own: BuiltIn) -> Result<Self, Fault> {
        let (worker, built_in) = match project {
            Project::Foreign(theirs) => (Worker(foreign::build(theirs)?), None),
            _ => (Worker(std::env::current_exe()?), Some(own)),
        };
        let (year, mut solvers) = worker.list()?;
        solvers.sort_by_key(|solver| (solver.day, solver.part));
        Ok(Self {
            year,
            inputs: Inputs::find(project, year, own.inputs),
            solvers,
            worker,
            built_in,
        })
    }

    /// Says so when the inputs are not the user's.
    pub fn announce_inputs(&self) {
        if self.inputs.are_built_in() {
            console::note(
                "there is no input/ folder here, so these are the inputs built into twisty",
            );
        }
    }

    /// The days that are written.
    pub fn days(&self) -> Vec<Day> {
        self.solvers.iter().map(|solver| solver.day).dedup().collect()
    }

    /// A day's solvers, in a group for each part, or for the one part asked for.
    pub fn parts(&self, day: Day, part: Option<u8>) -> Vec<&[Solver]> {
        let groups = self.solvers.chunk_by(|a, b| (a.day, a.part) == (b.day, b.part));
        groups
            .filter(|group| group[0].day == day && part.is_none_or(|part| group[0].part == part))
            .collect()
    }

    /// Runs a solver once, and holds its answer against the expected one.
    pub fn solve(
        &self,
        solver: &Solver,
        input: &Input,
        timeout: Option<Duration>,
    ) -> Result<Record, Fault> {
        let mut record = Record {
            year: self.year,
            day: solver.day,
            part: solver.part,
            variant: solver.variant.clone(),
            input: input.name.clone(),
            status: Status::Ok,
            answer: None,
            expected: input.answers.get(solver.part).map(str::to_owned),
            message: None,
            parse: None,
            solve: None,
        };
        let text = match &input.text {
            Ok(text) => text,
            Err(fault) => {
                return Ok(Record {
                    status: Status::BadInput,
                    message: Some(fault.to_string()),
                    ..record
                });
            }
        };
        (record.status, record.message) =
            match self.worker.execute(solver, text, Mode::Once, timeout)? {
                Outcome::TimedOut => {
                    (Status::Timeout, Some(console::timed_out(timeout.unwrap_or_default())))
                }
                Outcome::Crashed(cause) => (Status::Panic, Some(cause)),
                Outcome::Reported(report) => {
                    (record.parse, record.solve) =
                        (Timing::of(report.parse_ns), Timing::of(report.solve_ns));
                    match report.ending {
                        Ending::GeneratorFailed => {
                            (Status::BadInput, Some(format!("{}: {}", input.name, report.text)))
                        }
                        Ending::SolverFailed => (Status::Error, Some(report.text)),
                        Ending::Panic => (Status::Panic, Some(report.text)),
                        Ending::Answer => {
                            let answer = record.answer.insert(tidy(&report.text));
                            match self.judge(solver).map(|judge| judge(text, answer)) {
                                Some(Err(broken_rule)) => (Status::Wrong, Some(broken_rule)),
                                None if record
                                    .expected
                                    .as_ref()
                                    .is_some_and(|expected| expected != answer) =>
                                {
                                    (Status::Wrong, None)
                                }
                                _ => (Status::Ok, None),
                            }
                        }
                    }
                }
            };
        Ok(record)
    }

    fn judge(&self, solver: &Solver) -> Option<Judge> {
        (self.built_in?.judge)(solver.day, solver.part)
    }

    /// Replaces a fast solver's one timing by the medians of many.
    pub fn time(&self, solver: &Solver, input: &Input, record: &mut Record) -> Result<(), Fault> {
        let is_fast = record.total().is_some_and(|total| Duration::from_nanos(total.median) < SLOW);
        // A solver that only works once keeps its one timing.
        if let (Ok(text), Some(_), true) = (&input.text, &record.answer, is_fast)
            && let Outcome::Reported(report) =
                self.worker.execute(solver, text, Mode::Repeat, Some(REPEAT_LIMIT))?
            && report.ending == Ending::Answer
        {
            (record.parse, record.solve) =
                (Timing::of(report.parse_ns), Timing::of(report.solve_ns));
        }
        Ok(())
    }

    /// Runs one part's solvers on an input. Where nothing else says what is right, each is held
    /// against the first that answered.
    pub fn solve_all(
        &self,
        solvers: &[Solver],
        input: &Input,
        timeout: Duration,
    ) -> Result<Vec<Record>, Fault> {
        let solve = |solver| self.solve(solver, input, Some(timeout));
        let mut records: Vec<Record> = solvers.iter().map(solve).try_collect()?;
        self.cross_check(solvers, &mut records);
        Ok(records)
    }

    fn cross_check(&self, solvers: &[Solver], records: &mut [Record]) {
        let mut answered = records
            .iter_mut()
            .filter(|record| record.answer.is_some() && record.expected.is_none());
        let Some(first) = answered.next().filter(|_| self.judge(&solvers[0]).is_none()) else {
            return;
        };
        for record in answered.filter(|record| record.answer != first.answer) {
            record.status = Status::Disagrees;
            record.message = Some(format!("differs from {}", first.variant));
        }
    }
}
