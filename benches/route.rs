//! Our routing techniques beside the `pathfinding` crate's A*, as Markdown tables.
//!
//! `TWISTY_DATA=DIR cargo bench --bench route -- [eight] [four] [default] [scaling]`

mod common;

use common::{best_of, data, geometric_mean, timed, wanted};
use itertools::Itertools;
use peak_alloc::PeakAlloc;
use twisty_grids::route::{Map, Moves, Query, Router, Technique, read_scenario};
use twisty_grids::utils::Point;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MAPS: [&str; 8] = [
    "den520d",
    "brc202d",
    "AR0011SR",
    "Aftershock",
    "maze512-8-0",
    "8room_000",
    "random512-10-0",
    "Paris_1_512",
];
const QUERIES: usize = 300;

/// A map with its scenario, sorted from the shortest query to the longest.
struct Case {
    name: &'static str,
    map: Map,
    queries: Vec<Query>,
}

fn main() {
    if wanted("scaling") {
        scaling();
    }
    let Some(cases) = MAPS.into_iter().map(load).collect::<Option<Vec<_>>>() else {
        return eprintln!("Set TWISTY_DATA to a folder whose maps/ holds {}.", MAPS.join(", "));
    };
    for (section, moves) in [("eight", Moves::Eight), ("four", Moves::Four)] {
        if wanted(section) {
            techniques(&cases, moves);
        }
    }
    if wanted("default") {
        default_choice(&cases);
    }
}

fn load(name: &'static str) -> Option<Case> {
    let map: Map = data(&format!("maps/{name}.map"))?.parse().unwrap();
    let mut queries = read_scenario(&data(&format!("maps/{name}.map.scen"))?, &map).unwrap();
    queries.sort_by(|a, b| a.expected.partial_cmp(&b.expected).unwrap());
    Some(Case { name, map, queries })
}

fn total_length(router: &Router, queries: &[Query]) -> f64 {
    queries.iter().map(|query| router.route(query.from, query.to).unwrap().length().value()).sum()
}

fn techniques(cases: &[Case], moves: Moves) {
    println!("\n{moves:?} moves: µs a query / ms to prepare / MB at the peak\n");
    println!("| map | `pathfinding` | {} |", Technique::ALL.iter().join(" | "));
    println!("|---|---|{}", "---|".repeat(Technique::ALL.len()));
    let mut speedups = vec![Vec::new(); Technique::ALL.len()];
    for Case { name, map, queries } in cases {
        let spread = |n| queries[n * (queries.len() - 1) / (QUERIES - 1)];
        let queries = (0..QUERIES).map(spread).collect_vec();
        let (peer, mut expected) = (Peer::new(map), 0.0);
        let baseline =
            best_of(3, || expected = queries.iter().map(|q| peer.length(q, moves)).sum());
        print!("| {name} | {:.0} |", baseline * 1e6 / QUERIES as f64);
        for (&technique, speedups) in Technique::ALL.iter().zip(&mut speedups) {
            let before = HEAP.current_usage();
            HEAP.reset_peak_usage();
            let (prepare, router) =
                timed(|| Router::with_technique(map, moves, technique).unwrap());
            assert!(
                (total_length(&router, &queries) - expected).abs() < 0.1,
                "{technique} differs"
            );
            let search = best_of(7, || total_length(&router, &queries));
            let megabytes = (HEAP.peak_usage() - before) as f64 / 1e6;
            print!(
                " {:.1} / {:.1} / {megabytes:.1} |",
                search * 1e6 / QUERIES as f64,
                prepare * 1e3
            );
            speedups.push(baseline / search);
        }
        println!();
    }
    let means = speedups.iter().map(|ratios| format!("**{:.1}**", geometric_mean(ratios)));
    println!("| **speed-up** | 1 | {} |", { means }.join(" | "));
}

fn default_choice(cases: &[Case]) {
    println!("\nThe default's time over the best variant's, preparation counted\n");
    println!("| map | three middling queries | the whole scenario |\n|---|---|---|");
    let mut ratios = [Vec::new(), Vec::new()];
    for Case { name, map, queries } in cases {
        print!("| {name} |");
        for (queries, ratios) in
            [&queries[queries.len() / 2..][..3], queries].iter().zip(&mut ratios)
        {
            let pick = || Router::for_queries(map, Moves::Eight, queries);
            let default = best_of(9, || total_length(&pick(), queries));
            let time = |&technique| {
                let prepare = || Router::with_technique(map, Moves::Eight, technique).unwrap();
                (best_of(9, || total_length(&prepare(), queries)), technique)
            };
            // Naive is Bitmask without its savings, and never the best.
            let times = Technique::ALL[1..].iter().map(time);
            let (best, winner) = times.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            print!(" {:.2} (picks {}, best {winner}) |", default / best, pick().technique());
            ratios.push(default / best);
        }
        println!();
    }
    let [few, all] = ratios.map(|ratios| geometric_mean(&ratios));
    println!("| **mean** | **{few:.2}** | **{all:.2}** |");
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

/// The peer at its best: `u32` cells and costs, a flat padded array, no allocation for successors.
struct Peer {
    open: Vec<bool>,
    stride: u32,
}

impl Peer {
    const STRAIGHT: u32 = 2378;
    const DIAGONAL: u32 = 3363;

    fn new(map: &Map) -> Self {
        let rows = (-1..=map.height() as i64).cartesian_product(-1..=map.width() as i64);
        let open = rows.map(|(y, x)| map.is_open(Point::new(x, y))).collect();
        Self { open, stride: map.width() as u32 + 2 }
    }

    fn length(&self, query: &Query, moves: Moves) -> f64 {
        let stride = self.stride;
        let cell = |point: Point| (point.y as u32 + 1) * stride + point.x as u32 + 1;
        let (goal, goal_x, goal_y) = (cell(query.to), query.to.x as u32 + 1, query.to.y as u32 + 1);
        let open = |cell: u32| self.open[cell as usize];
        let successors = |&at: &u32| {
            let (mut found, mut count) = ([(0, 0); 8], 0);
            let mut add = |cell, cost, legal: bool| {
                found[count] = (cell, cost);
                count += usize::from(legal);
            };
            for cell in [at - stride, at - 1, at + 1, at + stride] {
                add(cell, Self::STRAIGHT, open(cell));
            }
            if moves == Moves::Eight {
                for row in [at - stride, at + stride] {
                    add(row - 1, Self::DIAGONAL, open(row) && open(at - 1) && open(row - 1));
                    add(row + 1, Self::DIAGONAL, open(row) && open(at + 1) && open(row + 1));
                }
            }
            found.into_iter().take(count)
        };
        let extra = Self::DIAGONAL - Self::STRAIGHT;
        let extra = if moves == Moves::Eight { extra } else { Self::STRAIGHT };
        let estimate = |&at: &u32| {
            let (dx, dy) = ((at % stride).abs_diff(goal_x), (at / stride).abs_diff(goal_y));
            Self::STRAIGHT * dx.max(dy) + extra * dx.min(dy)
        };
        let found =
            pathfinding::prelude::astar(&cell(query.from), successors, estimate, |&at| at == goal);
        f64::from(found.unwrap().1) / f64::from(Self::STRAIGHT)
    }
}
