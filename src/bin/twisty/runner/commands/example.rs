//! `twisty example`

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::utils::printable;

use super::read::open_page;
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::inputs::example_name;
use crate::runner::ledger::answers::tidy;
use crate::runner::page::{Example, Page};
use crate::runner::store::Store;
use crate::runner::views;
use crate::shell::console::{self, BOLD, DIM, paint, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options;

/// List the blocks of a day's saved page, or store one as an example
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty example 5
  twisty example 5 --block 2 --part1 143
  twisty example 5 --block 7 --part2 31 --name larger")]
pub struct Args {
    /// The day, as 5 or day5 [default: the latest with a saved page]
    day: Option<Day>,
    /// Store this block, numbered as in the list
    #[arg(long, value_name = "N", requires = "day", value_parser = options::positive::<std::num::NonZeroUsize>)]
    block: Option<std::num::NonZeroUsize>,
    /// Its answer to part 1
    #[arg(long, value_name = "ANSWER", requires = "block", allow_hyphen_values = true)]
    part1: Option<String>,
    /// Its answer to part 2
    #[arg(long, value_name = "ANSWER", requires = "block", allow_hyphen_values = true)]
    part2: Option<String>,
    /// The example's name
    #[arg(long, requires = "block", default_value = "sample", value_parser = example_name)]
    name: String,
    /// Replace an example of your own
    #[arg(long, requires = "block")]
    force: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    year: u32,
    day: Day,
    part: u8,
    #[serde(flatten)]
    item: Item<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Item<'a> {
    Block { block: usize, text: &'a str },
    Value { value: &'a str },
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let (store, day, page) = open_page(context, args.day)?;
    let Some(number) = args.block else {
        if context.global.json {
            print_json(store.inputs.year, day, &page)
        } else {
            list(&store, day, &page)
        }?;
        return Ok(Exit::Success);
    };
    context.global.refuse_json("example --block")?;
    let block = page.blocks.get(number.get() - 1).ok_or_else(|| {
        let count = plural(page.blocks.len(), "block");
        Fault::bad_input(format!("there is no block {number}; the page of day {day} has {count}"))
    })?;
    let answers = [&args.part1, &args.part2].map(|answer| answer.as_deref().map(tidy));
    if answers.iter().flatten().any(String::is_empty) {
        return Err(Fault::bad_input("an answer cannot be empty"));
    }
    store.put_example(
        day,
        &args.name,
        &Example { text: block.text.clone(), answers },
        args.force,
    )?;
    Ok(Exit::Success)
}

fn print_json(year: u32, day: Day, page: &Page) -> Result<(), Fault> {
    let blocks =
        (1..).zip(&page.blocks).map(|(block, it)| (it.part, Item::Block { block, text: &it.text }));
    let values = page.values.iter().map(|it| (it.part, Item::Value { value: &it.text }));
    for (part, item) in blocks.chain(values) {
        console::print(console::json(&Line { year, day, part, item }))?;
    }
    Ok(())
}

fn list(store: &Store, day: Day, page: &Page) -> Result<(), Fault> {
    let examples = store.inputs.example_texts(day)?;
    for part in (1..=2).take(page.parts) {
        for (number, block) in (1..).zip(&page.blocks).filter(|(_, block)| block.part == part) {
            let stored = examples.iter().find(|it| it.has_text(&block.text));
            let stored =
                stored.map_or(String::new(), |it| printable(&format!(", stored as {}", it.name)));
            let about = paint(
                DIM,
                format!("(part {part}, {}{stored})", plural(block.text.lines().count(), "line")),
            );
            console::print(format!(
                "{} {about}\n{}",
                paint(BOLD, format!("Block {number}")),
                views::excerpt(&block.text)
            ))?;
        }
        let values = page
            .values
            .iter()
            .filter(|it| it.part == part)
            .map(|it| printable(&it.text))
            .join("  ");
        let values = if values.is_empty() { "none" } else { &values };
        console::print(format!("{} {values}", paint(BOLD, format!("Emphasised in part {part}:"))))?;
    }
    console::note(format!("`twisty example {day} --block N --part1 ANSWER` stores one"));
    Ok(())
}
