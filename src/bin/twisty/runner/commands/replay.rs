//! `twisty replay`

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::second_opinion;
use super::selection::{Chosen, InputFlags, Selection, is_named};
use crate::runner::context::Context;
use crate::runner::exercise::Trial;
use crate::runner::inputs::Input;
use crate::runner::project::{BuildFlags, Crate};
use crate::runner::replay::{Replay, Target, Track, animation, viewer};
use crate::runner::reporter::{Reporter, object};
use crate::runner::solver::{Record, Solver, Status};
use crate::runner::views;
use crate::runner::year::Year;
use crate::shell::console::{self, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::progress::Progress;
use crate::shell::{children, files, output, paths, signals};

const POLL: Duration = Duration::from_millis(2);
/// How long a solver may go on once it has printed the frames that were asked for.
const GRACE: Duration = Duration::from_secs(1);
const MAX_GIF_FRAMES: usize = 1000;
/// How many of the cells that differ are named.
const MAX_LISTED: usize = 8;
/// The frame number that stands for `last`.
const LAST: usize = usize::MAX;

/// Step through what a solver prints, and see where two variants first differ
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
    let scope = args.input_flags.one_year_scope();
    let mut build = args.build.checked_if(true);
    build.from_source |= args.against.is_some();
    let years = context.compiled_years(scope, &build)?;
    let Some(chosen @ (year, _)) = &args.selection.on(&years, true)?.pop() else { return Ok(()) };
    let mut runs = choose(args, chosen)?;
    if let Some(fault) = runs.first().and_then(|(_, input)| input.ledger_fault.as_ref()) {
        year.reporter.fault(fault);
    }
    while let Some((solvers, input)) = runs.pop() {
        let (replay, trial, has_left) = record(args, year, solvers, input)?;
        // A new day's part 2 is a stub that returns an error.
        let is_stub = trial.records.iter().all(|it| it.status == Status::Error);
        if replay.frames() > 0 || !is_stub || runs.is_empty() {
            explain(&replay, &trial, has_left, &year.reporter);
            return report(args, &replay, &trial, &year.reporter);
        }
        year.reporter.note("part 2 failed and printed nothing, so this is part 1");
        children::resume();
    }
    Err(Fault::bad_input("no part has both variants"))
}

/// For each part that has the variants, their solvers and the input.
fn choose(args: &Args, chosen: &Chosen<'_>) -> Result<Vec<(Vec<Solver>, Input)>, Fault> {
    let (names, mut runs) = (&args.selection.variant, Vec::new());
    args.selection.for_each_part(chosen, &args.input_flags, |all, input| {
        let find = |name: &String| all.iter().find(|it| is_named(it, name, all)).cloned();
        let default = names.is_empty().then(|| Some(all[0].clone()));
        let solvers: Option<Vec<_>> = names.iter().map(find).chain(default).collect();
        runs.extend(solvers.map(|solvers| (solvers, input)));
        Ok(())
    })?;
    if !runs.iter().map(|(solvers, input)| (solvers[0].day, &input.path)).all_equal() {
        return Err(Fault::bad_input("replay takes one day and one input"));
    } else if names.len() + args.against.iter().len() > 2 {
        return Err(Fault::bad_input("replay compares two variants, or one with a revision"));
    }
    runs.dedup_by_key(|(solvers, _)| solvers[0].part);
    Ok(runs)
}

/// Runs the solvers. Also says whether the user left early, having had all that was wanted.
fn record(
    args: &Args,
    year: &Year,
    mut solvers: Vec<Solver>,
    mut input: Input,
) -> Result<(Replay, Trial, bool), Fault> {
    if let Some(name) = &args.against {
        let old = second_opinion::default_at(name, &year.solvers_at(name)?, &solvers[0]);
        solvers.push(old.map_err(Fault::bad_input)?);
    }
    // A backtrace would take the place of the last frame before a panic.
    input.ledger.answers.env.push(("RUST_BACKTRACE".into(), "0".into()));
    let folder = year.package().map_or_else(|_| env::temp_dir(), Crate::our_folder);
    let folder = files::create_folder(&folder)?;
    let tracks = solvers.iter().map(|solver| Track::new(solver.clone(), &folder)).try_collect();
    let replay = Replay { tracks: tracks.map_err(|error| files::cannot_write(&folder, &error))? };
    signals::hold();
    let meanwhile = || view_or_wait(args, &replay, &year.reporter);
    let has_left = replay.record(&input, year.given_timeout(&input), meanwhile)?;
    signals::release();
    let records = replay.tracks.iter().filter_map(|it| it.outcome.get().cloned()).try_collect()?;
    Ok((replay, Trial { input, solvers, records }, has_left))
}

/// Shows the viewer, or waits for the frames. Says whether the solver's end is not needed.
fn view_or_wait(args: &Args, replay: &Replay, reporter: &Reporter) -> Result<bool, Fault> {
    let is_for_script = args.frame.is_some() || args.output.is_some() || reporter.is_json;
    let can_view = || !is_for_script && replay.frames() > 0 && io::stdout().is_terminal();
    let (progress, mut since) = (Progress::new(1), None);
    while replay.is_running() && !can_view() {
        let frames = replay.frames();
        progress.working_on(&format!("recording frame {frames}; Ctrl-C stops"));
        let is_enough = replay.tracks.len() == 1 && args.frame.is_some_and(|it| it[1] <= frames);
        if is_enough && since.get_or_insert_with(Instant::now).elapsed() > GRACE {
            return Ok(true);
        }
        thread::sleep(POLL);
    }
    drop(progress);
    // Ctrl-C ends only the solver.
    if signals::received() == Some(signal_hook::consts::SIGINT) {
        signals::forget();
    }
    if can_view() { viewer::run(replay, args.fps).map(|()| true) } else { Ok(false) }
}

/// Says what went wrong. One solver may be left early, but two that are have not been compared.
fn explain(replay: &Replay, trial: &Trial, has_left: bool, reporter: &Reporter) {
    let is_excused =
        has_left && matches!(&replay.tracks[..], [it] if it.recording().refusal.is_none());
    for record in trial.records.iter().filter(|it| !is_excused || it.status != Status::Stopped) {
        views::explain_record(reporter, &trial.input, record);
        reporter.raise(record.status.exit());
    }
    views::explain_disagreement(reporter, &trial.input, &trial.disagreement());
    if replay.frames() == 0 && trial.has_passed() {
        reporter.note("the solver printed nothing; print each step, and an empty line after it");
    }
}

fn report(args: &Args, replay: &Replay, trial: &Trial, reporter: &Reporter) -> Result<(), Fault> {
    let (Record { year, day, part, answer, .. }, frames) = (trial.first(), replay.frames());
    let (first_difference, verdict) = compare(replay)?;
    let disagrees = !trial.disagreement().is_empty();
    if first_difference.is_some() || disagrees {
        reporter.raise(Exit::Failed);
    }
    if let Some(path) = &args.output {
        let chosen = frame_range(args.frame.unwrap_or([1, LAST]), frames)?;
        let (all, kept) = (chosen.len(), chosen.len().min(MAX_GIF_FRAMES));
        if kept < all {
            reporter.note(format!("the GIF has {kept} of the {all} frames; --frame picks a range"));
        }
        let thinned = |at: usize| replay.joined(chosen.start + at * (all - 1) / (kept - 1).max(1));
        let gif = animation::draw(kept, thinned, args.fps).map_err(|it| files::fault(path, it))?;
        output::write(path, &gif)?;
    } else if let Some(numbers) = args.frame {
        for index in frame_range(numbers, frames)?.take_while(|_| !console::is_closed()) {
            let (styled, frame) = (replay.joined(index)?.to_string(), index + 1);
            let text = anstream::adapter::strip_str(&styled).to_string();
            reporter.json(&object!(year, day, part, frame, text));
            reporter.section(styled);
        }
        verdict.inspect(|verdict| reporter.message(verdict.clone()));
        return Ok(());
    }
    let failure = trial.records.iter().map(|it| it.status).find(|&it| it != Status::Ok);
    let status = failure.unwrap_or(if disagrees { Status::Disagrees } else { Status::Ok });
    reporter.json(&object!(year, day, part, status, answer, frames, first_difference));
    let line = |track: &Track| format!("{}, {}", views::heading(trial.first()), track.describe());
    reporter.text(replay.tracks.iter().map(line).chain(verdict).join("\n"));
    Ok(())
}

/// The number of the first frame that differs, and a sentence on it if there are two solvers.
fn compare(replay: &Replay) -> io::Result<(Option<usize>, Option<String>)> {
    let [left, right] = &replay.tracks[..] else { return Ok((None, None)) };
    let (_progress, mut index) = (Progress::on("comparing the frames"), 0);
    while replay.matches(index, &Target::Difference)? == Some(false) {
        index += 1;
    }
    let differs = replay.matches(index, &Target::Difference)?.is_some();
    let (cells, frame) = (replay.differing_points(index)?, index + 1);
    let (listed, more) = (cells.iter().take(MAX_LISTED).join(" "), cells.len() > MAX_LISTED);
    let verdict =
        match [left, right].into_iter().filter(|it| index < it.recording().frames).exactly_one() {
            _ if !left.is_known(index) || !right.is_known(index) => {
                format!("The frames were compared only up to frame {index}.")
            }
            _ if !differs => format!("No difference in {}.", plural(index, "frame")),
            Ok(only) => format!("Only {} printed frame {frame}.", printable(&only.solver.variant)),
            _ if cells.is_empty() => format!("Frame {frame} differs in bytes that are not UTF-8."),
            _ => format!(
                "Frame {frame} is the first that differs, at {listed}{}",
                if more { " …" } else { "" }
            ),
        };
    Ok((differs.then_some(frame), Some(verdict)))
}

/// The indices of the frames with these numbers.
fn frame_range(numbers: [usize; 2], frames: usize) -> Result<Range<usize>, Fault> {
    let [first, last] = numbers.map(|number| if number == LAST { frames.max(1) } else { number });
    let cause = format!("there is no frame {}; the solver printed {frames}", first.max(last));
    (first.max(last) <= frames).then_some(first - 1..last).ok_or_else(|| Fault::bad_input(cause))
}
