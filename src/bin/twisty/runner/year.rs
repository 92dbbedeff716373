//! One year's solutions: a crate, its files, and its solvers once it is built.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::day::Day;
use super::inputs::{Input, Inputs, Reader};
use super::project::{Build, Crate, days, revision, stub};
use super::reporter::Reporter;
use super::solver::{Judge, Solver};
use super::worker::program::Worker;
use crate::shell::exit::Fault;

/// How long a variant or a test may take in the commands that run them all.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

/// What sets a day apart from the site's. A user's crate has no such days.
#[derive(Clone, Copy)]
pub struct SpecialDay {
    pub day: Day,
    /// Reads a file that is named for it, which need not be text.
    pub reader: Reader,
    /// For each part that can have several right answers.
    pub judges: [Option<Judge>; 2],
}

#[derive(Clone, Default)]
pub struct Year {
    pub number: u32,
    pub inputs: Inputs,
    /// The crate's folder. There is none where the days are only compiled into this program.
    pub root: Option<PathBuf>,
    /// Cargo is slow to ask, so it is asked only when this is needed.
    pub package: OnceLock<Crate>,
    /// Whether this program has the days compiled in, as they are saved now.
    pub is_precompiled: bool,
    /// The days that are not the site's.
    pub special_days: &'static [SpecialDay],
    pub build: Build,
    /// By day and part, with the one that `run` uses first. It is empty until [`Year::compile`].
    pub solvers: Vec<Solver>,
    /// The worker's environment, which is what cargo sets for a program that it runs.
    pub environment: Arc<[(String, String)]>,
    /// What `--timeout` says.
    pub timeout: Option<Duration>,
    /// ` --year 2020`, where a command that we suggest needs that.
    pub flag: String,
    /// Whether the command covers other years too.
    pub is_one_of_several: bool,
    /// The folder that it has in common with the other years, where their README is.
    pub top: Option<PathBuf>,
    pub reporter: Reporter,
}

impl Year {
    /// A year that has these inputs, and no code yet.
    pub fn new(number: u32, inputs: Inputs, reporter: &Reporter) -> Self {
        Self { number, inputs, reporter: reporter.clone(), ..Self::default() }
    }

    /// A crate's year. The crate is compiled only if its text leaves the number in doubt.
    pub fn of(package: Crate, build: &Build, reporter: &Reporter) -> Result<Self, Fault> {
        let compiled = || stub::build(&package, build, reporter).map(|worker| worker.year);
        let (number, root) = (package.year.map_or_else(compiled, Ok)?, package.root.clone());
        let inputs = Inputs::nearest(Some(&root), number).unwrap_or(Inputs::at(&root, number));
        let year = Self::new(number, inputs, reporter);
        Ok(Self { root: Some(root), package: package.into(), ..year })
    }

    pub fn package(&self) -> Result<&Crate, Fault> {
        if let Some(package) = self.package.get() {
            return Ok(package);
        }
        let package = self.root.as_deref().map(Crate::at).transpose()?.flatten();
        let refusal = "this command works in a crate that uses aoc-runner; `twisty init` makes one";
        package.map(|it| self.package.get_or_init(|| it)).ok_or_else(|| Fault::bad_input(refusal))
    }

    /// The same year with its solvers. Only a library is built, so this program never rebuilds itself.
    pub fn compile(mut self) -> Result<Self, Fault> {
        if !self.solvers.is_empty() {
            return Ok(self);
        } else if !self.build.accepts_precompiled() && self.root.is_some() {
            self.is_precompiled = false;
        } else if !self.build.accepts_precompiled() {
            let cause = "there is no crate here to build";
            self.reporter.note(format!("{cause}, so the built-in days run as they were compiled"));
        }
        let worker = if self.is_precompiled {
            self.build.checked = false;
            Worker::own()?
        } else {
            stub::build(self.package()?, &self.build, &self.reporter)?
        };
        self.environment = worker.environment.clone().into();
        self.solvers = self.solvers_of(worker);
        Ok(self)
    }

    /// The solvers of a git revision.
    pub fn solvers_at(&self, name: &str) -> Result<Vec<Solver>, Fault> {
        let (old, lock) = revision::unpack(self.package()?, name)?;
        let worker = stub::build(&old, &self.build, &self.reporter);
        let mut worker = worker.map_err(|fault| fault.during(format!("at {name}")))?;
        worker.locks.push(lock);
        Ok(self.solvers_of(worker))
    }

    fn solvers_of(&self, worker: Worker) -> Vec<Solver> {
        let judge = |it: &Solver| self.special(it.day)?.judges[usize::from(it.part) - 1];
        Solver::all_of(worker).into_iter().map(|it| Solver { judge: judge(&it), ..it }).collect()
    }

    pub fn special(&self, day: Day) -> Option<&SpecialDay> {
        self.special_days.iter().find(|special| special.day == day)
    }

    /// The latest day that has a solver in the crate's text, whether or not that compiles.
    pub fn latest_day(&self) -> Result<Option<Day>, Fault> {
        Ok(days::written(self.package()?.source()).pop())
    }

    /// The fault for `wanted` days that have no solver: a missing `mod` line, or else the `usual` cause.
    pub fn unwritten(&self, wanted: impl Fn(Day) -> bool, usual: &str) -> Fault {
        let undeclared = self.package().ok().and_then(|it| days::undeclared(it.source(), wanted));
        Fault::bad_input(undeclared.as_deref().unwrap_or(usual))
    }

    /// A part's solvers.
    pub fn part(&self, day: Day, part: u8) -> Vec<Solver> {
        self.solvers.iter().filter(|it| (it.day, it.part) == (day, part)).cloned().collect()
    }

    /// A day's input, or else its example of that name.
    pub fn stored_input(&self, day: Day, example: Option<&str>) -> Input {
        if self.inputs.embedded.is_some() {
            self.reporter.note(
                "there is no crate of solutions here and no input/ folder, so these are the days and \
                 inputs built into twisty",
            );
        }
        let example = example.map(|name| self.inputs.example_path(day, name));
        self.inputs.read(&example.unwrap_or(self.inputs.daily_path(day)))
    }

    /// The time allowed on an input, if the command line or its answer file says.
    pub fn given_timeout(&self, input: &Input) -> Option<Duration> {
        self.timeout.or(input.ledger.answers.timeout)
    }

    /// The same for the commands that run every variant, which always have a limit.
    pub fn time_limit(&self, input: &Input) -> Duration {
        self.given_timeout(input).unwrap_or(DEFAULT_TIMEOUT)
    }
}
