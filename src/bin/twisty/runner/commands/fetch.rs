//! `twisty fetch`

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use crate::runner::context::Context;
use crate::runner::day::{Day, Days};
use crate::runner::page::{self, Page};
use crate::runner::project::Build;
use crate::runner::site::calendar;
use crate::runner::store::Store;
use crate::runner::year::Year;
use crate::shell::exit::{Cause, Fault};
use crate::shell::files;
use crate::shell::progress::Progress;

/// Download a day's input, its page, its examples and your accepted answers
///
/// It uses the token that you gave to cargo aoc, aoc-cli or aocd, or the variable `AOC_SESSION`.
/// It never replaces an example that you wrote, and replaces an input only with --force or if
/// it holds a failed download.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty fetch --wait
  twisty fetch 1-3
  twisty fetch --all --year 2023
  twisty fetch 5 --page saved.html")]
pub struct Args {
    /// The days, as 5, day5 or 1-5 [default: today's during an event, else the latest written]
    #[arg(value_name = "DAY")]
    days: Vec<Days>,
    /// Fetch every day of the year that is unlocked
    #[arg(long, conflicts_with_all = ["days", "page", "wait"])]
    all: bool,
    /// Read a puzzle's page that you saved, with no token and no network
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Wait until the day unlocks
    #[arg(long, conflicts_with = "page")]
    wait: bool,
    /// Download the input even if there is one, and keep its old text in another file
    #[arg(long, conflicts_with = "page")]
    force: bool,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    let year = &context.year(&Build::default())?;
    let store = |day| Ok(Store { lists_files: true, ..Store::for_site(year, day)? });
    let usual_day = || {
        let day_at = if args.wait { calendar::day_near } else { calendar::day_at };
        let day = day_at(year.number, calendar::now()).or(year.latest_day()?);
        day.ok_or_else(|| Fault::bad_input("name a day, as in `twisty fetch 1`"))
    };
    if let Some(path) = &args.page {
        let (page, year) = (read_saved(path)?, year.number);
        let day = match args.days[..] {
            [] => page.day.map(Day).map_or_else(usual_day, Ok)?,
            [Days::One(day)] => day,
            _ => return Err(Fault::bad_input("a page is for one day")),
        };
        let (its_day, its_year) = (page.day.unwrap_or(day.0), page.year.unwrap_or(year));
        if (its_day, its_year) != (day.0, year) {
            let cause =
                format!("this is day {its_day} of {its_year}; expected day {day} of {year}");
            return Err(files::fault(path, cause));
        }
        return store(day).and_then(|store| store.take_saved_page(&page));
    }

    let asked = match (args.all, &args.days[..]) {
        (true, _) => vec![Days::Range(Day(1), Day::last_of(year.number))],
        (false, []) => vec![Days::One(usual_day()?)],
        (false, days) => days.to_vec(),
    };
    let days: Vec<_> =
        asked.into_iter().map(|it| existing(year, it, args.wait)).flatten_ok().try_collect()?;
    let stores: Vec<_> = days.into_iter().unique().map(store).try_collect()?;
    let mut site = stores[0].connect()?;
    site.awaits_unlock = args.wait;
    let progress = Progress::new(stores.len());
    for store in stores {
        if args.wait {
            count_down(year, store.day, &progress);
        }
        progress.working_on(&format!("fetching day {}", store.day));
        match store.download(&site, args.force) {
            Err(fault) if fault.cause == Cause::BadInput => year.reporter.fault(&fault),
            // Whatever stops one request would stop the next, so the site is spared the rest.
            outcome => outcome?,
        }
        progress.advance(1);
    }
    Ok(())
}

/// The day asked for, or those days of a range that the site has.
fn existing(year: &Year, asked: Days, waits: bool) -> Result<Vec<Day>, Fault> {
    let is_unlocked = |day| waits || calendar::unlock(year.number, day) <= calendar::now();
    let exists = |&day: &Day| {
        asked == Days::One(day) || Store::for_site(year, day).is_ok() && is_unlocked(day)
    };
    let days = asked.iter().filter(exists).collect_vec();
    let cause = format!("none of days {asked} of {} is unlocked", year.number);
    if days.is_empty() { Err(Fault::bad_input(cause)) } else { Ok(days) }
}

fn read_saved(path: &Path) -> Result<Page, Fault> {
    // A browser may save a page in any encoding, and only the puzzle's own text matters.
    let html = encoding_rs::UTF_8.decode(&files::bytes(path)?).0.into_owned();
    let page = Page::read(&html);
    let what = match page {
        _ if page::is_web_archive(&html) => "a single-file web archive (MHTML)",
        Page { parts: 0, .. } | Page { day: Some(0), .. } => "not a puzzle's page",
        _ => return Ok(page),
    };
    Err(files::fault(path, format!("this is {what}; save the day's page as HTML")))
}

fn count_down(year: &Year, day: Day, progress: &Progress) {
    // Two seconds late, in case this clock is ahead of the site's.
    let left = || calendar::unlock(year.number, day) + 2 - calendar::now();
    if left() > 0 {
        year.reporter.note(format!("day {day} unlocks in {}", calendar::span(left())));
    }
    while left() > 0 {
        progress.working_on(&format!("{} to go", calendar::span(left())));
        thread::sleep(Duration::from_millis(200));
    }
}
