//! `twisty show`

use std::path::PathBuf;

use itertools::Itertools;
use twisty_grids::utils::Point;

use crate::built_in;
use crate::puzzles::request::{Drawn, PictureFlags, PictureRequest, PuzzleInput};
use crate::puzzles::{flow, maze, route};
use crate::render::terminal;
use crate::runner::commands::selection;
use crate::runner::context::Scope;
use crate::runner::day::Day;
use crate::runner::project::locate::Discovery;
use crate::runner::reporter::Reporter;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::output::Output;
use crate::shell::{console, paths, screen, variant};

/// Draw a built-in puzzle and its answer, in the terminal or to a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty show 13 --size 10x7
  twisty show 14 -p 1 --pair G
  twisty show 15 --variant Jps --query 40 -o jumps.png")]
pub struct Args {
    /// The day: 13, 14 or 15
    #[arg(value_name = "DAY", required_unless_present = "day", conflicts_with = "day")]
    subject: Option<Day>,
    /// The day, as `cargo aoc` takes it
    #[arg(short, long)]
    day: Option<Day>,
    /// The part [default: 1 for day 13, else 2]
    #[arg(short, long, value_parser = selection::part)]
    part: Option<u8>,
    /// Read this file instead of the daily input; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    flags: PictureFlags,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    global.refuse_json("show")?;
    let Discovery { root, crates, .. } = Discovery::search(false)?;
    if let Some(user_crate) = crates.iter().find(|it| Some(&it.root) == root.as_ref()) {
        return Err(Fault::bad_input(format!(
            "the days of {} have no pictures; `show` draws twisty's own, outside this crate",
            user_crate.name
        )));
    }
    let day = args.subject.or(args.day).expect("clap requires one of the two");
    // Each day defaults to the part that makes the better picture.
    let (draw, usual_part): (fn(&PictureRequest<'_>) -> _, _) = match day.0 {
        13 => (maze::draw, 1),
        14 => (flow::picture::draw, 2),
        15 => (route::picture::draw, 2),
        _ => return Err(Fault::bad_input(format!("day {day} has no picture; 13, 14 and 15 do"))),
    };
    let part = args.part.unwrap_or(usual_part);
    let year =
        built_in::year(root.as_deref(), Scope::NamedInput, &Reporter::default())?.compile()?;
    let (solvers, flags) = (year.part(day, part), &args.flags);
    variant::find(flags.variant.as_deref(), &solvers.iter().map(|it| &it.variant).collect_vec())?;
    global.exit_at_timeout();
    let daily;
    let (name, input) = if let Some(path) = &args.input {
        (paths::name(path), PuzzleInput::File(path))
    } else {
        let input = year.stored_input(day, None);
        daily = input.text?;
        (input.name, PuzzleInput::Text(&daily))
    };

    let Drawn { mut picture, failure } = draw(&PictureRequest { name: &name, input, part, flags })?;
    if let Some((width, height)) = flags.size {
        picture = picture.crop(Point::ORIGIN, width, height);
    }
    match args.output.file {
        Some(_) => args.output.save(&picture)?,
        None => console::print(terminal::draw(&picture, screen::of_stdout()))?,
    }
    failure.map_or(Ok(Exit::Success), |cause| Err(Fault::failed(cause)))
}
