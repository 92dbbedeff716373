//! Day 13's variants beside a plain breadth-first search on a fixed 52×52 array.
//!
//! `cargo bench --bench maze`

mod common;

use std::collections::VecDeque;
use std::hint::black_box;

use aoc_runner::ArcStr;
use common::timed;
use twisty_grids::{Day13Part1, Day13Part1WINDOW, Day13Part2, Day13Part2WINDOW, Factory};

const SIDE: usize = 52;
const CALLS: usize = 500;

/// The steps to 31,39, or with `steps` the number of cells within that many.
fn baseline(favourite: usize, steps: Option<u32>) -> u32 {
    let is_open = |x: usize, y: usize| {
        (x * x + 3 * x + 2 * x * y + y + y * y + favourite).count_ones().is_multiple_of(2)
    };
    let mut seen = [[false; SIDE]; SIDE];
    let mut queue = VecDeque::with_capacity(64);
    queue.push_back((1_usize, 1_usize, 0));
    seen[1][1] = true;
    let mut cells = 0;
    while let Some((x, y, distance)) = queue.pop_front() {
        match steps {
            None if (x, y) == (31, 39) => return distance,
            Some(steps) if distance > steps => break,
            _ => cells += 1,
        }
        for (x, y) in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            if x < SIDE && y < SIDE && !seen[y][x] && is_open(x, y) {
                seen[y][x] = true;
                queue.push_back((x, y, distance + 1));
            }
        }
    }
    cells
}

fn nanoseconds<T>(call: impl Fn() -> T) -> f64 {
    timed(|| (0..CALLS).for_each(|_| drop(black_box(call())))).0 * 1e9 / CALLS as f64
}

fn main() {
    println!("| favourite | part | fixed array, ns | default | `Window` |\n|---|---|---|---|---|");
    for favourite in [1350, 1352, 1362] {
        let parts = [
            (1, None, [Factory::day13_part1, Factory::day13_part1_window]),
            (2, Some(50), [Factory::day13_part2, Factory::day13_part2_window]),
        ];
        for (part, steps, variants) in parts {
            let runners = variants.map(|variant| {
                let runner = variant(ArcStr::from(&favourite.to_string())).unwrap();
                assert_eq!(
                    runner.try_run().unwrap().to_string(),
                    baseline(favourite, steps).to_string()
                );
                runner
            });
            // Alternately, so that a busy moment slows all three alike.
            let (mut fixed, mut best) = (f64::INFINITY, [f64::INFINITY; 2]);
            for _ in 0..100 {
                fixed = fixed.min(nanoseconds(|| baseline(black_box(favourite), steps)));
                best = [0, 1].map(|at| best[at].min(nanoseconds(|| runners[at].try_run())));
            }
            let [default, window] = best.map(|time| time / fixed);
            println!("| {favourite} | {part} | {fixed:.0} | {default:.2}× | {window:.2}× |");
        }
    }
}
