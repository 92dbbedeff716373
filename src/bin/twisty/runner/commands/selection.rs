//! Choosing days, parts and inputs, as `run`, `check` and `compare` do.

use std::path::PathBuf;

use itertools::Itertools;

use crate::runner::context::{Context, Scope};
use crate::runner::day::{Day, Days};
use crate::runner::inputs::{self, Input};
use crate::runner::project::Build;
use crate::runner::solver::Solver;
use crate::runner::watcher;
use crate::runner::year::Year;
use crate::shell::exit::Fault;
use crate::shell::{files, variant};

/// A year, and the days of it that were chosen.
pub type Chosen<'a> = (&'a Year, Vec<Day>);

#[derive(Clone, Default, clap::Args)]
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
    let number = text.trim_start_matches("part").parse().ok();
    number.filter(|part| (1..=2).contains(part)).ok_or("expected 1 or 2")
}

impl Selection {
    pub fn one_day(day: Option<Day>, part: Option<u8>) -> Self {
        Self { days: day.map(Days::One).into_iter().collect(), part, ..Self::default() }
    }

    fn asked(&self) -> impl Iterator<Item = Days> {
        self.days.iter().chain(&self.day).copied().unique()
    }

    fn parts(&self) -> impl Iterator<Item = u8> {
        (1..=2).filter(|&part| self.part.is_none_or(|only| only == part))
    }

    /// The chosen days that have a chosen part among `parts`, in the order asked.
    fn days_among(&self, parts: &[(Day, u8)]) -> Vec<Day> {
        let every_day = self.asked().next().is_none().then(Day::all).into_iter().flatten();
        let days = self.asked().flat_map(Days::iter).chain(every_day).unique();
        days.filter(|&day| self.parts().any(|part| parts.contains(&(day, part)))).collect()
    }

    /// Each year that has a chosen day, with those days.
    ///
    /// A day or a part that was asked for and that no year has is reported. Such a variant is refused.
    pub fn among<'a>(&self, years: &'a [Year]) -> Result<Vec<Chosen<'a>>, Fault> {
        let parts_of = |year: &Year| year.solvers.iter().map(|it| (it.day, it.part)).collect_vec();
        let Some(latest @ Year { reporter, .. }) = years.last() else { return Ok(Vec::new()) };
        let parts = years.iter().flat_map(parts_of).collect_vec();
        if parts.is_empty() {
            return Err(
                latest.unwritten(|_| true, "this crate has no days yet; `twisty new 1` adds one")
            );
        }
        for year in years.iter().filter(|year| year.solvers.is_empty()) {
            reporter.note(format!("{} has no days yet", year.number));
        }
        let chosen = self.days_among(&parts);
        let solvers = years.iter().flat_map(|year| &year.solvers);
        let solvers =
            solvers.filter(|it| chosen.contains(&it.day) && self.parts().contains(&it.part));
        let known = solvers.map(|solver| solver.variant.clone()).collect_vec();
        let is_unknown = |name: &&String| !known.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(name) = self.variant.iter().find(is_unknown).filter(|_| !known.is_empty()) {
            return Err(variant::unknown(name, known.into_iter()));
        }

        let part = self.part.unwrap_or_default();
        for asked in self.asked().filter(|it| !it.iter().any(|day| chosen.contains(&day))) {
            let numbers = years.iter().map(|year| year.number).join(", ");
            let written = parts.iter().map(|(day, _)| day).sorted_unstable().dedup().join(", ");
            let cause = if parts.iter().any(|it| asked.iter().contains(&it.0)) {
                format!("day {asked} has no part {part}")
            } else {
                format!("day {asked} is not written; the days of {numbers} here are {written}")
            };
            reporter.fault(&latest.unwritten(|day| asked.iter().contains(&day), &cause));
        }
        if chosen.is_empty() && self.asked().next().is_none() {
            return Err(Fault::bad_input(format!("no day has a part {part}")));
        }
        let with_days = years.iter().map(|year| (year, self.days_among(&parts_of(year))));
        Ok(with_days.filter(|(_, days)| !days.is_empty()).collect())
    }

    /// The same, but only the latest day if none is named and the command `is_for_one_day`. As in
    /// `cargo aoc`, one with another input than the daily one is.
    pub fn on<'a>(
        &self,
        years: &'a [Year],
        is_for_one_day: bool,
    ) -> Result<Vec<Chosen<'a>>, Fault> {
        let mut chosen = self.among(years)?;
        let takes_latest = is_for_one_day && self.asked().next().is_none();
        if let ([(_, days)], true) = (&mut chosen[..], takes_latest) {
            days.drain(..days.len() - 1);
        }
        Ok(chosen)
    }

    /// The solvers of each chosen part of a day, if any has a chosen variant.
    pub fn solvers(&self, year: &Year, day: Day) -> Vec<Vec<Solver>> {
        let chosen = |all: Vec<Solver>| {
            let is_named = |it: &Solver| self.variant.iter().any(|name| is_named(it, name, &all));
            all.iter().filter(|it| self.variant.is_empty() || is_named(it)).cloned().collect_vec()
        };
        self.parts().map(|part| chosen(year.part(day, part))).filter(|it| !it.is_empty()).collect()
    }

    /// Calls `each` with the solvers of every chosen part of `days`, and each of its inputs.
    pub fn for_each_part(
        &self,
        (year, days): &Chosen<'_>,
        input_flags: &InputFlags,
        mut each: impl FnMut(&[Solver], Input) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut on = |input: Input, days: &[Day]| {
            for solvers in days.iter().flat_map(|&day| self.solvers(year, day)) {
                let checks =
                    input.checks(solvers[0].part).filter(|_| !input_flags.is_daily()).collect_vec();
                let whole = checks.is_empty().then(|| input.clone());
                checks.into_iter().chain(whole).try_for_each(|input| each(&solvers, input))?;
            }
            Ok(())
        };
        let Some(path) = &input_flags.input else {
            let stored = |day| year.stored_input(day, input_flags.example.as_deref());
            return days.iter().try_for_each(|&day| on(stored(day), &[day]));
        };
        let special = days.iter().exactly_one().ok().and_then(|&day| year.special(day));
        let read = special.map_or(files::read as inputs::Reader, |special| special.reader);
        inputs::files_at(path)?.iter().try_for_each(|file| on(Input::named(file, read), days))
    }
}

/// Letter case counts only where it tells two variants apart.
pub fn is_named(solver: &Solver, name: &str, among: &[Solver]) -> bool {
    solver.variant == name
        || solver.variant.eq_ignore_ascii_case(name) && among.iter().all(|it| it.variant != name)
}

/// The flags that pick another input than the daily one.
#[derive(Default, clap::Args)]
pub struct InputFlags {
    /// Read this file instead, or every .txt in this folder; - is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Read input/YEAR/examples/dayN/NAME.txt instead
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    pub example: Option<String>,
}

impl InputFlags {
    pub fn is_daily(&self) -> bool {
        self.input.is_none() && self.example.is_none()
    }

    /// Every year has its daily inputs, but any other input is for one year.
    pub fn scope(&self) -> Scope {
        if self.is_daily() { Scope::EveryYear } else { self.one_year_scope() }
    }

    /// The scope of a command that never covers several years.
    pub fn one_year_scope(&self) -> Scope {
        if self.input.is_some() { Scope::NamedInput } else { Scope::OneYear }
    }

    /// Does `work` on the compiled years. If it `watches`, it does so again after each change.
    pub fn with_years(
        &self,
        context: &Context<'_>,
        mut build: Build,
        watches: bool,
        work: impl Fn(&[Year]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        build.from_source |= watches;
        let once = || work(&context.compiled_years(self.scope(), &build)?);
        let (find_years, input) = (|| context.years(self.scope(), &build), self.input.as_deref());
        if watches {
            watcher::repeat(&context.reporter, &find_years, input, &mut |_| once())
        } else {
            once()
        }
    }
}
