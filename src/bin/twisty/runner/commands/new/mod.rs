//! `twisty new`
//!
//! It reads the crate as text, so it works while another day does not compile.

mod placement;

use std::path::Path;

use self::placement::Placement;
use crate::runner::answers::inputs::Inputs;
use crate::runner::day::Day;
use crate::runner::project::registry;
use crate::runner::project::{self, Project};
use crate::shell::console;
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;
use crate::shell::options::Global;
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
  twisty new 7")]
pub struct Args {
    /// The day, as 7 or day7
    day: Day,
}

pub fn run(&Args { day }: &Args, global: &Global) -> Result<Exit, Fault> {
    global.refuse_json("new")?;
    let project = Project::locate()?;
    let theirs = project.solutions()?.ok_or_else(|| {
        Fault::bad_input("`twisty new` adds a day to a crate that uses aoc-runner; step into one")
    })?;
    let year = project::year(&theirs)?;
    let last = Day::last_of(year);
    if day > last {
        return Err(Fault::bad_input(format!("the event of {year} has {last} days")));
    }
    let placement = Placement::find(&theirs.library, day)?;
    let is_registered =
        registry::scan(&registry::sources(theirs.sources())).iter().any(|known| known.day == day.0);
    let parts = (1..=if day == last { 1 } else { 2 })
        .map(|part: u8| PART.replace("{part}", &part.to_string()));
    let source = std::iter::once(SOURCE.to_owned())
        .chain(parts)
        .collect::<String>()
        .replace("{day}", &day.to_string());
    let mut parent = TextFile::open_or_new(&placement.parent)?;
    if is_registered || placement.is_taken || !files::create(&placement.file, source.as_bytes())? {
        return Err(Fault::bad_input(format!("day {day} already exists")));
    }
    let tell = |verb: &str, path: &Path| {
        console::print(format!("{verb:7} {}", paths::name(&paths::relative(path))))
    };
    parent.text = placement.declare(&parent.text);
    parent.save(&placement.parent)?;
    tell("created", &placement.file)?;
    tell("changed", &placement.parent)?;

    let inputs = Inputs::find(&project, year, &[]);
    let example = inputs.examples_folder(day);
    for (name, text) in [
        (inputs.daily(day), ""),
        (example.join("sample.txt"), ""),
        (example.join("sample.toml"), ANSWERS),
    ] {
        if let Some(path) = inputs.path(&name) {
            tell(if files::create(&path, text.as_bytes())? { "created" } else { "kept" }, &path)?;
        }
    }
    console::note(format!(
        "fill in the example and its answers, then run `twisty check {day} --watch`"
    ));
    Ok(Exit::Success)
}
