//! `twisty fetch`

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::runner::project::days;
use crate::runner::site::calendar;
use crate::runner::site::client::Client;
use crate::runner::site::store::Store;
use crate::shell::exit::{Exit, Fault};
use crate::shell::progress::Progress;
use crate::shell::{console, files};

/// Download a day's input, its example with the answers, and your accepted answers
///
/// It uses the token that you gave to cargo aoc, aoc-cli or aocd, or the variable `AOC_SESSION`.
/// It replaces nothing that you wrote.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty fetch --wait
  twisty fetch 1 2 3
  twisty fetch 5 --page saved.html")]
pub struct Args {
    /// The days, as 5 or day5 [default: today's during an event, else the latest written]
    #[arg(value_name = "DAY")]
    days: Vec<Day>,
    /// Read a puzzle's page that you saved, with no token and no network
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Count down to the unlock
    #[arg(long, conflicts_with = "page")]
    wait: bool,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let global = context.global;
    global.refuse_json("fetch")?;
    let store = Store::open(&context.project(Fallback::Refuse)?, context.built_in)?;
    let year = store.inputs.year;
    let usual_day = || {
        let today =
            if args.wait { calendar::day_near } else { calendar::day_at }(year, calendar::now());
        let day = today.or(days::written(&store.user_crate.source()).pop());
        day.ok_or_else(|| Fault::bad_input("name a day, as in `twisty fetch 1`"))
    };
    if let Some(path) = &args.page {
        let page = saved_page(path)?;
        let day = match args.days[..] {
            [] => page.day.map(Day).map_or_else(usual_day, Ok)?,
            [day] => day,
            _ => return Err(Fault::bad_input("a page is for one day")),
        };
        let (its_day, its_year) = (page.day.unwrap_or(day.0), page.year.unwrap_or(year));
        if (its_day, its_year) != (day.0, year) {
            return Err(files::fault(
                path,
                format!("this is day {its_day} of {its_year}; expected day {day} of {year}"),
            ));
        }
        return store.take_page(&page, store.admit(day)?);
    }

    let days = if args.days.is_empty() { vec![usual_day()?] } else { args.days.clone() };
    let days: Vec<_> = days.into_iter().unique().map(|day| store.admit(day)).try_collect()?;
    let client = Client::new(year, global.timeout)?;
    let mut exit = Exit::Success;
    for day in days {
        if args.wait {
            count_down(year, day);
        }
        // Whatever stops one request would stop the next, so the site is spared the rest.
        exit.raise(download(&store, &client, day)?);
    }
    Ok(exit)
}

pub fn download(store: &Store, client: &Client, day: Day) -> Result<Exit, Fault> {
    store.fetch_input(client, day)?;
    store.take_page(&client.page(day)?, day)
}

fn saved_page(path: &Path) -> Result<Page, Fault> {
    let bytes = files::bytes(path)?;
    let html = match bytes.strip_prefix(&[0xff, 0xfe]) {
        Some(rest) => String::from_utf16_lossy(
            &rest.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect_vec(),
        ),
        None => String::from_utf8_lossy(&bytes).into_owned(),
    };
    let page = Page::read(&html);
    if page.parts == 0 {
        return Err(files::fault(path, "this is not a puzzle's page; save the day's page as HTML"));
    }
    Ok(page)
}

fn count_down(year: u32, day: Day) {
    // Two seconds late, in case this clock is ahead of the site's.
    let left = || calendar::unlock(year, day) + 2 - calendar::now();
    if left() > 0 {
        console::note(format!("day {day} unlocks in {}", calendar::span(left())));
    }
    let progress = Progress::new(1);
    while left() > 0 {
        progress.working_on(&format!("{} to go", calendar::span(left())));
        thread::sleep(Duration::from_millis(200));
    }
}
