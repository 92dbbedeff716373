//! `twisty read`

use super::selection;
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::runner::store::{Store, saved_page};
use crate::shell::exit::{Exit, Fault};
use crate::shell::{console, screen};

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

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    context.global.refuse_json("read")?;
    let (_, day, page) = open_page(context, args.day)?;
    if args.part.is_some_and(|part| usize::from(part) > page.parts) {
        return Err(Fault::bad_input(format!(
            "the saved page has no part 2; once part 1 is solved, `twisty fetch {day}` gets it"
        )));
    }
    show(&page, args.part)?;
    Ok(Exit::Success)
}

pub fn show(page: &Page, part: Option<u8>) -> Result<(), Fault> {
    Ok(console::print(page.render(part, screen::of_stdout().columns.min(MAX_WIDTH)))?)
}

/// A day's saved page, or else the latest that is saved.
pub fn open_page(context: &Context<'_>, day: Option<Day>) -> Result<(Store, Day, Page), Fault> {
    let (_, store) = Store::open(&context.project(Fallback::Refuse)?, context.built_in)?;
    let inputs = &store.inputs;
    let latest = || Day::all().rfind(|&day| inputs.exists(&inputs.page(day)));
    let day = day.or_else(latest).unwrap_or(Day(1));
    let page = saved_page(inputs, day)?.filter(|page| page.parts > 0).ok_or_else(|| {
        Fault::bad_input(format!(
            "the page of day {day} is not saved; run `twisty fetch {day}`, or `twisty fetch --page FILE` \
             for one that you saved from your browser"
        ))
    })?;
    Ok((store, day, page))
}
