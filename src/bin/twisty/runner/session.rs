//! A crate's solvers, ready to run on its inputs.

use std::time::Duration;

use itertools::Itertools;

use super::answers::inputs::{Input, Inputs};
use super::answers::letters;
use super::answers::record::{Record, Status};
use super::built_in::{BuiltIn, Judge, Reader};
use super::day::Day;
use super::project::options::Build;
use super::project::revision::{self, Revision};
use super::project::{self, Project};
use super::worker::execute::{Execution, Printing, execute, execute_under_tool};
use super::worker::program::{Solver, Worker};
use super::worker::protocol::Request;
use crate::shell::exit::{Cause, Fault};
use crate::shell::files;
use crate::shell::progress::Progress;

/// Options for running a solver.
#[derive(Clone, Copy, Default)]
pub struct Manner<'a> {
    pub timeout: Option<Duration>,
    /// How long to go on calling it after its answer.
    pub repeat: Duration,
    /// A tool and its arguments, to start the worker under.
    pub under: Option<&'a [String]>,
    /// Whether that tool prints to standard error, as it must under `--json`.
    pub keeps_stdout_clean: bool,
    /// Whether the command runs no other input, so that its printing needs no label.
    pub is_only_input: bool,
    /// Whether its printing is dropped.
    pub is_quiet: bool,
}

pub struct Session {
    pub project: Project,
    pub build: Build,
    pub inputs: Inputs,
    pub worker: Worker,
    /// Set where the days are this project's own.
    pub built_in: Option<BuiltIn>,
    /// Whether what solvers print is always dropped.
    pub is_quiet: bool,
    /// Whether the command covers other years too.
    pub is_one_of_several: bool,
    /// Whether a command that we suggest must name the year.
    pub needs_year_flag: bool,
}

impl Session {
    pub fn new(project: &Project, build: &Build, worker: Worker, built_in: BuiltIn) -> Self {
        Self {
            project: project.clone(),
            build: build.clone(),
            inputs: Inputs::find(project, worker.year, built_in.inputs),
            worker,
            built_in: (!matches!(project, Project::Foreign(_))).then_some(built_in),
            is_quiet: false,
            is_one_of_several: false,
            needs_year_flag: false,
        }
    }

    /// The code of a git revision, on today's inputs. It stays unpacked while the second value lives.
    pub fn at_revision(&self, name: &str) -> Result<(Self, Revision), Fault> {
        let today =
            self.project.solutions()?.ok_or_else(|| Fault::bad_input("there is no crate here"))?;
        let revision = revision::unpack(&today, name)?;
        let worker = project::worker::build(&revision.old_crate, &self.build)
            .map_err(|fault| fault.during(format!("at {name}")))?;
        let (project, build, inputs) =
            (self.project.clone(), self.build.clone(), self.inputs.clone());
        Ok((Self { project, build, inputs, worker, ..*self }, revision))
    }

    /// ` --year 2020`, where a suggested command needs that.
    pub fn year_flag(&self) -> String {
        if self.needs_year_flag { format!(" --year {}", self.worker.year) } else { String::new() }
    }

    /// Each day and part that has a solver.
    pub fn written_parts(&self) -> Vec<(Day, u8)> {
        self.worker.solvers.iter().map(|solver| (solver.day, solver.part)).dedup().collect()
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
        self.solve_with(solver, input, Manner { timeout, ..Manner::default() })
    }

    pub fn solve_with(
        &self,
        solver: &Solver,
        input: &Input,
        manner: Manner<'_>,
    ) -> Result<Record, Fault> {
        let record = Record::new(self.worker.year, solver, input);
        let text = match &input.text {
            Ok(text) => text,
            Err(fault) if fault.cause == Cause::TimedOut => {
                return Ok(record.failing(Status::Timeout, fault));
            }
            Err(fault) => return Ok(record.failing(Status::BadInput, fault)),
        };
        let (id, repeat) = (&*solver.id, manner.repeat);
        let once = Request::Solve { id, repeat };
        let limit = manner.timeout.map(|limit| limit.saturating_add(repeat));
        let execution = if let Some(tool) = manner.under {
            let command = |file: &str, replies: &str| {
                let request = Request::SolveFile { id, repeat, input: file, replies };
                let mut command = self.worker.under(tool, request);
                command.envs(input.answers.env.iter().cloned());
                if manner.keeps_stdout_clean {
                    command.stdout(std::io::stderr());
                }
                command
            };
            execute_under_tool(command, text, limit)
                .map_err(|it| Fault::from(it).during(format!("cannot run {}", tool[0])))?
        } else if manner.is_quiet {
            self.execute(once, input, Printing::Dropped, limit)?
        } else {
            let progress = Progress::new(1);
            let Solver { day, part, variant, .. } = solver;
            let place = format!("day {day}, part {part}, {variant}, on {}", input.name);
            progress.working_on(&place);
            let printing = match (self.is_quiet, manner.is_only_input) {
                (true, _) => Printing::Dropped,
                (_, true) => Printing::Shown,
                _ => Printing::Labelled(&place),
            };
            self.execute(once, input, printing, limit)?
        };
        Ok(self.judged(record.concluded(&execution, manner.timeout), text))
    }

    /// Starts the worker on an input, with that input's variables.
    pub fn execute(
        &self,
        request: Request<'_>,
        input: &Input,
        printing: Printing<'_>,
        timeout: Option<Duration>,
    ) -> Result<Execution, Fault> {
        let mut command = self.worker.command(request);
        command.envs(input.answers.env.iter().cloned());
        Ok(execute(command, input.text.as_ref().map_err(Fault::clone)?, printing, timeout)?)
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

    /// How to read a file that is given for these days.
    pub fn reader(&self, days: &[Day]) -> Reader {
        let own = days.iter().exactly_one().ok().zip(self.built_in);
        own.and_then(|(&day, built_in)| (built_in.reader)(day)).unwrap_or(files::read)
    }

    /// The judge of a part that can have several right answers.
    pub fn judge(&self, record: &Record) -> Option<Judge> {
        (self.built_in?.judge)(record.day, record.part)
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
