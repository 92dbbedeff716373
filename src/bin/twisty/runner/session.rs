//! A crate's solvers, ready to run on its inputs.

use std::process::Command;
use std::time::Duration;

use itertools::Itertools;

use super::answers::inputs::{Input, Inputs};
use super::answers::letters;
use super::answers::record::{Record, Status};
use super::built_in::{BuiltIn, Judge};
use super::day::Day;
use super::project::options::Build;
use super::project::{self, Project};
use super::worker::execute::{Execution, Printing, execute};
use super::worker::program::{Solver, Worker};
use super::worker::timing::Timing;
use crate::shell::console;
use crate::shell::exit::{Cause, Fault};
use crate::shell::progress::Progress;

/// A variant that takes longer than this is timed by its one run.
const SLOW: Duration = Duration::from_millis(150);
/// A generous bound on repeating a variant that was fast the first time.
const REPEAT_LIMIT: Duration = Duration::from_secs(5);

pub struct Session {
    pub inputs: Inputs,
    pub worker: Worker,
    /// Set where the days are this project's own.
    built_in: Option<BuiltIn>,
}

impl Session {
    pub fn open(project: &Project, build: &Build, own: BuiltIn) -> Result<Self, Fault> {
        if build.is_plain() && project.is_built_in() {
            return Ok(Self::new(project, Worker::own()?, own));
        }
        Self::rebuild(project, build, own)
    }

    /// Builds the days as they are written now, even where this program has them built in.
    /// Only a library is built, so this program is never rebuilt while it runs.
    pub fn rebuild(project: &Project, build: &Build, own: BuiltIn) -> Result<Self, Fault> {
        let solutions = project.solutions()?;
        if solutions.is_none() && !build.is_plain() {
            console::note(
                "there is no crate here to build, so the built-in days run as they were compiled",
            );
        }
        let worker = solutions.map_or_else(Worker::own, |theirs| project::build(&theirs, build))?;
        Ok(Self::new(project, worker, own))
    }

    fn new(project: &Project, worker: Worker, own: BuiltIn) -> Self {
        let built_in = (!matches!(project, Project::Foreign(_))).then_some(own);
        Self { inputs: Inputs::find(project, worker.year, own.inputs), worker, built_in }
    }

    /// The days that are written.
    pub fn days(&self) -> Vec<Day> {
        self.worker.solvers.iter().map(|solver| solver.day).dedup().collect()
    }

    /// A day's solvers, in a group for each part, or for the one part asked for.
    pub fn parts(&self, day: Day, part: Option<u8>) -> Vec<&[Solver]> {
        let groups = self.worker.solvers.chunk_by(|a, b| (a.day, a.part) == (b.day, b.part));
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
        let record = Record::new(self.worker.year, solver, input);
        let text = match &input.text {
            Ok(text) => text,
            Err(fault) if fault.cause == Cause::TimedOut => {
                return Ok(record.failing(Status::Timeout, fault));
            }
            Err(fault) => return Ok(record.failing(Status::BadInput, fault)),
        };
        let progress = Progress::new(1);
        progress.working_on(&format!(
            "day {}, part {}, {}, on {}",
            solver.day, solver.part, solver.variant, input.name
        ));
        let command = self.command(&["once", &solver.id], input);
        let execution = execute(command, text, Printing::Shown, timeout)?;
        Ok(self.judged(record.concluded(&execution, timeout), text))
    }

    fn command(&self, arguments: &[&str], input: &Input) -> Command {
        let mut command = self.worker.command(arguments);
        command.envs(input.answers.env.iter().cloned());
        command
    }

    fn judged(&self, record: Record, input: &str) -> Record {
        let Some(answer) = &record.answer else { return record };
        match self.judge(&record).map(|judge| judge(input, answer)) {
            Some(Err(broken_rule)) => record.failing(Status::Wrong, broken_rule),
            None if record
                .expected
                .as_ref()
                .is_some_and(|expected| !letters::same(expected, answer)) =>
            {
                Record { status: Status::Wrong, ..record }
            }
            Some(Ok(())) | None => record,
        }
    }

    fn judge(&self, record: &Record) -> Option<Judge> {
        (self.built_in?.judge)(record.day, record.part)
    }

    /// Replaces a fast solver's one timing by the medians of many.
    pub fn time(
        &self,
        solver: &Solver,
        input: &Input,
        record: &mut Record,
        timeout: Duration,
    ) -> Result<(), Fault> {
        let is_fast = record.total().is_some_and(|total| Duration::from_nanos(total.median) < SLOW);
        if let (Ok(text), Some(_), true) = (&input.text, &record.answer, is_fast) {
            let command = self.command(&["repeat", &solver.id, "300"], input);
            let Execution { facts, .. } =
                execute(command, text, Printing::Dropped, Some(REPEAT_LIMIT.min(timeout)))?;
            // A solver that only works once keeps its one timing.
            if let Some(solve) = Timing::of(facts.numbers("solve")) {
                (record.parse, record.solve) = (Timing::of(facts.numbers("parse")), Some(solve));
            }
        }
        Ok(())
    }

    /// Runs one part's solvers on an input, and cross-checks them.
    pub fn solve_all(
        &self,
        solvers: &[Solver],
        input: &Input,
        timeout: Duration,
    ) -> Result<Vec<Record>, Fault> {
        let solve = |solver| self.solve(solver, input, Some(timeout));
        let mut records: Vec<Record> = solvers.iter().map(solve).try_collect()?;
        self.cross_check(&mut records);
        Ok(records)
    }

    /// Where nothing else says what is right, holds each record against the first that answered.
    pub fn cross_check(&self, records: &mut [Record]) {
        let mut unjudged = records.iter_mut().filter(|record| {
            record.answer.is_some() && record.expected.is_none() && self.judge(record).is_none()
        });
        if let Some(first) = unjudged.next() {
            for record in unjudged.filter(|record| record.plain_answer() != first.plain_answer()) {
                record.status = Status::Disagrees;
                record.message = Some(format!("differs from {}", first.variant));
            }
        }
    }
}
