//! Day 13's variants against published answers and a slow oracle.

use std::collections::HashSet;

use aoc_runner::ArcStr;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::{Day13Part1, Day13Part1WINDOW, Day13Part2, Day13Part2WINDOW, Factory};

use crate::common;

/// Both parts' answers or messages, on which the variants must agree.
fn solve(input: &str) -> [String; 2] {
    let variants = [
        Factory::day13_part1,
        Factory::day13_part1_window,
        Factory::day13_part2,
        Factory::day13_part2_window,
    ];
    let [one, one_window, two, two_window] = variants.map(|variant| {
        let answer = variant(ArcStr::from(input)).and_then(|runner| runner.try_run());
        answer.map_or_else(|error| error.to_string(), |answer| answer.to_string())
    });
    assert_eq!((&one, &two), (&one_window, &two_window));
    [one, two]
}

/// Grows the set of reached cells one step at a time, straight from the puzzle's formula.
fn oracle(favourite: u64, start: (i128, i128), target: (i128, i128), steps: usize) -> [String; 2] {
    let open = |&(x, y): &(i128, i128)| {
        x >= 0
            && y >= 0
            && (x * x + 3 * x + 2 * x * y + y + y * y + i128::from(favourite)).count_ones() % 2 == 0
    };
    if !open(&start) {
        return [0, 1].map(|_| format!("the start {},{} is a wall", start.0, start.1));
    }
    let (mut reached, mut ring) = (HashSet::from([start]), vec![start]);
    let (mut within, mut distance) = (0, None);
    for step in 0.. {
        within += if step <= steps { ring.len() } else { 0 };
        distance = distance.or(ring.contains(&target).then_some(step));
        let around =
            ring.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        ring = around.filter(open).filter(|&cell| reached.insert(cell)).collect();
        if ring.is_empty() {
            break;
        }
    }
    let fault = if open(&target) { "cannot be reached from the start" } else { "is a wall" };
    let failure = format!("the target {},{} {fault}", target.0, target.1);
    [distance.map_or(failure, |distance| distance.to_string()), within.to_string()]
}

#[test]
fn known_answers() {
    assert_eq!(solve("1350"), ["92", "124"]);
    assert_eq!(solve("1352"), ["90", "135"]);
    assert_eq!(solve("1362"), ["82", "138"]);
    assert_eq!(solve("10\ntarget 7,4"), ["11", "151"]);
    assert_eq!(solve("10\ntarget 1,1\nsteps 0"), ["0", "1"]);
    assert_eq!(solve("10"), ["the target 31,39 is a wall", "151"]);
    assert_eq!(solve("26"), ["the target 31,39 cannot be reached from the start", "21"]);
}

#[test]
fn a_wave_may_leave_any_fixed_grid() {
    assert_eq!(solve("13908\nsteps 100000"), oracle(13908, (1, 1), (31, 39), 100_000));
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn every_variant_agrees_with_the_oracle(
        favourite in prop_oneof![0..20_000_u64, any::<u64>(), Just(u64::MAX)],
        (x, y) in prop_oneof![
            (0..4_i128, 0..4_i128),
            (0..99_i128, 0..99_i128),
            (0..10_i128.pow(18), 0..1_i128 << 31),
        ],
        (dx, dy) in (-4..5_i128, -4..5_i128),
        steps in 0..200_usize,
    ) {
        let target = ((x + dx).max(0), (y + dy).max(0));
        let input =
            format!("{favourite}\nstart {x},{y}\ntarget {},{}\nsteps {steps}", target.0, target.1);
        prop_assert_eq!(solve(&input), oracle(favourite, (x, y), target, steps));
    }
}
