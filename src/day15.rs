//! Day 15: the total length of shortest routes on a map, with four moves and with eight.
//!
//! The default picks a technique from the map and the queries. Each named variant is one
//! technique, and its time includes its preparation. `Wave` is a plain breadth-first search.

use aoc_runner_derive::{aoc, aoc_generator};

use crate::route::wave::PlainSearch;
use crate::route::{Declined, Length, Moves, Problem, Query, RouteError, Router, Technique};
use crate::utils::ParseError;

#[aoc_generator(day15)]
fn parse(input: &str) -> Result<Problem, ParseError> {
    input.parse()
}

#[aoc(day15, part1)]
fn part1(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, None)
}

#[aoc(day15, part1, Naive)]
fn part1_naive(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::Naive))
}

#[aoc(day15, part1, Bitmask)]
fn part1_bitmask(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::Bitmask))
}

#[aoc(day15, part1, Jps)]
fn part1_jps(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::Jps))
}

#[aoc(day15, part1, JpsPlus)]
fn part1_jps_plus(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::JpsPlus))
}

#[aoc(day15, part1, Corridors)]
fn part1_corridors(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::Corridors))
}

#[aoc(day15, part1, Hubs)]
fn part1_hubs(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Four, Some(Technique::Hubs))
}

#[aoc(day15, part1, Wave)]
fn part1_wave(problem: &Problem) -> Result<u64, Failure> {
    let search = PlainSearch::new(&problem.map);
    let steps = |(query, number): (&Query, _)| {
        let steps = search.steps(query.from, query.to);
        steps.map(u64::from).map_err(|cause| Failure::query(problem, number, cause))
    };
    problem.queries.iter().zip(1..).map(steps).sum()
}

#[aoc(day15, part2)]
fn part2(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, None)
}

#[aoc(day15, part2, Naive)]
fn part2_naive(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::Naive))
}

#[aoc(day15, part2, Bitmask)]
fn part2_bitmask(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::Bitmask))
}

#[aoc(day15, part2, Jps)]
fn part2_jps(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::Jps))
}

#[aoc(day15, part2, JpsPlus)]
fn part2_jps_plus(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::JpsPlus))
}

#[aoc(day15, part2, Corridors)]
fn part2_corridors(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::Corridors))
}

#[aoc(day15, part2, Hubs)]
fn part2_hubs(problem: &Problem) -> Result<String, Failure> {
    total(problem, Moves::Eight, Some(Technique::Hubs))
}

fn total(problem: &Problem, moves: Moves, technique: Option<Technique>) -> Result<String, Failure> {
    let router = match technique {
        Some(technique) => Router::with_technique(&problem.map, moves, technique)?,
        None => Router::for_queries(&problem.map, moves, &problem.queries),
    };
    let mut total = Length::default();
    for (query, number) in problem.queries.iter().zip(1..) {
        let length = router.length(query.from, query.to);
        total = total + length.map_err(|cause| Failure::query(problem, number, cause))?;
    }
    Ok(match moves {
        Moves::Four => total.straight.to_string(),
        Moves::Eight => format!("{total:.3}"),
    })
}

#[derive(thiserror::Error)]
enum Failure {
    #[error("query {number} ({query}): {cause} (the map was read as {width}×{height} cells)")]
    Query { number: usize, query: Query, cause: RouteError, width: usize, height: usize },
    #[error(transparent)]
    Declined(#[from] Declined),
}

impl Failure {
    fn query(Problem { map, queries }: &Problem, number: usize, cause: RouteError) -> Self {
        let (width, height) = (map.width(), map.height());
        Self::Query { number, query: queries[number - 1], cause, width, height }
    }
}

debug_as_display!(Failure);
