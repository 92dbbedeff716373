//! `twisty new`
//!
//! It reads the crate as text, so it works while another day does not compile.

mod placement;
mod template;

use std::fs;

use self::placement::Placement;
use super::connection;
use crate::runner::context::{Context, Fallback};
use crate::runner::day::Day;
use crate::runner::ledger::answers;
use crate::runner::ledger::answers_name;
use crate::runner::project::days;
use crate::runner::store::Store;
use crate::shell::exit::{Exit, Fault};
use crate::shell::text_file::TextFile;
use crate::shell::{console, files, paths};

/// Add a day: its source file, its `mod` line, an empty input and an example
///
/// A file named day.rs.template, in the crate's root or above it, replaces the usual source text.
/// `{{day}}` and `{{year}}` in it are filled in.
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
    context.global.refuse_json("new")?;
    let (user_crate, store) = Store::open(&context.project(Fallback::Refuse)?, context.built_in)?;
    let (source, year) = (user_crate.source(), store.inputs.year);
    let written = days::written(&source);
    let next = Day(written.last().map_or(1, |latest| latest.0.saturating_add(1)));
    let day = args.day.unwrap_or(next).within(year)?;
    let placement = Placement::find(&source, year, day);
    if written.contains(&day) || placement.is_taken {
        return Err(Fault::bad_input(format!("day {day} already exists")));
    }
    add_module(&placement, &template::source(&user_crate.root, year, day)?)?;
    store.announce("created", &placement.file, "")?;
    store.announce("changed", &placement.parent, "")?;
    let example = store.inputs.example(day, "sample");
    store.create(&store.inputs.daily(day), "")?;
    store.create(&example, "")?;
    store.create(&answers_name(&example), answers::BLANK)?;

    let day_words =
        context.flags.year.map_or(day.to_string(), |year| format!("{day} --year {year}"));
    if args.fetch {
        let fetched = connection::open(&user_crate, &store, context.global)
            .and_then(|client| store.download(&client, store.admit(day)?));
        fetched.map_err(|it| {
            it.during(format!("day {day} is added, but `twisty fetch {day_words}` is still to do"))
        })?;
        console::note(format!(
            "`twisty read {day_words}` shows the puzzle, and `twisty watch {day_words}` runs each save"
        ));
    } else {
        console::note(format!(
            "fill in the input and the example, or run `twisty fetch {day_words}`; then run `twisty watch {day_words}`"
        ));
    }
    Ok(Exit::Success)
}

/// Writes the source file and its `mod` line, or neither.
fn add_module(placement: &Placement, source: &str) -> Result<(), Fault> {
    let [file, parent] = [&placement.file, &placement.parent].map(|path| paths::relative(path));
    let is_new = files::create(&file, source.as_bytes())?;
    // An untouched template is what an earlier call left, if that was killed half way.
    if !is_new && !fs::read_to_string(&file).is_ok_and(|it| it == source) {
        let (line, parent) = (placement.declaration.join(" "), paths::name(&parent));
        let cause = format!(
            "this file already exists, but is not declared; add `{}` to {parent}",
            line.trim()
        );
        return Err(files::fault(&file, cause));
    }
    TextFile::update(&parent, |text| Ok(placement.declare(text))).map(drop).inspect_err(|_| {
        if is_new {
            _ = fs::remove_file(&file);
        }
    })
}
