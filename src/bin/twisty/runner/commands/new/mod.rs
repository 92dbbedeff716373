//! `twisty new`
//!
//! It reads the crate as text, so it works while another day does not compile.

mod placement;

use self::placement::Placement;
use super::fetch;
use crate::runner::answers::inputs::answers_name;
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::project::days;
use crate::runner::site::client::Client;
use crate::runner::site::store::Store;
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;
use crate::shell::paths;
use crate::shell::text_file::TextFile;

const SOURCE: &str = "\
//! Day {day}.

use aoc_runner_derive::{aoc, aoc_generator};

#[aoc_generator(day{day})]
fn parse(input: &str) -> Vec<String> {
    input.lines().map(str::to_owned).collect()
}
";

const PART: &str = "
#[aoc(day{day}, part{part})]
fn part{part}(lines: &[String]) -> Result<u64, String> {
    Err(format!(\"not solved yet; the input has {} lines\", lines.len()))
}
";

const ANSWERS: &str = "\
# The answers to sample.txt, each an integer or a string. `twisty check` skips a part left out.
# part1 = 0
# part2 = 0
";

/// Add a day: its source file, its `mod` line, an empty input and an example
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty new
  twisty new 7 --fetch")]
pub struct Args {
    /// The day, as 7 or day7 [default: the one after the latest]
    day: Option<Day>,
    /// Also download its input and its example, as `twisty fetch` does
    #[arg(long)]
    fetch: bool,
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<Exit, Fault> {
    let global = context.global;
    global.refuse_json("new")?;
    let store = Store::open(&context.project(Fallback::Refuse)?, context.built_in)?;
    let written = days::written(&store.user_crate.source());
    let next = Day(written.last().map_or(1, |latest| latest.0.saturating_add(1)));
    let day = args.day.unwrap_or(next).within(store.inputs.year)?;
    add(&store, day, written.contains(&day))?;
    if !args.fetch {
        console::note(format!(
            "fill in the input and the example, or run `twisty fetch {day}`; then run `twisty watch`"
        ));
        return Ok(Exit::Success);
    }
    let fetched = Client::new(store.inputs.year, global.timeout)
        .and_then(|client| fetch::download(&store, &client, day));
    fetched.map_err(|fault| {
        fault.during(format!("day {day} is added, but `twisty fetch {day}` is still to do"))
    })
}

fn add(store: &Store, day: Day, is_registered: bool) -> Result<(), Fault> {
    let placement = Placement::find(&store.user_crate.source(), store.inputs.year, day);
    let parts =
        (1..=day.parts(store.inputs.year)).map(|part| PART.replace("{part}", &part.to_string()));
    let source = std::iter::once(SOURCE.to_owned())
        .chain(parts)
        .collect::<String>()
        .replace("{day}", &day.to_string());
    let mut parent = TextFile::open_or_new(&placement.parent)?;
    if is_registered || placement.is_taken || !files::create(&placement.file, source.as_bytes())? {
        return Err(Fault::bad_input(format!("day {day} already exists")));
    }
    parent.text = placement.declare(&parent.text);
    parent.save(&placement.parent)?;
    store.tell("created", &paths::relative(&placement.file), "")?;
    store.tell("changed", &paths::relative(&placement.parent), "")?;

    let example = store.inputs.example(day, "sample");
    for (name, text) in
        [(store.inputs.daily(day), ""), (example.clone(), ""), (answers_name(&example), ANSWERS)]
    {
        let path = store.path(&name);
        store.tell(
            if files::create(&path, text.as_bytes())? { "created" } else { "kept" },
            &path,
            "",
        )?;
    }
    Ok(())
}
