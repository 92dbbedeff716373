//! A crate's solvers, ready to run on its inputs.

use std::time::Duration;

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::built_in::{BuiltIn, Judge, Reader};
use super::day::Day;
use super::inputs::Inputs;
use super::inputs::input::Input;
use super::project::options::Build;
use super::project::revision::{self, Revision};
use super::project::{self, Project};
use super::solver::record::{Record, Status};
use super::solver::verdict::{self, Standard};
use super::worker::program::{Execution, Job, Solver, Tool, Worker};
use super::worker::protocol::Task;
use crate::shell::console::{self, DIM, paint};
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::progress::Progress;

/// Options for running a solver.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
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
    /// The record that it must agree with, if no answer is expected.
    pub peer: Option<&'a Record>,
}

impl Options<'_> {
    pub fn within(timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..Self::default() }
    }

    pub fn quietly_within(timeout: Duration) -> Self {
        Self { is_quiet: true, ..Self::within(timeout) }
    }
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

    /// Runs a solver once, and judges its answer.
    pub fn solve(
        &self,
        solver: &Solver,
        input: &Input,
        options: Options<'_>,
    ) -> Result<Record, Fault> {
        let Options { timeout, peer, .. } = options;
        let standard =
            Standard { input, timeout, judge: self.judge(solver.day, solver.part), peer };
        let record = Record::new(self.worker.year, solver, input);
        Ok(match &input.text {
            Ok(text) => {
                let execution = self.start(solver, input, text, options)?;
                verdict::conclude(record, Ok(&execution), &standard)
            }
            Err(fault) => verdict::conclude(record, Err(fault), &standard),
        })
    }

    /// Runs one part's solvers on an input. Where no answer is expected, they must agree.
    pub fn solve_all(
        &self,
        solvers: &[Solver],
        input: &Input,
        options: Options<'_>,
    ) -> Result<Vec<Record>, Fault> {
        let mut records: Vec<Record> = Vec::new();
        for solver in solvers {
            let peer = options.peer.or(records.iter().find(|record| record.status == Status::Ok));
            records.push(self.solve(solver, input, Options { peer, ..options })?);
        }
        Ok(records)
    }

    fn start(
        &self,
        solver: &Solver,
        input: &Input,
        text: &str,
        options: Options<'_>,
    ) -> Result<Execution, Fault> {
        let (Solver { day, part, variant, id }, repeat) = (solver, options.repeat);
        let limit = options.timeout.map(|limit| limit.saturating_add(repeat));
        let keeps_stdout_clean = options.keeps_stdout_clean;
        let under = options.under.map(|words| Tool { words, keeps_stdout_clean });
        let env = &input.ledger.answers.env;
        let job = Job { task: Task::Solve(repeat), text, env, timeout: limit, under };
        let place = format!("day {day}, part {part}, {variant}, on {}", input.name);
        let _progress = (!options.is_quiet && under.is_none())
            .then(|| Progress::new(1))
            .inspect(|it| it.working_on(&place));
        let mut last = None;
        let execution = self.worker.execute(id, job, &mut |printed| {
            if !self.is_quiet && !options.is_quiet {
                if last.is_none() && !options.is_only_input {
                    console::eprint(&paint(DIM, format!("Printed by {}:", printable(&place))));
                }
                console::relay(printed);
                last = printed.last().copied();
            }
        });
        if last.is_some_and(|byte| byte != b'\n') {
            console::relay(b"\n");
        }
        execution
    }

    /// How to read a file that is given for these days.
    pub fn reader(&self, days: &[Day]) -> Reader {
        let own = days.iter().exactly_one().ok().zip(self.built_in);
        own.and_then(|(&day, built_in)| (built_in.reader)(day)).unwrap_or(files::read)
    }

    /// The judge of a part that can have several right answers.
    pub fn judge(&self, day: Day, part: u8) -> Option<Judge> {
        (self.built_in?.judge)(day, part)
    }
}
