//! A worker's program: how it is started, and which solvers it has.

use std::path::PathBuf;
use std::process::Command;

use itertools::Itertools;

use super::protocol::Request;
use super::transcript::Transcript;
use crate::runner::day::Day;
use crate::shell::children;
use crate::shell::exit::Fault;

/// Names one registered solver.
#[derive(Clone, Debug)]
pub struct Solver {
    pub day: Day,
    pub part: u8,
    /// Its name in reports.
    pub variant: String,
    /// Its name to the worker.
    pub id: String,
}

/// A program that serves a crate's variants.
pub struct Worker {
    pub year: u32,
    /// By day and part, with the one that `run` uses first.
    pub solvers: Vec<Solver>,
    pub program: PathBuf,
    /// What cargo sets for a program that it runs.
    pub environment: Vec<(String, String)>,
    /// Makes a `cargo run`, where a configured `runner` means that only cargo can start the program.
    pub launcher: Option<Box<dyn Fn() -> Command + Send + Sync>>,
}

impl Worker {
    /// This program, for the built-in days.
    pub fn own() -> Result<Self, Fault> {
        let mut command = Command::new(std::env::current_exe()?);
        let output = children::output(command.args(Request::List.arguments()), &[], u64::MAX)?;
        Self::listed(&output.stderr)
            .ok_or_else(|| Fault::bad_input("twisty cannot start itself as a worker"))
    }

    /// The worker that printed `listing`.
    pub fn listed(listing: &[u8]) -> Option<Self> {
        let mut transcript = Transcript::default();
        transcript.absorb(listing);
        let variables = transcript.variables.iter().filter_map(|it| it.split_once('='));
        let added = variables
            .filter(|&(name, value)| std::env::var(name).ok().as_deref() != Some(value))
            .filter(|(name, _)| !name.is_empty());
        Some(Self {
            year: transcript.year?,
            solvers: solvers(&transcript.variants.iter().map(String::as_str).collect_vec())?,
            environment: added.map(|(name, value)| (name.into(), value.into())).collect(),
            program: transcript.program?.into(),
            launcher: None,
        })
    }

    /// The program under another, such as a debugger, which takes the place of cargo's `runner`.
    pub fn under(&self, tool: &[String], request: Request<'_>) -> Command {
        let mut command = Command::new(&tool[0]);
        command.args(&tool[1..]).arg(&self.program).args(request.arguments());
        command.envs(self.environment.iter().cloned());
        command
    }

    pub fn command(&self, request: Request<'_>) -> Command {
        let mut command = self.launcher.as_ref().map_or_else(
            || {
                let mut command = Command::new(&self.program);
                command.envs(self.environment.iter().cloned());
                command
            },
            |launcher| launcher(),
        );
        command.args(request.arguments());
        command
    }
}

fn solvers(ids: &[&str]) -> Option<Vec<Solver>> {
    let solver = |&id: &&str| {
        let (day, part, name) = id.split('.').collect_tuple()?;
        let variant = match name {
            "" => "default",
            "default" if ids.contains(&id.trim_end_matches(name)) => "default (named)",
            name => name,
        };
        let rank = (!name.is_empty(), !name.eq_ignore_ascii_case("default"));
        let (day, part) = (day.parse().ok()?, part.parse().ok()?);
        Some(((day, part, rank), Solver { day, part, variant: variant.into(), id: id.into() }))
    };
    let ranked: Vec<_> = ids.iter().map(solver).collect::<Option<_>>()?;
    Some(ranked.into_iter().sorted_by_key(|(rank, _)| *rank).map(|(_, solver)| solver).collect())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_unnamed_variant_comes_first_and_then_one_named_default() {
        let found = solvers(&["1.1.Fast", "1.1.default", "1.1.", "1.2.Fast", "1.2.default"]);
        let names = found.unwrap().into_iter().map(|solver| solver.variant).join(", ");
        assert_eq!(names, "default, default (named), Fast, default, Fast");
    }
}
