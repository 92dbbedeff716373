//! One pass over a case's queries in a process of its own, so that all its memory is fresh.

use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use peak_alloc::PeakAlloc;
use twisty_grids::route::{Moves, Query, Router, Technique, Terrain};

use crate::cases::Case;
use crate::common::timed;
use crate::peer::Peer;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const FLAG: &str = "--one-pass";
/// A job is run in this many processes, or in fewer once they have taken [`TIME_BUDGET`].
const PROCESSES: usize = 7;
const TIME_BUDGET: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Runner {
    PeerByPairs,
    PeerByIndices,
    Default,
    Named(Technique),
}

pub struct Job<'a> {
    pub map: &'a str,
    pub moves: Moves,
    pub queries: usize,
    pub runner: Runner,
}

/// What a pass took, in seconds and bytes of heap, and the sum of the lengths that it found.
pub struct Pass {
    pub prepare: f64,
    pub search: f64,
    pub bytes: f64,
    pub length: f64,
}

impl Pass {
    pub fn total(&self) -> f64 {
        self.prepare + self.search
    }
}

impl Job<'_> {
    /// The pass that other programs disturbed least. `None` if the technique declines the map.
    pub fn measure(&self) -> Option<Pass> {
        self.measure_within(1e6)
    }

    /// Also `None` if a pass takes far longer than `seconds`.
    pub fn measure_within(&self, seconds: f64) -> Option<Pass> {
        let runner = match self.runner {
            Runner::PeerByPairs => "pairs".to_owned(),
            Runner::PeerByIndices => "indices".to_owned(),
            Runner::Default => "default".to_owned(),
            Runner::Named(technique) => technique.to_string(),
        };
        let (moves, limit) = (format!("{:?}", self.moves), (1.5 * seconds + 0.01).to_string());
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args([FLAG, self.map, &moves, &self.queries.to_string(), &runner, &limit]);
        let start = Instant::now();
        let runs = (0..PROCESSES).take_while(|&run| run == 0 || start.elapsed() < TIME_BUDGET);
        let passes = runs.map_while(|_| {
            let output = child.output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let text = String::from_utf8(output.stdout).unwrap();
            let numbers = text.split_whitespace().map(|word| word.parse().unwrap());
            let [prepare, search, bytes, length] = numbers.collect_array()?;
            Some(Pass { prepare, search, bytes, length })
        });
        passes.min_by(|a, b| a.search.total_cmp(&b.search))
    }
}

/// Runs the pass that the command line names, if it names one.
pub fn serve() -> bool {
    let words = std::env::args().skip(1).collect_array();
    let Some([_, map, moves, queries, runner, limit]) = words.filter(|words| words[0] == FLAG)
    else {
        return false;
    };
    let Case { map, queries } = Case::new(&map, queries.parse().unwrap());
    let moves = if moves == "Four" { Moves::Four } else { Moves::Eight };
    let limit = Duration::from_secs_f64(limit.parse().unwrap());
    std::thread::spawn(move || {
        std::thread::sleep(limit);
        std::process::exit(0);
    });
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let report = |prepare: f64, length: &dyn Fn(&Query) -> f64| {
        let (search, length) = timed(|| queries.iter().map(length).sum::<f64>());
        println!("{prepare} {search} {} {length}", HEAP.peak_usage() - before);
    };
    if runner == "pairs" || runner == "indices" {
        let even = Terrain::from_fn(map.width(), map.height(), |at| map.is_open(at).into());
        let peer = Peer::new(&even.unwrap());
        let call =
            if runner == "pairs" { Peer::by_pairs::<true> } else { Peer::by_indices::<true> };
        report(0.0, &|query| call(&peer, query, moves));
    } else if let (prepare, Ok(router)) =
        timed(|| match Technique::ALL.iter().find(|technique| technique.to_string() == runner) {
            Some(&technique) => Router::with_technique(&map, moves, technique),
            None => Ok(Router::for_queries(&map, moves, &queries)),
        })
    {
        report(prepare, &|query| router.route(query.from, query.to).unwrap().length().value());
    }
    true
}
