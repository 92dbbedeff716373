//! `cargo bench --bench toolkit [-- SECTION]`
//!
//! - `searches`: three examples, beside the same searches through the `pathfinding` crate and
//!   beside loops written by hand over flat arrays.
//! - `integers`: beside splitting the text and calling `str::parse`. Text with nothing but numbers
//!   is split by `split_ascii_whitespace`, the fastest way that the standard library has.
//! - `cycles`: how often `nth_state` calls `step`.

mod common;
#[path = "../examples/regions.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod regions;
#[path = "../examples/straight.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod straight;
#[path = "../examples/turns.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod turns;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Debug;

use common::{Random, timed, wanted};
use itertools::{Itertools, iproduct};
use pathfinding::prelude::{astar_bag, bfs_reach, dijkstra};
use twisty_grids::utils::{Direction, Grid, Point, integers, nth_state};

/// Each timing cycles through this many inputs, so that no branch predictor can learn one.
const INPUTS: usize = 20;
/// The usual size of a grid in Advent of Code.
const SIDE: usize = 141;
/// The hand-written loops work on rows with a border of zeros.
const STRIDE: usize = SIDE + 2;
/// East, south, west and north there.
const STEPS: [usize; 4] = [1, STRIDE, usize::MAX, STRIDE.wrapping_neg()];

fn padded(grid: &Grid<u8>) -> Vec<u8> {
    let grid = Grid::from_fn(STRIDE, STRIDE, |at| *grid.get(at - Point::new(1, 1)).unwrap_or(&0));
    grid.rows().flatten().copied().collect()
}

/// A maze with corridors one cell wide, and enough walls taken out to give it loops.
fn maze(random: &mut Random) -> Grid<u8> {
    let mut maze = Grid::from_fn(SIDE, SIDE, |Point { x, y }| {
        let is_rim = x.min(y) == 0 || x.max(y) == SIDE as i64 - 1;
        if !is_rim && (x % 2 + y % 2 == 2 || x % 2 + y % 2 == 1 && random.below(100) < 65) {
            b'.'
        } else {
            b'#'
        }
    });
    for step in 1..40 {
        maze[Point::new(step, SIDE as i64 - 2)] = b'.';
        maze[Point::new(SIDE as i64 - 1 - step, 1)] = b'.';
    }
    maze[Point::new(1, SIDE as i64 - 2)] = b'S';
    maze[Point::new(SIDE as i64 - 2, 1)] = b'E';
    maze
}

/// Patches of about thirty cells with ragged edges.
fn farm(random: &mut Random) -> Grid<u8> {
    let crops = Grid::from_fn(SIDE, SIDE, |_| b'a' + random.below(26) as u8);
    let mut near = |at: i64| (at + random.below(3) as i64) / 6;
    Grid::from_fn(SIDE, SIDE, |Point { x, y }| crops[Point::new(near(x), near(y))])
}

fn find(cells: &[u8], mark: u8) -> usize {
    cells.iter().position(|&it| it == mark).unwrap()
}

fn turn_moves(cells: &[u8], state: usize) -> impl Iterator<Item = (usize, u32)> + use<> {
    let (at, facing) = (state / 4, state % 4);
    let ahead = at.wrapping_add(STEPS[facing]);
    let turns = [1, 3].map(|turn| (4 * at + (facing + turn) % 4, 50));
    (cells[ahead] != b'#').then_some((4 * ahead + facing, 1)).into_iter().chain(turns)
}

/// The example's own states and successors.
fn turns_by_peer(maze: &Grid<u8>) -> (u64, usize) {
    let (start, end) = ((maze.find(&b'S').unwrap(), Direction::East), maze.find(&b'E').unwrap());
    let (paths, cost) =
        astar_bag(&start, |&it| turns::moves(maze, it), |_| 0, |it| it.0 == end).unwrap();
    (cost, paths.flatten().map(|state| state.0).unique().count())
}

/// Dijkstra's search with a heap, as far as a goal's cost. It gives that and every state's cost.
fn by_hand<I: Iterator<Item = (usize, u32)>>(
    states: usize,
    starts: &[usize],
    moves: impl Fn(usize) -> I,
    is_goal: impl Fn(usize) -> bool,
) -> (u32, Vec<u32>) {
    let mut costs = vec![u32::MAX; states];
    let mut heap: BinaryHeap<_> = starts.iter().map(|&start| Reverse((0, start as u32))).collect();
    for &start in starts {
        costs[start] = 0;
    }
    loop {
        let Reverse((cost, state)) = heap.pop().unwrap();
        if is_goal(state as usize) {
            return (cost, costs);
        } else if cost == costs[state as usize] {
            for (next, step) in moves(state as usize) {
                if cost + step < costs[next] {
                    costs[next] = cost + step;
                    heap.push(Reverse((cost + step, next as u32)));
                }
            }
        }
    }
}

fn turns_by_hand(cells: &[u8]) -> (u64, usize) {
    let (start, end) = (4 * find(cells, b'S'), find(cells, b'E'));
    let (best, mut costs) =
        by_hand(4 * cells.len(), &[start], |it| turn_moves(cells, it), |it| it / 4 == end);
    let mut ahead = (4 * end..4 * end + 4).map(|state| (state, best)).collect_vec();
    let mut is_on_path = vec![false; cells.len()];
    while let Some((state, cost)) = ahead.pop() {
        if costs[state] == cost {
            (costs[state], is_on_path[state / 4]) = (u32::MAX, true);
            let back = turn_moves(cells, state ^ 2).filter(|&(_, step)| step <= cost);
            ahead.extend(back.map(|(before, step)| (before ^ 2, cost - step)));
        }
    }
    (best.into(), is_on_path.iter().filter(|&&it| it).count())
}

fn regions_by_peer(farm: &Grid<char>) -> (usize, usize) {
    let alike = |&at: &Point| farm.neighbors(at, |&crop| crop == farm[at]);
    let (mut seen, mut count, mut longest) = (farm.map(|_| false), 0, 0);
    for first in farm.points() {
        if !seen[first] {
            let field = bfs_reach(first, |at| alike(at).around(*at)).inspect(|&at| seen[at] = true);
            (count, longest) = (count + 1, longest.max(field.map(|at| 4 - alike(&at).len()).sum()));
        }
    }
    (count, longest)
}

fn regions_by_hand(cells: &[u8]) -> (usize, usize) {
    let (mut seen, mut stack, mut count, mut longest) =
        (vec![false; cells.len()], Vec::new(), 0, 0);
    for first in (0..cells.len()).filter(|&first| cells[first] != 0) {
        if !std::mem::replace(&mut seen[first], true) {
            let mut fence = 0;
            stack.push(first);
            while let Some(at) = stack.pop() {
                for next in STEPS.map(|step| at.wrapping_add(step)) {
                    if cells[next] != cells[at] {
                        fence += 1;
                    } else if !std::mem::replace(&mut seen[next], true) {
                        stack.push(next);
                    }
                }
            }
            (count, longest) = (count + 1, longest.max(fence));
        }
    }
    (count, longest)
}

fn runs(cells: &[u8], state: usize) -> impl Iterator<Item = (usize, u32)> {
    let run = move |step: usize| {
        (0..3).scan((state / 2, 0), move |(at, paid), _| {
            *at = at.wrapping_add(step);
            *paid += u32::from(cells[*at]);
            (cells[*at] != 0).then_some((2 * *at + 1 - state % 2, *paid))
        })
    };
    run(STEPS[state % 2]).chain(run(STEPS[state % 2 + 2]))
}

const CORNERS: [usize; 2] = [STRIDE + 1, SIDE * STRIDE + SIDE];
const SLEDGE_STARTS: [usize; 2] = [2 * CORNERS[0], 2 * CORNERS[0] + 1];

/// The example's own states and successors.
fn straight_by_peer(tolls: &Grid<u8>) -> u64 {
    let (start, end) = (Point::ORIGIN, tolls.size() - Point::new(1, 1));
    // `dijkstra` takes a single start, so a free edge leads from it to the second one.
    let other_start = |at| (at == start).then_some(((start, Direction::South), 0));
    let moves =
        |state: &(Point, Direction)| straight::runs(tolls, *state).chain(other_start(state.0));
    dijkstra(&(start, Direction::East), moves, |state| state.0 == end).unwrap().1
}

fn straight_by_hand(cells: &[u8]) -> u64 {
    by_hand(2 * cells.len(), &SLEDGE_STARTS, |it| runs(cells, it), |it| it / 2 == CORNERS[1])
        .0
        .into()
}

/// Times the three solvers alternately, so that a busy moment slows them all alike.
fn race<G, T: Debug + PartialEq>(
    name: &str,
    mut input: impl FnMut() -> Grid<u8>,
    convert: impl Fn(&Grid<u8>) -> G,
    ours: impl Fn(&G) -> T,
    by_peer: fn(&G) -> T,
    by_hand: fn(&[u8]) -> T,
) {
    let inputs =
        (0..INPUTS).map(|_| input()).map(|grid| (convert(&grid), padded(&grid))).collect_vec();
    let mut best = vec![[f64::INFINITY; 3]; inputs.len()];
    for _ in 0..20 {
        for ((grid, cells), best) in inputs.iter().zip(&mut best) {
            let runs = [timed(|| ours(grid)), timed(|| by_peer(grid)), timed(|| by_hand(cells))];
            assert!(runs.iter().map(|run| &run.1).all_equal(), "{runs:?}");
            *best = [0, 1, 2].map(|who| best[who].min(runs[who].0));
        }
    }
    let [ours, peer, hand] =
        [0, 1, 2].map(|who| best.iter().map(|it| it[who]).sum::<f64>() / INPUTS as f64);
    println!("| `{name}` | {:.0} | {:.1} | {:.2} |", ours * 1e6, peer / ours, ours / hand);
}

fn searches() {
    println!(
        "| example | µs | times as fast as `pathfinding` | time over the hand-written loop's |"
    );
    println!("|---|---|---|---|");
    let random = &mut Random(1);
    race(
        "turns",
        || maze(random),
        Grid::clone,
        |it| turns::solve(it).unwrap(),
        turns_by_peer,
        turns_by_hand,
    );
    let letters = |grid: &Grid<u8>| grid.map(|&crop| char::from(crop));
    race("regions", || farm(random), letters, regions::solve, regions_by_peer, regions_by_hand);
    let tolls = || Grid::from_fn(SIDE, SIDE, |_| 1 + random.below(9) as u8);
    race(
        "straight",
        tolls,
        Grid::clone,
        |it| straight::solve(it).unwrap(),
        straight_by_peer,
        straight_by_hand,
    );
}

/// Times `integers` beside `split_and_parse` on texts of 20 KB that are made of `line`s.
fn race_parsers(
    name: &str,
    mut line: impl FnMut() -> String,
    split_and_parse: fn(&str) -> Vec<i64>,
) {
    let (mut ours, mut baseline) = (0.0, 0.0);
    let text = |_| {
        let mut text = String::new();
        while text.len() < 20_000 {
            text += &(line() + "\n");
        }
        text
    };
    let texts = (0..INPUTS).map(text).collect_vec();
    let mut best = vec![[f64::INFINITY; 2]; INPUTS];
    for _ in 0..50 {
        for (text, best) in texts.iter().zip(&mut best) {
            let runs = [timed(|| integers(text).unwrap()), timed(|| split_and_parse(text))];
            assert_eq!(runs[0].1, runs[1].1);
            *best = [0, 1].map(|who| best[who].min(runs[who].0));
        }
    }
    for times in best {
        (ours, baseline) = (ours + times[0], baseline + times[1]);
    }
    println!("| {name} | {:.1} | {:.1} |", ours * 1e6 / INPUTS as f64, baseline / ours);
}

fn parsers() {
    println!(
        "| text | `integers`, µs | times as fast as splitting and `str::parse` |\n|---|---|---|"
    );
    let at_spaces =
        |text: &str| text.split_ascii_whitespace().map(|it| it.parse().unwrap()).collect();
    let at_anything = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit() && c != '-')
            .filter_map(|it| it.parse().ok())
            .collect()
    };
    let random = &mut Random(1);
    let mut number = |digits: u32| {
        let digits = 1 + random.below(digits as usize) as u32;
        random.below(10_usize.pow(digits)) as i64
    };
    race_parsers(
        "Two columns of five digits",
        || (0..2).map(|_| 10_000 + number(4)).join("   "),
        at_spaces,
    );
    race_parsers("Rows of one to nine digits", || (0..8).map(|_| number(9)).join(" "), at_spaces);
    let robot = || {
        let [x, y, dx, dy] = [0, 0, 50, 50].map(|shift| number(3) - shift);
        format!("robot at x={x}, y={y} moves by {dx},{dy}")
    };
    race_parsers("Signed numbers among words", robot, at_anything);
}

/// Counts the calls of `step` for every process with up to 300 states before and in its cycle.
fn cycles() {
    let calls_per_state = iproduct!(0..=300_u64, 1..=300_u64).map(|(lead_in, length)| {
        let mut calls = 0;
        nth_state(0, 1_000_000_000, |&state| {
            calls += 1;
            if state + 1 == lead_in + length { lead_in } else { state + 1 }
        });
        f64::from(calls) / (lead_in + length) as f64
    });
    let ratios = calls_per_state.collect_vec();
    let (mean, worst) = (
        ratios.iter().sum::<f64>() / ratios.len() as f64,
        ratios.iter().copied().fold(0.0, f64::max),
    );
    println!(
        "`nth_state` calls `step` {mean:.2} times for each distinct state, and at worst {worst:.2}."
    );
}

fn main() {
    for (name, section) in
        [("searches", searches as fn()), ("integers", parsers), ("cycles", cycles)]
    {
        if wanted(name) {
            section();
            println!();
        }
    }
}
