//! Our routing techniques beside the `pathfinding` crate's A*, as Markdown tables.
//!
//! `TWISTY_DATA=DIR cargo bench --bench route -- [SECTION]...`. The sections `whole`, `eight`,
//! `puzzles`, `terrain` and `units` take about five minutes together. The others are `four`, `others`,
//! `default`, `planner`, `scaling` and `process`.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod pass;
mod peer;
mod process;
mod terrain;
mod units;

use cases::{Case, GENERATED, HEADLINE, OTHERS, PUZZLES};
use common::{best_of, data, geometric_mean, wanted};
use itertools::Itertools;
use pass::{Job, Runner};
use twisty_grids::route::{Map, Moves, Router, Technique};

fn main() {
    if pass::serve() {
        return;
    }
    if wanted("scaling") {
        scaling();
    }
    if wanted("process") {
        process::table();
    }
    if wanted("terrain") {
        terrain::table();
    }
    if wanted("units") {
        units::table();
    }
    if wanted("puzzles") {
        techniques(&PUZZLES, Moves::Eight);
    }
    if wanted("four") {
        techniques(&PUZZLES, Moves::Four);
    }
    if wanted("planner") {
        default_choice(&GENERATED, &[3, 300, 10_000]);
    }
    if data("maps/den520d.map").is_none() {
        return eprintln!("Set TWISTY_DATA to a folder whose maps/ holds {}.", HEADLINE.join(", "));
    }
    if wanted("whole") {
        whole_job(&HEADLINE.map(|map| (map, 300)));
        whole_job(&[("random512-10-0", 1670)]);
    }
    for (section, maps, moves) in [
        ("eight", &HEADLINE[..], Moves::Eight),
        ("four", &HEADLINE, Moves::Four),
        ("others", &OTHERS, Moves::Eight),
    ] {
        if wanted(section) {
            techniques(maps, moves);
        }
    }
    if wanted("default") {
        default_choice(&HEADLINE, &[3, 2000]);
    }
}

/// What a user gets: the default's choice, preparation and searches, for so many queries on each map.
fn whole_job(jobs: &[(&str, usize)]) {
    println!(
        "\n| map | queries | `pathfinding`, ms | the default, ms | speed-up |\n|---|---|---|---|---|"
    );
    let speedups = jobs.iter().map(|&(map, queries)| {
        let total =
            |runner| Job { map, moves: Moves::Eight, queries, runner }.measure().unwrap().total();
        let (theirs, ours) =
            (total(Runner::PeerByPairs).min(total(Runner::PeerByIndices)), total(Runner::Default));
        println!(
            "| {map} | {queries} | {:.0} | {:.1} | {:.1}× |",
            theirs * 1e3,
            ours * 1e3,
            theirs / ours
        );
        theirs / ours
    });
    println!("| **geometric mean** | | | | **{:.1}×** |", geometric_mean(&speedups.collect_vec()));
}

fn techniques(maps: &[&str], moves: Moves) {
    const QUERIES: usize = 300;
    println!(
        "\n{moves:?} moves, one pass: speed-up over the faster peer / ms to prepare / MB at the peak\n"
    );
    println!(
        "| map | `pathfinding` by pairs / by indices, µs | {} |",
        Technique::ALL.iter().join(" | ")
    );
    println!("|---|---|{}", "---|".repeat(Technique::ALL.len()));
    let mut speedups = vec![Vec::new(); Technique::ALL.len()];
    let micros = |seconds: f64| seconds * 1e6 / QUERIES as f64;
    for &map in maps {
        let measure = |runner| Job { map, moves, queries: QUERIES, runner }.measure().unwrap();
        let [pairs, indices] = [Runner::PeerByPairs, Runner::PeerByIndices].map(measure);
        print!("| {map} | {:.0} / {:.0} |", micros(pairs.search), micros(indices.search));
        let peer = if pairs.search < indices.search { pairs } else { indices };
        for (&technique, speedups) in Technique::ALL.iter().zip(&mut speedups) {
            let ours = measure(Runner::Named(technique));
            assert!((ours.length - peer.length).abs() < 0.1, "{technique} differs");
            let (speedup, prepare) = (peer.search / ours.search, ours.prepare * 1e3);
            print!(" {speedup:.1}× / {prepare:.1} / {:.1} |", ours.bytes / 1e6);
            speedups.push(speedup);
        }
        println!();
    }
    let means = speedups.iter().map(|ratios| format!("**{:.1}×**", geometric_mean(ratios)));
    println!("| **geometric mean** | 1 | {} |", { means }.join(" | "));
}

fn default_choice(maps: &[&str], counts: &[usize]) {
    println!("\nThe default's time over the best variant's, preparation counted\n");
    println!("| map | {} queries |", counts.iter().join(" queries | "));
    println!("|---|{}", "---|".repeat(counts.len()));
    let mut ratios = vec![Vec::new(); counts.len()];
    for &map in maps {
        print!("| {map} |");
        for (&queries, ratios) in counts.iter().zip(&mut ratios) {
            let job = |runner| Job { map, moves: Moves::Eight, queries, runner };
            let default = job(Runner::Default).measure().unwrap().total();
            let case = Case::new(map, queries);
            let picked = Router::for_queries(&case.map, Moves::Eight, &case.queries).technique();
            // Naive is Bitmask without its savings, and never the best.
            let times = Technique::ALL[1..].iter().filter_map(|&technique| {
                Some((job(Runner::Named(technique)).measure_within(default)?.total(), technique))
            });
            let (best, winner) =
                times.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((default, picked));
            let loss = if winner == picked { String::new() } else { format!(", not {winner}") };
            print!(" {:.2} ({picked}{loss}) |", default / best);
            ratios.push(default / best);
        }
        println!();
    }
    let means = ratios.iter().map(|ratios| format!("**{:.2}**", geometric_mean(ratios)));
    println!("| **mean** | {} |", { means }.join(" | "));
}

/// Reading and preparing, on maps of rooms with ten and a hundred times the usual cells.
fn scaling() {
    println!("\nns a cell to read and to prepare\n");
    println!("| side | read | {} |", Technique::ALL[1..].iter().join(" | "));
    println!("|---|---|{}", "---|".repeat(Technique::ALL.len() - 1));
    for side in [512, 1620, 5120] {
        let is_wall = |x: usize, y: usize| x % 32 == 31 && y % 32 != x / 32 * 7 % 31;
        let cell = |x, y| if is_wall(x, y) || is_wall(y, x) { '#' } else { '.' };
        let text = (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect::<String>()).join("\n");
        let per_cell = 1e9 / (side * side) as f64;
        print!("| {side} | {:.1} |", best_of(3, || text.parse::<Map>().unwrap()) * per_cell);
        let map: Map = text.parse().unwrap();
        for &technique in &Technique::ALL[1..] {
            let prepare = || Router::with_technique(&map, Moves::Eight, technique).unwrap();
            print!(" {:.1} |", best_of(3, prepare) * per_cell);
        }
        println!();
    }
}
