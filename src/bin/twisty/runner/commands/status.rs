//! `twisty status`

use crate::runner::context::{Context, Scope};
use crate::runner::day::Day;
use crate::runner::project::{Build, days};
use crate::runner::reporter::object;
use crate::runner::site::calendar;
use crate::runner::views::stars::{self, Star};
use crate::runner::year::Year;
use crate::shell::exit::Fault;

/// Show each year's stars as a calendar
///
/// A part is accepted by the site, recorded by you, written, or missing. That is read from the
/// files: no solver runs, and no request is made.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty status
  twisty status --year 2024 --markdown")]
pub struct Args {
    /// Print the calendars for a README
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let view = if args.markdown { stars::markdown } else { stars::plain };
    for year in context.years(Scope::EveryYear, &Build::default())? {
        // With no crate there is no source to read, and the days are in this program already.
        let year = if year.root.is_none() { year.compile()? } else { year };
        let unlocked = calendar::unlocked(year.number, calendar::now());
        let days = unlocked.map(|day| stars_of(&year, day)).collect::<Result<Vec<_>, _>>()?;
        if days.is_empty() {
            context.reporter.note(format!("no day of {} has unlocked", year.number));
        } else {
            context.reporter.section(view(year.number, &days));
        }
    }
    Ok(())
}

/// Finds the star of each part of a day, and prints it as JSON.
fn stars_of(year: &Year, day: Day) -> Result<Vec<Star>, Fault> {
    let Year { number, reporter, .. } = year;
    let package = year.root.as_ref().map(|_| year.package()).transpose()?;
    let input = reporter.recover(year.stored_input(day, None).with_valid_ledger())?;
    let ledger = input.map(|input| input.ledger).unwrap_or_default();
    let star = |part| {
        let is_in_source = package.is_some_and(|it| days::has_solver(it.source(), day, part));
        let status = if ledger.has_accepted(part) {
            Star::Accepted
        } else if ledger.expected(part).is_some() {
            Star::Recorded
        } else if is_in_source || !year.part(day, part).is_empty() {
            Star::Written
        } else {
            Star::Missing
        };
        let year = number;
        reporter.json(&object!(year, day, part, status));
        status
    };
    Ok((1..=day.parts(*number)).map(star).collect())
}
