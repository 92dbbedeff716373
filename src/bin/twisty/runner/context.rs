//! What every runner command is given, and how it finds its crates.

use super::built_in::BuiltIn;
use super::project::locate::{self, Years};
use super::project::options::Build;
use super::project::{Project, worker};
use super::session::Session;
use super::worker::program::Worker;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::{console, paths};

// The flags of every runner command. A doc comment would replace the command's help.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct RunnerFlags {
    /// Which year's crate, where there are several
    #[arg(long, value_parser = clap::value_parser!(u32).range(1000..10_000))]
    pub year: Option<u32>,
    /// Drop what solvers print
    #[arg(short, long)]
    pub quiet: bool,
}

pub struct Context<'a> {
    pub global: &'a Global,
    pub flags: &'a RunnerFlags,
    pub built_in: BuiltIn,
}

/// What a command does in a Rust crate that has no solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    /// The built-in days would be taken for the user's own.
    Refuse,
    /// The user named an input, so they mean a built-in day.
    BuiltInDays,
}

impl Context<'_> {
    /// Every year that the command covers. There is at least one.
    pub fn years(&self, fallback: Fallback) -> Result<Years, Fault> {
        let mut years = Years::locate(self.flags.year)?;
        match (years.projects.first(), self.flags.year) {
            (None, _) => {
                let last = years.broken.pop().expect("no year is found only for a reason");
                report_all(&years.broken);
                Err(last)
            }
            (Some(Project::Elsewhere(Some(root))), _) if fallback == Fallback::Refuse => {
                Err(Fault::bad_input(format!(
                    "{} has no solutions that use aoc-runner; `twisty init` sets a crate up for them",
                    paths::name(&paths::relative(&root.join("Cargo.toml")))
                )))
            }
            (Some(Project::Elsewhere(_) | Project::Checkout(_)), Some(year))
                if year != self.built_in.year =>
            {
                Err(locate::no_such_year(year, &self.built_in.year.to_string()))
            }
            _ => Ok(years),
        }
    }

    /// The year of the current folder's crate, or else the latest.
    pub fn one_year(&self, fallback: Fallback) -> Result<Years, Fault> {
        let mut years = self.years(fallback)?;
        if let Some(current) = &years.current {
            years.projects = vec![current.clone()];
        } else if let Some(fault) = years.broken.pop() {
            return Err(fault.during("cannot tell the latest year, so name one with --year"));
        } else if let [_, .., latest @ Project::Foreign(user_crate)] = &years.projects[..] {
            let year = worker::year(user_crate)?;
            console::note(format!("taking {year}, the latest year here; --year picks another"));
            years.projects = vec![latest.clone()];
        }
        years.broken.clear();
        Ok(years)
    }

    pub fn project(&self, fallback: Fallback) -> Result<Project, Fault> {
        Ok(self.one_year(fallback)?.projects.remove(0))
    }

    /// Builds a project's days, unless this program has them compiled in.
    pub fn open(&self, project: &Project, build: &Build) -> Result<Session, Fault> {
        if build.is_default() && project.is_compiled_in() && self.built_in.has_every_variant {
            return Ok(self.session(project, &build.without_checks(), Worker::own()?));
        }
        self.rebuild(project, build)
    }

    /// Builds the days as they are written now, even where this program has them compiled in.
    /// Only a library is built, so this program is never rebuilt while it runs.
    pub fn rebuild(&self, project: &Project, build: &Build) -> Result<Session, Fault> {
        let solutions = project.solutions()?;
        if solutions.is_none() && !build.is_default() {
            console::note(
                "there is no crate here to build, so the built-in days run as they were compiled",
            );
        }
        let worker = solutions.map_or_else(Worker::own, |it| worker::build(&it, build))?;
        Ok(self.session(project, build, worker))
    }

    fn session(&self, project: &Project, build: &Build, worker: Worker) -> Session {
        let mut session = Session::new(project, build, worker, self.built_in);
        session.is_quiet = self.flags.quiet;
        session.needs_year_flag = self.flags.year.is_some();
        session
    }

    /// A session for each year that `open` can build. Those that it cannot are reported, and give
    /// the exit code.
    pub fn sessions(
        years: &Years,
        open: impl Fn(&Project) -> Result<Session, Fault>,
    ) -> Result<(Vec<Session>, Exit), Fault> {
        if let ([only], []) = (&years.projects[..], &years.broken[..]) {
            return Ok((vec![open(only)?], Exit::Success));
        }
        let (mut sessions, mut exit) = (Vec::new(), report_all(&years.broken));
        for project in &years.projects {
            match open(project) {
                Ok(session) => sessions.push(Session {
                    needs_year_flag: true,
                    is_one_of_several: true,
                    ..session
                }),
                Err(fault) if fault.is_interruption() => return Err(fault),
                Err(fault) => {
                    let manifest = project.root().unwrap_or("".as_ref()).join("Cargo.toml");
                    exit.raise(fault.during(paths::name(&paths::relative(&manifest))).report());
                }
            }
        }
        Ok((sessions, exit))
    }
}

fn report_all(faults: &[Fault]) -> Exit {
    faults.iter().map(Fault::report).max().unwrap_or_default()
}
