//! `twisty new`
//!
//! It reads the crate as text, so it works while another day does not compile.

mod placement;
mod template;

use std::fs;

use self::placement::Placement;
use crate::runner::context::Context;
use crate::runner::day::Day;
use crate::runner::project::source::Source;
use crate::runner::project::{Build, days};
use crate::runner::store::Store;
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;
use crate::shell::text_file::TextFile;
use crate::shell::{files, paths};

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

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    context.global.refuse_json("new")?;
    let year = context.year(&Build::default())?;
    let (package, reporter) = (year.package()?, &context.reporter);
    // Another `new` waits, and so reads the source with this day in it.
    let lock = Lock::acquire(&package.root.join("new"))?;
    let source = Source::read(&package.library);
    let written = days::written(&source);
    let next = Day(written.last().map_or(1, |latest| latest.0.saturating_add(1)));
    let day = args.day.unwrap_or(next).within(year.number)?;
    let placement = Placement::find(&source, year.number, day);
    if written.contains(&day) || placement.is_taken {
        return Err(Fault::bad_input(format!("day {day} already exists")));
    }
    let text = template::source(&package.root, year.number, day)?;
    // The module comes last, because it is what makes the day exist.
    Store::new(&year, day)?.create_blanks()?;
    add_module(&placement, &text)?;
    reporter.file("created", &placement.file, "");
    reporter.file("changed", &placement.parent, "");
    drop(lock);

    let words = format!("{day}{}", year.flag);
    if args.fetch {
        let fetched =
            Store::for_site(&year, day).and_then(|store| store.download(&store.connect()?, false));
        fetched.map_err(|it| {
            it.during(format!("day {day} is added, but `twisty fetch {words}` is still to do"))
        })?;
        reporter.note(format!(
            "`twisty read {words}` shows the puzzle, and `twisty watch {words}` runs each save"
        ));
    } else {
        reporter.note(format!(
            "fill in the input and the example, or run `twisty fetch {words}`; then run `twisty watch {words}`"
        ));
    }
    Ok(())
}

/// Writes the source file and its `mod` line, or neither.
fn add_module(placement: &Placement, source: &str) -> Result<(), Fault> {
    let [file, parent] = [&placement.file, &placement.parent].map(|path| paths::relative(path));
    let is_new = files::create(&file, source.as_bytes())?;
    // An untouched template is what an earlier call left, if that was killed half way.
    if !is_new && !files::holds(&file, source) {
        let (line, parent) = (placement.declaration.join(" "), paths::name(&parent));
        let cause = format!(
            "this file already exists, but is not declared; add `{}` to {parent}",
            line.trim()
        );
        return Err(files::fault(&file, cause));
    }
    let declared = TextFile::update(&parent, |text| Ok(placement.declare(text)));
    declared.map(drop).inspect_err(|_| drop(is_new.then(|| fs::remove_file(&file))))
}
