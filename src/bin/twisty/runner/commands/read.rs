//! `twisty read`

use super::selection;
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::runner::project::Build;
use crate::runner::year::Year;
use crate::shell::exit::Fault;
use crate::shell::screen;

/// Longer lines are hard to read.
const MAX_WIDTH: usize = 100;

/// Show a day's saved page in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty read
  twisty read 5 -p 2")]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest with a saved page]
    day: Option<Day>,
    /// Only this part
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    context.global.refuse_json("read")?;
    let (_, day, page) = open_page(context, args.day)?;
    if args.part.is_some_and(|part| usize::from(part) > page.parts) {
        return Err(Fault::bad_input(format!(
            "the saved page has no part 2; once part 1 is solved, `twisty fetch {day}` gets it"
        )));
    }
    context.reporter.text(render(&page, args.part));
    Ok(())
}

pub fn render(page: &Page, part: Option<u8>) -> String {
    page.render(part, screen::of_stdout().columns.min(MAX_WIDTH))
}

/// A day's saved page, or else the latest that is saved.
pub fn open_page(context: &Context<'_>, day: Option<Day>) -> Result<(Year, Day, Page), Fault> {
    let year = context.year(&Build::default())?;
    let latest = || Day::all().rfind(|&day| year.inputs.page_path(day).exists());
    let day = day.or_else(latest).unwrap_or(Day(1));
    let page = year.inputs.page(day)?.filter(|page| page.parts > 0).ok_or_else(|| {
        Fault::bad_input(format!(
            "the page of day {day} is not saved; run `twisty fetch {day}`, or `twisty fetch --page FILE` \
             for one that you saved from your browser"
        ))
    })?;
    Ok((year, day, page))
}
