//! `twisty example`

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::read::open_page;
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::inputs::example_name;
use crate::runner::ledger::answers::{NOT_VARIABLES, tidy};
use crate::runner::page::{Example, Page, Snippet};
use crate::runner::project::Build;
use crate::runner::reporter::object;
use crate::runner::store::Store;
use crate::runner::views;
use crate::runner::year::Year;
use crate::shell::console::{BOLD, DIM, paint, plural};
use crate::shell::exit::Fault;
use crate::shell::options::Positive;

/// List the blocks of a day's saved page, store one as an example, or give an example variables
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty example 5
  twisty example 5 --block 2 --part1 143
  twisty example 5 --block 7 --part2 31 --name larger
  twisty example 5 --env SIZE=7")]
#[command(group = clap::ArgGroup::new("change").multiple(true).requires("day"))]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest with a saved page]
    day: Option<Day>,
    /// Store this block, numbered as in the list
    #[arg(long, value_name = "N", group = "change")]
    block: Option<Positive>,
    /// Set this variable for the example's solver; it may be repeated
    #[arg(long, value_name = "KEY=VALUE", group = "change", value_parser = variable)]
    env: Vec<(String, String)>,
    /// Its answer to part 1
    #[arg(long, value_name = "ANSWER", requires = "change", allow_hyphen_values = true)]
    part1: Option<String>,
    /// Its answer to part 2
    #[arg(long, value_name = "ANSWER", requires = "change", allow_hyphen_values = true)]
    part2: Option<String>,
    /// The example's name
    #[arg(long, requires = "change", default_value = "sample", value_parser = example_name)]
    name: String,
    /// Replace an example of your own
    #[arg(long, requires = "change")]
    force: bool,
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        None | Some(("", _)) => Err("expected a name and a value, as in SIZE=7"),
        Some((name, _)) if NOT_VARIABLES.contains(&name) => {
            Err("this name is a key of the answer file, so it cannot be a variable")
        }
        Some((name, value)) => Ok((name.into(), value.into())),
    }
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    // A stored example is changed without its page.
    if let (Some(day), None, false) = (args.day, args.block, args.env.is_empty()) {
        let year = context.year(&Build::default())?;
        let text = year.stored_input(day, Some(&args.name)).text?;
        return store(args, context, &Store::new(&year, day)?, &text);
    }
    let (year, day, page) = open_page(context, args.day)?;
    let Some(number) = args.block.map(Positive::get) else { return list(&year, day, &page) };
    let block = page.blocks.get(number - 1).ok_or_else(|| {
        let count = plural(page.blocks.len(), "block");
        Fault::bad_input(format!("there is no block {number}; the page of day {day} has {count}"))
    })?;
    store(args, context, &Store::new(&year, day)?, &block.text)
}

fn store(args: &Args, context: &Context<'_>, store: &Store<'_>, text: &str) -> Result<(), Fault> {
    let command = if args.block.is_some() { "example --block" } else { "example --env" };
    context.global.refuse_json(command)?;
    let answers = [&args.part1, &args.part2].map(|answer| answer.as_deref().map(tidy));
    if answers.iter().flatten().any(String::is_empty) {
        return Err(Fault::bad_input("an answer cannot be empty"));
    }
    store.put_example(&args.name, &Example { text: text.into(), answers }, &args.env, args.force)
}

fn list(year: &Year, day: Day, page: &Page) -> Result<(), Fault> {
    let (examples, Year { number: year, reporter, .. }) = (year.inputs.examples(day)?, year);
    for part in (1..=2).take(page.parts) {
        let blocks = (1..).zip(&page.blocks).filter(|(_, block)| block.part == part);
        for (block, Snippet { text, .. }) in blocks {
            let stored = examples.iter().find(|it| it.has_text(text));
            let stored = stored.map_or(String::new(), |it| format!(", stored as {}", it.name));
            let size = plural(text.lines().count(), "line");
            let about = paint(DIM, printable(&format!("(part {part}, {size}{stored})")));
            let title = paint(BOLD, format!("Block {block}"));
            reporter.text(format!("{title} {about}\n{}", views::excerpt(text)));
            reporter.json(&object!(year, day, part, block, text));
        }
        let values = page.values.iter().filter(|value| value.part == part);
        let values = values.map(|value| printable(&value.text)).join("  ");
        let values = if values.is_empty() { "none" } else { &values };
        reporter.text(format!("{} {values}", paint(BOLD, format!("Emphasised in part {part}:"))));
    }
    for Snippet { part, text: value } in &page.values {
        reporter.json(&object!(year, day, part, value));
    }
    reporter.note(format!("`twisty example {day} --block N --part1 ANSWER` stores one"));
    Ok(())
}
