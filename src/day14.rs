//! Day 14: Flow Free. Part 1 measures each colour's shortest route by itself, and part 2 solves
//! the boards.
//!
//! The default tries a sweep that is very fast on designed levels before the complete methods.
//! Each named variant is one complete method alone.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;

use crate::flow::{self, Board, Limits, Method, SolveError, Stuck};
use crate::utils::ParseError;

#[aoc_generator(day14)]
fn parse(input: &str) -> Result<Vec<Board>, ParseError> {
    flow::read_pack(input, flow::Rules::default())?.into_iter().map(|entry| entry.board).collect()
}

#[aoc(day14, part1)]
fn part1(boards: &[Board]) -> Result<usize, Failure> {
    let mut steps = 0;
    for (board, number) in boards.iter().zip(1..) {
        for (wave, pair) in board.waves().zip(board.pairs()) {
            steps +=
                wave.route.ok_or(Failure::Connect(number, Stuck::NoRoute(pair.mark())))?.len() - 1;
        }
    }
    Ok(steps)
}

#[aoc(day14, part2)]
fn part2(boards: &[Board]) -> Result<String, Failure> {
    solve_all(boards, Method::Auto)
}

#[aoc(day14, part2, Sat)]
fn part2_sat(boards: &[Board]) -> Result<String, Failure> {
    solve_all(boards, Method::Sat)
}

#[aoc(day14, part2, Frontier)]
fn part2_frontier(boards: &[Board]) -> Result<String, Failure> {
    solve_all(boards, Method::Frontier)
}

fn solve_all(boards: &[Board], method: Method) -> Result<String, Failure> {
    let solve = |(board, number): (&Board, usize)| {
        board
            .solve(method, &Limits::default())
            .map_err(|cause| Failure::Solve(number, cause, board.summary()))
    };
    boards.iter().zip(1..).map(solve).process_results(|mut solutions| solutions.join("\n\n"))
}

#[derive(thiserror::Error)]
enum Failure {
    #[error("board {0}: {1}")]
    Connect(usize, Stuck),
    #[error("board {0}: {1} (read as {2})")]
    Solve(usize, SolveError, String),
}

debug_as_display!(Failure);
