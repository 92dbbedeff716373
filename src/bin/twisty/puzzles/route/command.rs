//! `twisty route`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::route::{Map, Moves, Problem, Query, Route, Router, Technique, read_scenario};
use twisty_grids::utils::Point;

use super::picture;
use crate::shell::console::{self, BAD, BOLD, paint, plural};
use crate::shell::exit::{Exit, Fault};
use crate::shell::files;
use crate::shell::options::{self, Global};
use crate::shell::output::Output;
use crate::shell::paths;
use crate::shell::progress::Progress;
use crate::shell::variant;

/// Queries for each thread between one printing of results and the next.
const BATCH: usize = 128;
/// Scenario files round their lengths to two decimals, or to six digits.
const ABSOLUTE_TOLERANCE: f64 = 0.006;
const RELATIVE_TOLERANCE: f64 = 6e-6;

/// Find shortest routes on a map
///
/// With neither SCEN nor --from, the queries are those in the map's own file, as in day 15.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twisty route arena.map arena.map.scen
  twisty route cave.txt --from 1,3 --to 40,22 --moves 4 --paths
  twisty route arena.map arena.map.scen --query 90 -o route.png")]
pub struct Args {
    /// A Moving AI .map file, or rows of . and #
    map: PathBuf,
    /// A Moving AI .scen file, whose lengths are checked
    #[arg(conflicts_with = "from")]
    scen: Option<PathBuf>,
    /// The start of one query
    #[arg(long, value_name = "X,Y", requires = "to", value_parser = options::parsed::<Point>)]
    from: Option<Point>,
    /// Its goal
    #[arg(long, value_name = "X,Y", requires = "from", value_parser = options::parsed::<Point>)]
    to: Option<Point>,
    /// Whether diagonal steps are allowed
    #[arg(long, value_name = "4|8", default_value = "8", value_parser = moves)]
    moves: Moves,
    #[arg(
        long,
        value_name = "NAME",
        help = format!("One of {} [default: the quickest]", Technique::ALL.iter().join(", "))
    )]
    variant: Option<String>,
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
    #[arg(
        long,
        value_name = "N",
        requires = "file",
        value_parser = options::positive::<NonZeroUsize>
    )]
    query: Option<NonZeroUsize>,
    #[command(flatten)]
    output: Output,
}

fn moves(text: &str) -> Result<Moves, &'static str> {
    match text {
        "4" => Ok(Moves::Four),
        "8" => Ok(Moves::Eight),
        _ => Err("expected 4 or 8"),
    }
}

#[derive(Serialize)]
struct Answer {
    from: [i64; 2],
    to: [i64; 2],
    length: Option<f64>,
    expected: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<[i64; 2]>>,
}

#[derive(Default, Serialize)]
struct Summary {
    variant: String,
    /// What the default picked.
    technique: String,
    queries: usize,
    /// Routes whose length is not the scenario's.
    mismatches: usize,
    /// Queries with no route.
    unanswered: usize,
    prepare_ns: u64,
    search_ns: u64,
}

#[derive(Serialize)]
struct LastLine<'a> {
    summary: &'a Summary,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit, Fault> {
    let technique = variant::find(args.variant.as_deref(), Technique::ALL)?;
    global.exit_at_timeout();
    let (map, queries) = read(args)?;
    let number = args.query.map_or(queries.len(), NonZeroUsize::get);
    let pictured = queries.get(number - 1).ok_or_else(|| {
        Fault::bad_input(format!("there is no query {number}; expected 1 to {}", queries.len()))
    })?;

    let progress = Progress::new(queries.len());
    progress.working_on("preparing the map");
    let start = Instant::now();
    let router = picture::prepare(&map, args.moves, technique, &queries)?;
    let mut summary = Summary {
        prepare_ns: start.elapsed().as_nanos() as u64,
        variant: technique.map_or("default".into(), |technique| technique.to_string()),
        technique: router.technique().to_string(),
        queries: queries.len(),
        ..Summary::default()
    };
    // The picture comes first, so that a closed pipe cannot lose it.
    if args.output.file.is_some() {
        args.output
            .save(&picture::search(&paths::name(&args.map), &map, &router, pictured).picture)?;
    }
    progress.working_on("");
    for batch in queries.chunks(BATCH * usize::from(args.threads)) {
        for (query, (route, nanoseconds)) in
            batch.iter().zip(search(&router, batch, args.threads.into(), &progress))
        {
            let answer = Answer::new(query, &route, args);
            summary.search_ns += nanoseconds;
            summary.unanswered += usize::from(route.is_err());
            summary.mismatches += usize::from(route.is_ok() && answer.message.is_some());
            console::print(if global.json {
                console::json(&answer)
            } else {
                answer.describe(query)
            })?;
        }
    }
    drop(progress);

    console::print(if global.json {
        console::json(&LastLine { summary: &summary })
    } else {
        summary.describe(pictured.expected.is_some())
    })?;
    if summary.mismatches > 0 {
        console::note(
            "these lengths are exact with no corner cut, so the scenario may be for other rules \
             or another version of the map",
        );
    }
    Ok(if summary.mismatches + summary.unanswered == 0 { Exit::Success } else { Exit::Failed })
}

fn read(args: &Args) -> Result<(Map, Vec<Query>), Fault> {
    let text = files::read(&args.map)?;
    let in_map = |error| Fault::in_file(&args.map, &error);
    if let Some(scen) = &args.scen {
        let map = text.parse().map_err(in_map)?;
        let mut queries = files::parse(scen, |text| read_scenario(text, &map))?;
        if args.moves == Moves::Four {
            for query in &mut queries {
                query.expected = None;
            }
        }
        return Ok((map, queries));
    }
    let Some((from, to)) = args.from.zip(args.to) else {
        return match text.parse() {
            Ok(Problem { map, queries, .. }) => Ok((map, queries)),
            Err(error) if text.parse::<Map>().is_err() => Err(in_map(error)),
            Err(error) => Err(Fault::bad_input(format!(
                "{}\nor give a scenario file, or --from X,Y --to X,Y",
                in_map(error)
            ))),
        };
    };
    let map: Map = text.parse().map_err(in_map)?;
    match [from, to].into_iter().find(|&end| !map.contains(end)) {
        Some(end) => Err(Fault::bad_input(format!(
            "{end} is off the map, which is {}×{}",
            map.width(),
            map.height()
        ))),
        None => Ok((map, vec![Query::new(from, to)])),
    }
}

/// Each query's route and time, in order.
fn search(
    router: &Router,
    queries: &[Query],
    threads: usize,
    progress: &Progress,
) -> Vec<(Result<Route, String>, u64)> {
    let timed = |query: &Query| {
        let start = Instant::now();
        let route = router.route(query.from, query.to);
        let nanoseconds = start.elapsed().as_nanos() as u64;
        progress.advance(1);
        (route.map_err(|error| error.to_string()), nanoseconds)
    };
    if threads == 1 {
        return queries.iter().map(timed).collect();
    }
    std::thread::scope(|scope| {
        let shares = queries.chunks(queries.len().div_ceil(threads));
        let workers =
            shares.map(|share| scope.spawn(|| share.iter().map(timed).collect_vec())).collect_vec();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a search does not panic"))
            .collect()
    })
}

impl Answer {
    fn new(
        &Query { from, to, expected, .. }: &Query,
        route: &Result<Route, String>,
        args: &Args,
    ) -> Self {
        let pair = |point| console::json_point(&point);
        let length = route.as_ref().ok().map(|route| route.length().value());
        let differs = |&(length, expected): &(f64, f64)| {
            (length - expected).abs() > ABSOLUTE_TOLERANCE.max(RELATIVE_TOLERANCE * expected)
        };
        let mismatch = length
            .zip(expected)
            .filter(differs)
            .map(|(_, expected)| format!("the scenario says {expected}"));
        Self {
            from: pair(from),
            to: pair(to),
            length,
            expected,
            message: route.as_ref().err().cloned().or(mismatch),
            path: route
                .as_ref()
                .ok()
                .filter(|_| args.paths)
                .map(|route| route.cells().map(pair).collect()),
        }
    }

    fn describe(&self, query: &Query) -> String {
        let length = self.length.map(|length| format!("{length:.3}"));
        let outcome = length
            .into_iter()
            .chain(self.message.as_ref().map(|message| paint(BAD, message)))
            .join(", but ");
        let path = self
            .path
            .iter()
            .map(|cells| format!("\n  {}", cells.iter().map(|[x, y]| format!("{x},{y}")).join(" ")))
            .join("");
        format!("{query}: {outcome}{path}")
    }
}

impl Summary {
    fn describe(&self, was_checked: bool) -> String {
        let counts = [
            Some(plural(self.queries, "query")),
            was_checked.then(|| format!("{} unlike the scenario", self.mismatches)),
            (self.unanswered > 0).then(|| format!("{} with no route", self.unanswered)),
        ];
        let [prepare, search] = [self.prepare_ns, self.search_ns].map(console::duration);
        let counts = paint(BOLD, counts.into_iter().flatten().join(", "));
        format!("{counts}. {} took {prepare} to prepare and {search} to search.", self.technique)
    }
}
