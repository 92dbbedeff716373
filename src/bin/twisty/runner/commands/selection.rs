//! Choosing days, parts and inputs, as `run`, `check` and `compare` do.

use std::path::Path;

use itertools::Itertools;

use crate::runner::answers::inputs::Input;
use crate::runner::day::Day;
use crate::runner::session::Session;
use crate::runner::worker::program::Solver;
use crate::shell::exit::{Exit, Fault};

#[derive(clap::Args)]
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
}

pub fn part(text: &str) -> Result<u8, &'static str> {
    text.trim_start_matches("part")
        .parse()
        .ok()
        .filter(|part| (1..=2).contains(part))
        .ok_or("expected 1 or 2")
}

impl Selection {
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

    /// Calls `each` with every chosen part's solvers and its input: the daily one, or `file`.
    /// As in `cargo aoc`, a file with no day named is for the latest day.
    pub fn for_each_part(
        &self,
        session: &Session,
        file: Option<&Path>,
        mut each: impl FnMut(&[Solver], &Input) -> Result<Exit, Fault>,
    ) -> Result<Exit, Fault> {
        let mut exit = Exit::Success;
        let mut days = self.days(session, &mut exit);
        let named = file.map(Input::named);
        if named.is_none() && !days.is_empty() {
            session.inputs.announce();
        } else if self.days.is_empty() && self.day.is_empty() {
            days.drain(..days.len().saturating_sub(1));
        }
        for day in days {
            let input = match &named {
                Some(input) => input,
                None => &session.inputs.read(&session.inputs.daily(day)),
            };
            exit.raise(input.report_answers_fault());
            for solvers in session.parts(day, self.part) {
                exit.raise(each(solvers, input)?);
            }
        }
        Ok(exit)
    }
}
