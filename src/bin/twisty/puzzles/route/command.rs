//! `twisty route`

use std::path::PathBuf;
use std::thread;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;
use twisty_grids::route::{
    Chart, Corners, Declined, Map, Moves, Navigator, PrepareError, Query, Rules, Scenario,
    Technique,
};
use twisty_grids::utils::Point;

use super::marks::{self, End, Marks};
use super::picture::Unit;
use super::report::{Answer, Smoothed, Style, Summary};
use super::{input, picture};
use crate::puzzles::{read_as, timed};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::{Global, Positive};
use crate::shell::output::Output;
use crate::shell::progress::Progress;
use crate::shell::{batch, console, files, paths, variant};

/// How many queries each of several threads answers before the results are printed. It is enough to
/// make the cost of starting the threads small.
const BATCH: usize = 128;
/// On a map with more cells than this, one route can take a lot of memory. If routes are printed,
/// each thread then keeps only one at a time.
const LARGE_CELLS: usize = 1 << 20;

/// Find shortest or cheapest routes on a map
///
/// With neither SCEN nor --from, the queries are those in the map's own file, as in day 15.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty route arena.map arena.map.scen
  twisty route cave.txt --from 1,3 --to 40,22 --moves 4 --paths
  twisty route swamp.txt --from A --to B --cost '~=5' -o route.png")]
pub struct Args {
    /// Rows of . and #, of # and spaces or of 0 and 1, a Moving AI .map file, or a PNG, JPEG, WebP or PGM
    map: PathBuf,
    /// A Moving AI .scen file, whose lengths are checked
    #[arg(conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// The start of one query: a cell, or the mark on it
    #[arg(long, value_name = "X,Y|MARK", requires = "to", value_parser = marks::end)]
    from: Option<End>,
    /// Its goal. If there are several, the route ends on the one that is cheapest to reach
    #[arg(long, value_name = "X,Y|MARK", requires = "from", value_parser = marks::end)]
    to: Vec<End>,
    /// Where no goal can be reached, go as near to one as possible
    #[arg(long)]
    closest: bool,
    /// How many directions a step may take; 8 adds the diagonals
    #[arg(long, value_name = "N", default_value = "8", value_parser = moves())]
    moves: Moves,
    /// How many walls a diagonal step may pass
    #[arg(long, value_name = "RULE", default_value = "never", value_parser = corners(), ignore_case = true)]
    corners: Corners,
    #[arg(
        long,
        value_name = "NAME",
        help = format!("One of {} [default: the quickest]", Technique::ALL.iter().join(", "))
    )]
    variant: Option<String>,
    /// Route a unit of N×N cells. Its position is its top left cell
    #[arg(long, value_name = "N", default_value = "1")]
    size: Positive,
    /// Also give waypoints for moving at any angle. Not for maps with costs
    #[arg(long)]
    smooth: bool,
    /// List every cell of each route
    #[arg(long)]
    paths: bool,
    /// Spread the queries over this many threads
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        value_parser = clap::value_parser!(u16).range(1..=256)
    )]
    threads: u16,
    /// Which query the picture shows, from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "file")]
    query: Option<Positive>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    marks: Marks,
}

impl Args {
    /// The map's size and the rules in a few words.
    fn summary(&self, chart: &Chart, map: &Map) -> String {
        let costs = if chart.is_even() { "" } else { " with costs" };
        let moves = match (self.moves, self.corners) {
            (Moves::Four, _) => "4 moves",
            (_, Corners::Never) => "8 moves that cut no corner",
            _ => "8 moves that may cut corners",
        };
        let size = self.size.get();
        let unit = if size > 1 { &format!(" of a {size}×{size} unit") } else { "" };
        format!("{}×{} cells{costs}, for {moves}{unit}", map.width(), map.height())
    }
}

fn moves() -> impl TypedValueParser<Value = Moves> {
    PossibleValuesParser::new(["4", "8"])
        .map(|it| if it == "4" { Moves::Four } else { Moves::Eight })
}

fn corners() -> impl TypedValueParser<Value = Corners> {
    PossibleValuesParser::new(["never", "one", "both"]).map(|it| match &*it.to_lowercase() {
        "one" => Corners::One,
        "both" => Corners::Both,
        _ => Corners::Never,
    })
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let technique = variant::find(args.variant.as_deref(), Technique::ALL)?;
    global.exit_at_timeout();
    let ends = args.from.iter().chain(&args.to).copied().collect_vec();
    let chart = input::read(&args.map, &args.marks, &ends)?;
    if args.smooth && !chart.is_even() {
        return Err(Fault::bad_input(
            "--smooth cannot be used with costs, because a straight line may cross expensive cells",
        ));
    }
    let map = chart.map();
    let (queries, goals) = queries(args, &chart, &map)?;
    let number = args.query.map_or(queries.len(), Positive::get);
    let pictured = queries.get(number - 1).ok_or_else(|| {
        Fault::bad_input(format!("there is no query {number}; expected 1 to {}", queries.len()))
    })?;
    let (moves, corners, closest) = (args.moves, args.corners, args.closest);
    let rules = Rules { moves, corners, size: args.size.get(), goals, closest, technique };

    let progress = Progress::new(queries.len());
    progress.working_on("preparing the map");
    input::require_memory(&chart, args.output.file.is_some())?;
    let (navigator, prepare_ns) = timed(|| Navigator::new(&chart, rules, &queries));
    let navigator = navigator.map_err(|error| match error {
        PrepareError::Declined(Declined::TooComplex { .. }) => Fault::failed(error),
        PrepareError::Declined(Declined::Unsupported { .. }) => Fault::bad_input(error),
        PrepareError::Ambiguous(doubt) => Fault::in_file(&args.map, &doubt),
    })?;
    let is_checked = navigator.has_scenario_rules();
    let (is_json, has_color) = (global.json, console::stdout_has_color());
    let style =
        Style { is_checked, shows_reached: closest, lists_cells: args.paths, is_json, has_color };
    let mut summary = Summary {
        prepare_ns,
        variant: technique.map_or("default".into(), |technique| technique.to_string()),
        technique: navigator.technique().to_string(),
        queries: queries.len(),
        ..Summary::default()
    };
    // The picture is saved first, so that a slow reader of standard output does not delay it.
    let mut drawn = None;
    if args.output.file.is_some() {
        let (name, unit) =
            (paths::name(&args.map), Unit { size: args.size.get(), is_smooth: args.smooth });
        let (picture, route, nanoseconds) =
            picture::search(&name, &chart, &navigator, pictured, unit);
        args.output.save(&picture)?;
        drawn = Some((route, nanoseconds));
    }
    let reading = read_as(&args.summary(&chart, &map), chart.title());
    drop(chart);
    progress.working_on("");
    let answer = |query: &Query| {
        let known = drawn.as_ref().filter(|_| query == pictured).cloned();
        let (route, nanoseconds) = known.unwrap_or_else(|| timed(|| navigator.route(query, drop)));
        progress.advance(1);
        let smoothed =
            args.smooth.then(|| Smoothed::new(route.as_ref().ok(), navigator.map(query)));
        (Answer::new(query, route, smoothed, style), nanoseconds)
    };
    let is_large = map.width() * map.height() > LARGE_CELLS;
    let each = if is_large && (args.paths || args.smooth) { 1 } else { BATCH };
    let mut line = String::new();
    let report = |(answer, nanoseconds): (Answer, u64)| {
        summary.count(&answer, nanoseconds);
        answer.print(style, &mut line)
    };
    batch::expect(queries.len());
    match usize::from(args.threads) {
        1 => queries.iter().map(answer).try_for_each(report)?,
        threads => queries
            .chunks(each * threads)
            .flat_map(|round| map_in_parallel(round, threads, answer))
            .try_for_each(report)?,
    }
    batch::flush()?;
    drop(progress);

    let was_checked = is_checked && pictured.expected.is_some();
    let as_json = || console::json(&json!({ "summary": summary }));
    console::print(if global.json { as_json() } else { summary.describe(was_checked) })?;
    if summary.unanswered > summary.lacked_memory {
        console::note(format!("{} was {reading}", paths::name(&args.map)));
    }
    if summary.mismatches > 0 {
        console::note(
            "these lengths are exact with no corner cut, so the scenario may be for other rules \
             or another version of the map",
        );
    }
    Ok(if summary.mismatches + summary.unanswered == 0 { Exit::Success } else { Exit::Failed })
}

/// The queries, and the goals given with `--to`.
fn queries(args: &Args, chart: &Chart, map: &Map) -> Result<(Vec<Query>, Vec<Point>), Fault> {
    if let Some(path) = &args.scen {
        let scenario =
            files::parse(path, |text| Scenario::read(text, map, &paths::name(&args.map)))?;
        if scenario.left_out > 0 {
            let rows = console::plural(scenario.left_out, "row");
            console::note(format!("{}: left out {rows} for other maps", paths::name(path)));
        }
        return Ok((scenario.queries, Vec::new()));
    }
    let Some(from) = args.from else { return Ok((input::queries(chart, &args.map)?, Vec::new())) };
    let cells = |end| input::cells(chart, map, end);
    let goals = args.to.iter().map(|&end| cells(end)).flatten_ok().try_collect::<_, Vec<_>, _>()?;
    match cells(from)?[..] {
        [first, second, ..] => Err(Fault::bad_input(format!(
            "the start's mark is on {first} and on {second}; give --from X,Y"
        ))),
        ref only => Ok((vec![Query::new(only[0], goals[0])], goals)),
    }
}

/// The result of `answer` for each query, in order.
fn map_in_parallel<T: Send>(
    queries: &[Query],
    threads: usize,
    answer: impl Fn(&Query) -> T + Copy + Sync,
) -> Vec<T> {
    let work = |share: &[Query]| share.iter().map(answer).collect_vec();
    thread::scope(|scope| {
        let shares = queries.chunks(queries.len().div_ceil(threads));
        let workers = shares
            .map(|share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share))))
            .collect_vec();
        // If a thread could not be started, the current thread does its share.
        let results = workers.into_iter().flat_map(|(share, worker)| match worker {
            Ok(worker) => worker.join().expect("a search does not panic"),
            Err(_) => work(share),
        });
        results.collect()
    })
}
