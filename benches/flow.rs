//! The Flow Free methods beside each other, and how many boards each greedy strategy solves.
//!
//! `[TWISTY_DATA=DIR] cargo bench --bench flow -- [methods] [strategies] [generate]`

mod common;

use std::time::Duration;

use common::{data, timed, wanted};
use itertools::Itertools;
use twisty_grids::flow::{self, Board, Generator, Limits, Method, SolveError, Strategy};

const PACKS: [&str; 5] = ["mzucker", "janko", "large", "edge", "winding"];
const TIMEOUT: Duration = Duration::from_secs(2);

fn main() {
    let shared =
        PACKS.into_iter().filter_map(|name| Some((name, data(&format!("flow/{name}.txt"))?)));
    let texts = std::iter::once(("day 14", include_str!("../input/2016/day14.txt").to_owned()))
        .chain(shared);
    let read = |text: &str| {
        flow::read_pack(text).unwrap().into_iter().map(|entry| entry.board.unwrap()).collect_vec()
    };
    let packs = texts.map(|(name, text)| (name, read(&text))).collect_vec();
    if wanted("methods") {
        methods(&packs);
    }
    if wanted("strategies") {
        strategies(&packs);
    }
    if wanted("generate") {
        generate();
    }
}

fn methods(packs: &[(&str, Vec<Board>)]) {
    println!("\nms for the pack, with {TIMEOUT:?} allowed a board\n");
    println!(
        "| pack | boards | default | its slowest board | {} |",
        Method::NAMED.iter().join(" | ")
    );
    println!("|---|---|---|---|{}", "---|".repeat(Method::NAMED.len()));
    for (name, boards) in packs {
        print!("| {name} | {} |", boards.len());
        for &method in [Method::Auto].iter().chain(Method::NAMED) {
            let solve = |board: &Board| {
                timed(|| board.solve(method, &Limits::default().with_timeout(TIMEOUT)))
            };
            let runs = boards.iter().map(solve).collect_vec();
            let milliseconds = || runs.iter().map(|(seconds, _)| seconds * 1e3);
            print!(" {:.1}", milliseconds().sum::<f64>());
            match runs
                .iter()
                .filter(|(_, outcome)| matches!(outcome, Err(SolveError::GaveUp(_))))
                .count()
            {
                0 => print!(" |"),
                unfinished => print!(" ({unfinished} unfinished) |"),
            }
            if method == Method::Auto {
                print!(" {:.2} |", milliseconds().fold(0.0, f64::max));
            }
        }
        println!();
    }
}

fn strategies(packs: &[(&str, Vec<Board>)]) {
    println!(
        "\n| pack | boards | easy first | outside in | reading order |\n|---|---|---|---|---|"
    );
    for (name, boards) in packs {
        let solved = |strategy| {
            boards.iter().filter(|board| board.lay_greedily(&strategy).1.is_none()).count()
        };
        let counts =
            [Strategy::EasyFirst, Strategy::OutsideIn, Strategy::Order(Vec::new())].map(solved);
        println!("| {name} | {} | {} |", boards.len(), counts.iter().join(" | "));
    }
}

fn generate() {
    println!("\n| size | slowest of 20 seeds, ms |\n|---|---|");
    for side in [7, 10, 12, 14] {
        let seconds =
            (0..20).map(|seed| timed(|| Generator::new(side, side).generate(seed).unwrap()).0);
        println!("| {side}×{side} | {:.0} |", seconds.fold(0.0, f64::max) * 1e3);
    }
}
