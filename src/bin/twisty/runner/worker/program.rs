//! A worker's program: how it is started, and what it gives.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;

use super::execute::{Finished, Listener, supervise, supervise_tool};
use super::protocol::{Task, Topic};
use super::timing::Samples;
use super::transcript::Transcript;
use crate::shell::children;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;

/// One process's work on one text.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub task: Task,
    pub text: &'a str,
    /// Variables for the solver's environment.
    pub env: &'a [(String, String)],
    pub timeout: Option<Duration>,
    pub under: Option<Tool<'a>>,
}

/// A debugger or a profiler to start the solver under.
#[derive(Clone, Copy)]
pub struct Tool<'a> {
    pub words: &'a [String],
    /// Whether it prints to standard error only, as it must under `--json`.
    pub keeps_stdout_clean: bool,
}

/// What came of a job.
#[derive(Default)]
pub struct Execution {
    pub outcome: Outcome,
    pub times: Samples,
    /// Under a probe, the generator's and then the solver's, if the system counts them.
    pub page_faults: Vec<u64>,
    pub peak_bytes: Option<u64>,
    pub has_generator: bool,
}

#[derive(Default)]
pub enum Outcome {
    Answer(String),
    GeneratorFailed(String),
    SolverFailed(String),
    Crashed(String),
    #[default]
    TimedOut,
}

impl From<Finished> for Execution {
    fn from(run: Finished) -> Self {
        let is_complete = run.status.is_some_and(|status| status.success());
        let said = |topic| run.transcript.first(topic).filter(|_| is_complete).map(String::from);
        let numbers = |topic| if is_complete { run.transcript.numbers(topic) } else { Vec::new() };
        let outcome = (said(Topic::Answer).map(Outcome::Answer))
            .or_else(|| said(Topic::GeneratorFailed).map(Outcome::GeneratorFailed))
            .or_else(|| said(Topic::SolverFailed).map(Outcome::SolverFailed))
            .or_else(|| run.status.map(|status| Outcome::Crashed(run.crash(status))));
        Self {
            outcome: outcome.unwrap_or_default(),
            times: [Topic::GeneratorTimes, Topic::SolverTimes].map(numbers),
            page_faults: numbers(Topic::PageFaults),
            peak_bytes: numbers(Topic::PeakBytes).pop(),
            has_generator: said(Topic::GeneratorTimes).is_some()
                && said(Topic::NoGenerator).is_none(),
        }
    }
}

/// A program that serves a crate's variants.
#[derive(Default)]
pub struct Worker {
    pub year: u32,
    /// Each variant, as `DAY.PART.NAME`.
    pub ids: Vec<String>,
    pub program: PathBuf,
    /// What cargo sets for a program that it runs.
    pub environment: Vec<(String, String)>,
    /// Makes a `cargo run`, where a configured `runner` means that only cargo can start the program.
    pub launcher: Option<Box<dyn Fn() -> Command + Send + Sync>>,
    /// These keep any other `twisty` from replacing the program.
    pub locks: Vec<Lock>,
}

impl Worker {
    /// This program, for the built-in days.
    pub fn own() -> Result<Self, Fault> {
        let mut command = Command::new(std::env::current_exe()?);
        let output = children::output(command.args(Task::List.arguments()), &[], u64::MAX)?;
        Self::listed(&output.stderr)
            .ok_or_else(|| Fault::bad_input("twisty cannot start itself as a worker"))
    }

    /// The worker that printed `listing`.
    pub fn listed(listing: &[u8]) -> Option<Self> {
        let mut transcript = Transcript::default();
        transcript.absorb(listing);
        let variables = transcript.all(Topic::Variable).filter_map(|it| it.split_once('='));
        let added = variables
            .filter(|&(name, value)| std::env::var(name).ok().as_deref() != Some(value))
            .filter(|(name, _)| !name.is_empty());
        Some(Self {
            year: transcript.first(Topic::Year)?.parse().ok()?,
            ids: transcript.all(Topic::Variant).map(String::from).collect(),
            environment: added.map(|(name, value)| (name.into(), value.into())).collect(),
            program: transcript.first(Topic::Program)?.into(),
            ..Self::default()
        })
    }

    /// Does a job with the variant `id`. A tool takes the place of cargo's `runner`.
    pub fn execute(
        &self,
        id: &str,
        job: Job<'_>,
        listener: Listener<'_>,
    ) -> Result<Execution, Fault> {
        let mut command = match (job.under, &self.launcher) {
            (None, Some(launcher)) => launcher(),
            (tool, _) => {
                let tool = tool.iter().flat_map(|tool| tool.words).map(AsRef::as_ref);
                let words = tool.chain([self.program.as_os_str()]).collect_vec();
                let mut command = Command::new(words[0]);
                command.args(&words[1..]).envs(self.environment.iter().cloned());
                command
            }
        };
        command.args(job.task.arguments()).arg(id).envs(job.env.iter().cloned());
        let Some(tool) = job.under else {
            return Ok(supervise(command, job.text, listener, job.timeout, None, None)?.into());
        };
        if tool.keeps_stdout_clean {
            command.stdout(std::io::stderr());
        }
        Ok(supervise_tool(command, job.text, job.timeout)?.into())
    }
}
