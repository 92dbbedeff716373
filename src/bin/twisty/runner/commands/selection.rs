//! Choosing days, parts and inputs, as `run`, `check` and `compare` do.

use std::path::PathBuf;

use itertools::Itertools;

use crate::runner::context::{Context, Fallback};
use crate::runner::day::{Day, Days};
use crate::runner::inputs::Inputs;
use crate::runner::inputs::input::Input;
use crate::runner::project::locate::Years;
use crate::runner::session::Session;
use crate::runner::worker::program::Solver;
use crate::shell::exit::{Exit, Fault};
use crate::shell::{console, variant};

#[derive(Default, clap::Args)]
pub struct Selection {
    /// The days, as 13, day13 or 1-5 [default: all]
    #[arg(value_name = "DAY")]
    days: Vec<Days>,
    /// A day, as `cargo aoc` takes it
    #[arg(short, long)]
    day: Vec<Days>,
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
        let days = day.or(session.days().pop()).map(Days::One).into_iter().collect();
        Self { days, part, ..Self::default() }
    }

    fn asked(&self) -> impl Iterator<Item = Days> {
        self.days.iter().chain(&self.day).copied().unique()
    }

    pub fn has_part(&self, part: u8) -> bool {
        self.part.is_none_or(|only| only == part)
    }

    /// The chosen days that have a chosen part among `parts`, in the order asked.
    pub fn days_among(&self, parts: &[(Day, u8)]) -> Vec<Day> {
        let days = parts.iter().filter(|(_, part)| self.has_part(*part)).map(|&(day, _)| day);
        let days = days.sorted().dedup().collect_vec();
        if self.asked().next().is_none() {
            return days;
        }
        self.asked().flat_map(Days::iter).filter(|day| days.contains(day)).unique().collect()
    }

    pub fn days(&self, session: &Session) -> Vec<Day> {
        self.days_among(&session.written_parts())
    }

    /// Reports each day or part that was asked for and that no year has, and refuses such a variant.
    /// `parts_of` gives the parts that a year has.
    pub fn validate(
        &self,
        sessions: &[Session],
        parts_of: impl Fn(&Session) -> Vec<(Day, u8)>,
    ) -> Result<Exit, Fault> {
        let parts = sessions.iter().flat_map(&parts_of).collect_vec();
        if sessions.is_empty() {
            return Ok(Exit::Success);
        } else if parts.is_empty() {
            return Err(Fault::bad_input("this crate has no days yet; `twisty new 1` adds one"));
        }
        for session in sessions.iter().filter(|session| parts_of(session).is_empty()) {
            console::note(format!("{} has no days yet", session.worker.year));
        }
        let solvers = sessions.iter().flat_map(|session| {
            self.days(session).into_iter().flat_map(|day| session.parts(day, self.part))
        });
        let known = solvers.flatten().map(|solver| solver.variant.clone()).collect_vec();
        let is_unknown = |name: &&String| !known.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(name) = self.variant.iter().find(is_unknown).filter(|_| !known.is_empty()) {
            return Err(variant::unknown(name, known.into_iter()));
        }

        let (chosen, part) = (self.days_among(&parts), self.part.unwrap_or_default());
        let missing = |asked: Days| {
            if parts.iter().any(|(day, _)| asked.iter().contains(day)) {
                return format!("day {asked} has no part {part}");
            }
            let years = sessions.iter().map(|session| session.worker.year).join(", ");
            let written = parts.iter().map(|(day, _)| day).sorted().dedup().join(", ");
            format!("day {asked} is not written; the days of {years} here are {written}")
        };
        let mut refusals = self
            .asked()
            .filter(|it| !it.iter().any(|day| chosen.contains(&day)))
            .map(missing)
            .collect_vec();
        if refusals.is_empty() && chosen.is_empty() {
            refusals.push(format!("no day has a part {part}"));
        }
        Ok(refusals.iter().map(|it| Fault::bad_input(it).report()).max().unwrap_or_default())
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

    /// The days to run on `source`. As in `cargo aoc`, another input with no day named is for the
    /// latest day.
    pub fn days_for(&self, session: &Session, source: &Source) -> Vec<Day> {
        let mut days = self.days(session);
        if !source.is_daily() && self.asked().next().is_none() {
            days.drain(..days.len().saturating_sub(1));
        }
        days
    }

    /// Calls `each` with every chosen part's solvers and each of its inputs, year by year.
    pub fn for_each_part(
        &self,
        sessions: &[Session],
        source: &Source,
        mut each: impl FnMut(&Session, &[Solver], &Input) -> Result<Exit, Fault>,
    ) -> Result<Exit, Fault> {
        let mut exit = self.validate(sessions, Session::written_parts)?;
        let files = source.input.as_deref().map(Input::all_in).transpose()?;
        for session in sessions {
            let days = self.days_for(session, source);
            let mut on = |input: Input, days: &[Day]| {
                exit.raise(input.report_answers_fault());
                for solvers in days.iter().flat_map(|&day| self.solvers(session, day)) {
                    let cases =
                        if source.is_daily() { Vec::new() } else { input.cases(solvers[0].part) };
                    for case in if cases.is_empty() { std::slice::from_ref(&input) } else { &cases }
                    {
                        exit.raise(each(session, &solvers, case)?);
                    }
                }
                Ok::<_, Fault>(())
            };
            if let Some(files) = &files {
                files
                    .iter()
                    .try_for_each(|it| on(Input::named(it, session.reader(&days)), &days))?;
            } else if !days.is_empty() {
                session.inputs.announce();
                days.iter().try_for_each(|&day| on(source.stored(&session.inputs, day), &[day]))?;
            }
        }
        Ok(exit)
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

    /// With `-i`, the built-in days may run in a crate that has no solutions.
    pub fn fallback(&self) -> Fallback {
        if self.input.is_some() { Fallback::BuiltInDays } else { Fallback::Refuse }
    }

    /// Every year has its daily inputs, but any other input is for one year.
    pub fn years(&self, context: &Context<'_>, fallback: Fallback) -> Result<Years, Fault> {
        if self.is_daily() { context.years(fallback) } else { context.one_year(fallback) }
    }

    fn stored(&self, inputs: &Inputs, day: Day) -> Input {
        let example = self.example.as_deref().map(|name| inputs.example(day, name));
        inputs.read(&example.unwrap_or_else(|| inputs.daily(day)))
    }
}
