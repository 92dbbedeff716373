//! `twisty replay`

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

use itertools::Itertools;

use super::second_opinion;
use super::selection::{self, Chosen, InputFlags, Selection};
use crate::runner::context::{Context, Scope};
use crate::runner::exercise::Trial;
use crate::runner::inputs::Input;
use crate::runner::project::{BuildFlags, Crate};
use crate::runner::replay::{Replay, Track, animation, viewer};
use crate::runner::reporter::{Reporter, object};
use crate::runner::solver::{Record, Solver, Status};
use crate::runner::views;
use crate::shell::console::{self, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::progress::Progress;
use crate::shell::{files, output, paths, signals};

const POLL: Duration = Duration::from_millis(2);
/// How long a solver may go on once it has printed the frames that were asked for.
const GRACE: Duration = Duration::from_secs(1);
const MAX_GIF_FRAMES: usize = 1000;
/// How many of the cells that differ are named.
const MAX_LISTED: usize = 8;
/// The frame number that stands for `last`.
const LAST: usize = usize::MAX;

/// Step through what a solver prints, and see where two variants part
///
/// A frame is what the solver prints up to an empty line, a form feed or a code that clears the screen.
/// Your crate is built with overflow checks, unless --release is given.
#[derive(clap::Args)]
#[command(
    mut_arg("days", |it| it.help("The day, as 5 or day5 [default: the latest]")),
    mut_arg("part", |it| it.help("The part [default: the last one written]")),
    mut_arg("variant", |it| it.help("This variant; name two to find the first frame in which they differ")),
    mut_arg("input", |it| it.help("Read this file instead; - is standard input")),
    after_help = "\
Examples:
  twisty replay 15 --example sample
  twisty replay 15 --variant default --variant Fast
  twisty replay 15 --frame 300-310
  twisty replay 15 -o day15.gif --fps 20"
)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    input_flags: InputFlags,
    /// Find the first frame that differs from this git revision's default variant
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Print frame N, the frames N-M, or the last one
    #[arg(long, value_name = "N|N-M|last", value_parser = frame_numbers)]
    frame: Option<[usize; 2]>,
    /// Write the frames, or those of --frame, as an animation
    #[arg(short, long, value_name = "FILE.gif", value_parser = gif_path)]
    output: Option<PathBuf>,
    /// Replace FILE even if it is not a picture that twisty drew
    #[arg(long, requires = "output")]
    force: bool,
    /// Frames a second, in the GIF or when playing; a GIF has at most 50
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    fps: u16,
    #[command(flatten)]
    build: BuildFlags,
}

fn frame_numbers(text: &str) -> Result<[usize; 2], &'static str> {
    let number = |text: &str| if text == "last" { Some(LAST) } else { text.parse().ok() };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ends = number(first).zip(number(last)).filter(|&(first, last)| 0 < first && first <= last);
    ends.map(Into::into)
        .ok_or("expected a frame such as 7, 7-20, 7-last or last; they count from 1")
}

fn gif_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|it| paths::has_extension(it, "gif"))
        .ok_or("expected a name that ends in .gif")
}

pub fn run(args: &Args, context: &Context<'_>) -> Result<(), Fault> {
    args.output.iter().try_for_each(|path| output::check_replaceable(path, args.force))?;
    let scope = if args.input_flags.input.is_some() { Scope::NamedInput } else { Scope::OneYear };
    let mut build = args.build.checked_if(true);
    build.from_source |= args.against.is_some();
    let years = context.compiled_years(scope, &build)?;
    let Some(chosen @ (year, _)) = &args.selection.on(&years, true)?.pop() else { return Ok(()) };
    let (solvers, mut input) = choose(args, chosen)?;
    // A backtrace would take the place of the last frame before a panic.
    input.ledger.answers.env.push(("RUST_BACKTRACE".into(), "0".into()));
    input.ledger_fault.iter().for_each(|fault| year.reporter.fault(fault));

    let folder = year.package().map_or_else(|_| env::temp_dir(), Crate::our_folder);
    let folder = files::create_folder(&folder)?;
    let tracks = solvers.iter().map(|solver| Track::new(solver.clone(), &folder)).try_collect();
    let replay = Replay { tracks: tracks.map_err(|error| files::cannot_write(&folder, &error))? };
    signals::hold();
    let is_satisfied = replay
        .record(&input, year.given_timeout(&input), || attend(args, &replay, &year.reporter))?;
    signals::release();
    let records =
        replay.tracks.iter().filter_map(|track| track.outcome.get().cloned()).try_collect()?;
    let (trial, reporter) = (Trial { input, solvers, records }, &year.reporter);
    let failed = trial.records.iter().filter(|it| !is_satisfied || it.status != Status::Stopped);
    for record in failed {
        views::explain_record(reporter, &trial.input, record);
        reporter.raise(record.status.exit());
    }
    views::explain_disagreement(reporter, &trial.input, &trial.disagreement());
    report(args, &replay, &trial, reporter)
}

/// The one or two solvers, and their input.
fn choose(args: &Args, chosen @ (year, _): &Chosen<'_>) -> Result<(Vec<Solver>, Input), Fault> {
    let (names, mut runs) = (&args.selection.variant, Vec::new());
    args.selection.for_each_part(chosen, &args.input_flags, |all, input| {
        let find =
            |name: &String| all.iter().find(|it| selection::is_named(it, name, all)).cloned();
        let solvers = if names.is_empty() {
            Some(all[..1].to_vec())
        } else {
            names.iter().map(find).collect()
        };
        runs.extend(solvers.map(|solvers| (solvers, input)));
        Ok(())
    })?;
    if !runs.iter().map(|(solvers, input)| (solvers[0].day, &input.path)).all_equal() {
        return Err(Fault::bad_input("replay takes one day and one input"));
    } else if names.len() + args.against.iter().len() > 2 {
        return Err(Fault::bad_input("replay compares two variants, or one with a revision"));
    }
    let last_part = runs.into_iter().rev().max_by_key(|(solvers, _)| solvers[0].part);
    let (mut solvers, input) =
        last_part.ok_or_else(|| Fault::bad_input("no part has both variants"))?;
    if let Some(name) = &args.against {
        let old = second_opinion::default_at(name, &year.solvers_at(name)?, &solvers[0]);
        solvers.push(old.map_err(Fault::bad_input)?);
    }
    Ok((solvers, input))
}

/// Shows the viewer, or waits for the frames. Says whether the user has had all that was wanted.
fn attend(args: &Args, replay: &Replay, reporter: &Reporter) -> Result<bool, Fault> {
    let views = args.frame.is_none()
        && args.output.is_none()
        && !reporter.is_json
        && io::stdout().is_terminal();
    let (progress, mut satisfied) = (Progress::new(1), None);
    while replay.is_running() && !(views && replay.frames() > 0) {
        progress
            .working_on(&format!("recording: {}; Ctrl-C stops", plural(replay.frames(), "frame")));
        let has_frames = args.frame.is_some_and(|[_, last]| replay.has_reached(last - 1));
        if has_frames && satisfied.get_or_insert_with(Instant::now).elapsed() > GRACE {
            break;
        }
        thread::sleep(POLL);
    }
    drop(progress);
    // Ctrl-C ends only the solver.
    if signals::received() == Some(signal_hook::consts::SIGINT) {
        signals::forget();
    }
    if views && replay.frames() > 0 {
        return viewer::run(replay, args.fps).map(|()| true);
    }
    Ok(satisfied.is_some() && replay.is_running())
}

fn report(args: &Args, replay: &Replay, trial: &Trial, reporter: &Reporter) -> Result<(), Fault> {
    let (Record { year, day, part, answer, .. }, frames) = (trial.first(), replay.frames());
    let (agreed, differs) = if replay.tracks.len() > 1 { replay.agreement()? } else { (0, false) };
    let disagrees = !trial.disagreement().is_empty();
    reporter.raise(if differs || disagrees { Exit::Failed } else { Exit::Success });
    if frames == 0 {
        reporter.note(
            "the solver printed nothing; print the grid at each step, and then an empty line",
        );
    }
    if let Some(path) = &args.output {
        let chosen = existing(args.frame.unwrap_or([1, LAST]), frames)?;
        let (all, kept) = (chosen.len(), chosen.len().min(MAX_GIF_FRAMES));
        if kept < all {
            reporter.note(format!(
                "the GIF has {kept} of the {all} frames, evenly spread; --frame picks a range"
            ));
        }
        let thinned =
            |index: usize| replay.joined(chosen.start + index * (all - 1) / (kept - 1).max(1));
        let gif = animation::draw(kept, thinned, args.fps).map_err(|it| files::fault(path, it))?;
        output::write(path, &gif)?;
    } else if let Some(numbers) = args.frame {
        for index in existing(numbers, frames)?.take_while(|_| !console::is_closed()) {
            let (text, frame) = (replay.joined(index)?.to_string(), index + 1);
            reporter.json(&object!(year, day, part, frame, text));
            reporter.section(text);
        }
        return Ok(());
    }

    let failure = trial.records.iter().map(|it| it.status).find(|&it| it != Status::Ok);
    let status = failure.unwrap_or(if disagrees { Status::Disagrees } else { Status::Ok });
    let first_difference = differs.then_some(agreed + 1);
    reporter.json(&object!(year, day, part, status, answer, frames, first_difference));
    for (track, record) in replay.tracks.iter().zip(&trial.records) {
        reporter.text(format!("{}, {}", views::heading(record), track.describe()));
    }
    if differs {
        let cells = replay.differing_points(agreed)?;
        let (listed, more) = (cells.iter().take(MAX_LISTED).join(" "), cells.len() > MAX_LISTED);
        let cells =
            format!("{}: {listed}{}", plural(cells.len(), "cell"), if more { " …" } else { "" });
        reporter.text(format!("Frame {} is the first that differs, in {cells}", agreed + 1));
    } else if replay.tracks.len() > 1 {
        reporter.text(format!("No difference in {}.", plural(agreed, "frame")));
    }
    Ok(())
}

/// The indices of the frames with these numbers.
fn existing(numbers: [usize; 2], frames: usize) -> Result<Range<usize>, Fault> {
    let [first, last] = numbers.map(|number| if number == LAST { frames.max(1) } else { number });
    let cause = format!("there is no frame {}; the solver printed {frames}", first.max(last));
    (first.max(last) <= frames).then_some(first - 1..last).ok_or_else(|| Fault::bad_input(cause))
}
