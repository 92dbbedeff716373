//! Choosing days, parts and inputs, as `run`, `check` and `compare` do.

use std::path::PathBuf;

use itertools::Itertools;

use crate::runner::answers::inputs::{Input, Inputs};
use crate::runner::day::Day;
use crate::runner::session::Session;
use crate::runner::worker::program::Solver;
use crate::shell::exit::{Exit, Fault};
use crate::shell::variant;

#[derive(Default, clap::Args)]
pub struct Selection {
    /// The days, as 13 or day13 [default: all]
    #[arg(value_name = "DAY")]
    days: Vec<Day>,
    /// A day, as `cargo aoc` takes it
    #[arg(short, long)]
    day: Vec<Day>,
    /// Only this part
    #[arg(short, long, value_parser = part)]
    pub part: Option<u8>,
    /// Only this variant; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub variant: Vec<String>,
}

pub fn part(text: &str) -> Result<u8, &'static str> {
    text.trim_start_matches("part")
        .parse()
        .ok()
        .filter(|part| (1..=2).contains(part))
        .ok_or("expected 1 or 2")
}

impl Selection {
    /// One day, or else the latest that is written.
    pub fn one_day(day: Option<Day>, part: Option<u8>, session: &Session) -> Self {
        Self { days: day.or(session.days().pop()).into_iter().collect(), part, ..Self::default() }
    }

    /// The chosen days that are written. Each of the others is reported, and raises `exit`.
    pub fn days(&self, session: &Session, exit: &mut Exit) -> Vec<Day> {
        let written = session.days();
        let has_part = |day: &Day| !session.parts(*day, self.part).is_empty();
        let mut refuse = |message: String| exit.raise(Fault::bad_input(message).report());
        let asked = self.days.iter().chain(&self.day).copied().unique().collect_vec();
        if written.is_empty() {
            refuse("this crate has no days yet; `twisty new 1` adds one".into());
            return written;
        }
        for day in &asked {
            if !written.contains(day) {
                let written = written.iter().join(", ");
                refuse(format!(
                    "day {day} is not written; the days of {} here are {written}",
                    session.worker.year
                ));
            } else if !has_part(day) {
                refuse(format!("day {day} has no part {}", self.part.unwrap_or_default()));
            }
        }
        if asked.is_empty() && !written.iter().any(has_part) {
            refuse(format!("no day has a part {}", self.part.unwrap_or_default()));
        }
        if asked.is_empty() { written } else { asked }.into_iter().filter(has_part).collect()
    }

    /// The solvers of each chosen part of a day, if any has a chosen variant.
    pub fn solvers(&self, session: &Session, day: Day) -> Vec<Vec<Solver>> {
        let chosen = |solvers: &[Solver]| {
            let is_wanted = |solver: &&Solver| {
                self.variant.is_empty()
                    || self.variant.iter().any(|name| is_named(solver, name, solvers))
            };
            solvers.iter().filter(is_wanted).cloned().collect_vec()
        };
        session.parts(day, self.part).into_iter().map(chosen).filter(|it| !it.is_empty()).collect()
    }

    /// Calls `each` with every chosen part's solvers and each of its inputs.
    /// As in `cargo aoc`, another input with no day named is for the latest day.
    pub fn for_each_part(
        &self,
        session: &Session,
        source: &Source,
        mut each: impl FnMut(&[Solver], &Input) -> Result<Exit, Fault>,
    ) -> Result<Exit, Fault> {
        let mut exit = Exit::Success;
        let mut days = self.days(session, &mut exit);
        let files = source.input.as_deref().map(Input::all_in).transpose()?;
        if files.is_none() && !days.is_empty() {
            session.inputs.announce();
        }
        if !source.is_daily() && self.days.is_empty() && self.day.is_empty() {
            days.drain(..days.len().saturating_sub(1));
        }
        self.check_variants(session, &days)?;
        let mut on = |input: Input, days: &[Day]| {
            exit.raise(input.report_answers_fault());
            let mut parts = days.iter().flat_map(|&day| self.solvers(session, day));
            parts.try_for_each(|solvers| each(&solvers, &input).map(|code| exit.raise(code)))
        };
        match files {
            Some(files) => files
                .iter()
                .try_for_each(|file| on(Input::named(file, session.reader(&days)), &days))?,
            None => {
                for &day in &days {
                    on(source.stored(&session.inputs, day), &[day])?;
                }
            }
        }
        Ok(exit)
    }

    /// Refuses a variant that none of the chosen parts has.
    pub fn check_variants(&self, session: &Session, days: &[Day]) -> Result<(), Fault> {
        let solvers = days.iter().flat_map(|&day| session.parts(day, self.part)).flatten();
        let known = solvers.map(|solver| solver.variant.clone()).collect_vec();
        let is_unknown = |name: &&String| !known.iter().any(|it| it.eq_ignore_ascii_case(name));
        let unknown = self.variant.iter().find(is_unknown).filter(|_| !known.is_empty());
        unknown.map_or(Ok(()), |name| Err(variant::unknown(name, known.iter().cloned())))
    }
}

/// Letter case counts only where it tells two variants apart.
fn is_named(solver: &Solver, name: &str, among: &[Solver]) -> bool {
    solver.variant == name
        || solver.variant.eq_ignore_ascii_case(name) && among.iter().all(|it| it.variant != name)
}

/// The flags that pick another input than the daily one.
#[derive(Default, clap::Args)]
pub struct Source {
    /// Read this file instead, or every .txt in this folder; - is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Read input/YEAR/examples/dayN/NAME.txt instead
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    example: Option<String>,
}

impl Source {
    pub fn is_daily(&self) -> bool {
        self.input.is_none() && self.example.is_none()
    }

    fn stored(&self, inputs: &Inputs, day: Day) -> Input {
        let example = self.example.as_deref().map(|name| inputs.example(day, name));
        inputs.read(&example.unwrap_or_else(|| inputs.daily(day)))
    }
}
