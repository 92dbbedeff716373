//! Numbers, sections, cycles and points, and ordinary puzzles that are solved with them.

#[path = "../../examples/tilt.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod tilt;
#[path = "../../examples/warehouse.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod warehouse;

use std::collections::HashSet;
use std::fmt::Debug;
use std::rc::Rc;
use std::str::FromStr;

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use twisty_grids::utils::{
    Direction, Grid, Hex, Point, Point3, Search, integer_array, integers, nth_state, sections,
};

use crate::common;

/// Applies the rule one character at a time. An error is the line and column of its number.
fn parse_each<T: FromStr>(text: &str) -> Result<Vec<T>, (usize, usize)> {
    let mut numbers = Vec::new();
    for (line, number) in text.split('\n').zip(1..) {
        let marks = line.chars().collect_vec();
        let is_digit = |at: usize| marks[at].is_ascii_digit();
        for start in (0..marks.len()).filter(|&at| is_digit(at) && (at == 0 || !is_digit(at - 1))) {
            let digits: String =
                marks[start..].iter().take_while(|it| it.is_ascii_digit()).collect();
            let has_sign = start > 0
                && marks[start - 1] == '-'
                && (start == 1 || !marks[start - 2].is_alphanumeric());
            // An unsigned type holds -0, though `str::parse` refuses it.
            let sign = if has_sign && digits.contains(|digit| digit != '0') { "-" } else { "" };
            let place = (number, start + 1 - usize::from(has_sign));
            numbers.push(format!("{sign}{digits}").parse().map_err(|_| place)?);
        }
    }
    Ok(numbers)
}

fn agrees_with_parse<T: FromStr + TryFrom<i64> + Debug + PartialEq>(text: &str) {
    let found = integers::<T>(text).map_err(|error| (error.line(), error.column()));
    assert_eq!(found, parse_each(text), "{text:?}");
}

/// Text with numbers of up to `bits` bits, many of them next to a power of two.
fn text_with_numbers(bits: u32) -> impl Strategy<Value = String> {
    // The bytes next to the digits, and those whose low halves look like digits, test the masks.
    let gaps =
        vec![" ", "-", "-", " -", "x", "é", "─", "°¹", "/", ":", "?", "\n", "\r\n", "+", "0"];
    let piece = prop_oneof![
        4 => select(gaps).prop_map(str::to_owned),
        2 => (any::<u128>(), 1..=bits).prop_map(|(number, bits)| format!("{},", number >> (128 - bits))),
        1 => (1..=bits, 0..3_u128).prop_map(|(bits, more)| format!("{} ", (1 << (bits - 1)) - 1 + more)),
    ];
    vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(common::seeded(1500))]

    #[test]
    fn integers_agree_with_parse(text in select(vec![7, 9, 33, 65, 128]).prop_flat_map(text_with_numbers)) {
        agrees_with_parse::<i8>(&text);
        agrees_with_parse::<u8>(&text);
        agrees_with_parse::<i32>(&text);
        agrees_with_parse::<i64>(&text);
        agrees_with_parse::<u64>(&text);
        agrees_with_parse::<i128>(&text);
    }

    #[test]
    fn nth_state_agrees_with_plain_stepping(next in vec(0..40_usize, 40), n in 0..300_u64) {
        let mut calls = 0;
        let found = nth_state(0, n, |&state| {
            calls += 1;
            next[state]
        });
        let states = || std::iter::successors(Some(0), |&state| Some(next[state]));
        prop_assert_eq!(Some(found), states().nth(n as usize));
        prop_assert!(calls <= n.min(4 * states().take(40).unique().count() as u64));
    }
}

#[test]
fn a_dash_is_a_sign_only_where_nothing_is_joined_to_it() {
    assert_eq!(
        integers::<i8>("-1 3-5 x=-3 a-4 --6 - 7 -128"),
        Ok(vec![-1, 3, 5, -3, 4, -6, 7, -128])
    );
    assert_eq!(
        integers::<u8>("1\r\né -2").unwrap_err().to_string(),
        "line 2, column 3: this number does not fit u8"
    );
}

#[test]
fn an_array_needs_exactly_its_number_of_integers() {
    assert_eq!(integer_array("p=1,-2"), Ok([1, -2]));
    let error = |text| integer_array::<i32, 2>(text).unwrap_err().to_string();
    assert_eq!(error("p=1 \n"), "line 1, column 4: expected 2 integers, but found 1");
    assert_eq!(error("1 2\n -3 4"), "line 2, column 2: expected 2 integers, but found 4");
}

#[test]
fn nth_state_holds_three_states_at_most() {
    let (counter, mut most) = (Rc::new(()), 0);
    let (last, _) = nth_state((0_u64, counter.clone()), u64::MAX, |(state, counter)| {
        let next = ((state + 1) % 10_000, counter.clone());
        most = most.max(Rc::strong_count(counter) - 1);
        next
    });
    assert_eq!((last, most), (u64::MAX % 10_000, 3));
}

#[test]
fn sections_are_split_at_any_blank_lines() {
    let text = "\u{feff}\r\n a \r\nb\r\n\r\n \t\r\nc\n\n";
    assert_eq!(sections(text).collect_vec(), [" a \r\nb", "c"]);
    assert_eq!(sections(" \n").count(), 0);
}

/// A search that uses only `neighbors` must find what the closed form gives.
#[test]
fn each_distance_counts_steps_between_neighbours() {
    let mut four = Search::plane().breadth_first([Point::ORIGIN], |at| at.neighbors());
    let mut eight = Search::plane().breadth_first([Point::ORIGIN], |at| at.neighbors8());
    let (hex, cube) = (Hex::new(1, -2), Point3::new(1, -2, 3));
    let mut hexes = Search::hashed().breadth_first([hex], |at| at.neighbors());
    let mut cubes = Search::hashed().breadth_first([cube], |at| at.neighbors());
    for (x, y) in iproduct!(-4..=4, -4..=4) {
        let (point, other_hex, other_cube) =
            (Point::new(x, y), Hex::new(x, y), Point3::new(x, y, x));
        let found = [
            four.distance(&point),
            eight.distance(&point),
            hexes.distance(&other_hex),
            cubes.distance(&other_cube),
        ];
        let expected = [
            point.manhattan(Point::ORIGIN),
            point.chebyshev(Point::ORIGIN),
            hex.distance(other_hex),
            cube.manhattan(other_cube),
        ];
        assert_eq!(found.map(|steps| u64::from(steps.unwrap())), expected);
    }
}

#[test]
fn the_examples_give_the_answers_worked_out_by_hand() {
    // The second push meets the wall. The porter then pushes the lower crate down, and walks round it.
    assert_eq!(warehouse::solve(warehouse::SAMPLE).unwrap().to_string(), "..OO#\n.....\n@O...");
    // North and west leave the marble where it is; south and east take it to the far corner. From
    // there it goes north to the peg, west, south, and east to that corner again.
    assert_eq!(tilt::solve(Grid::bytes("O.#\n...\n...").unwrap()).text(), "..#\n...\n..O");
}

#[test]
fn a_guard_walks_off_the_map() {
    let lab = Grid::bytes(".#..\n...#\n.^..").unwrap();
    let mut at = lab.find(&b'^').unwrap();
    let (mut facing, mut visited) = (Direction::try_from(lab[at]).unwrap(), lab.map(|_| b'.'));
    while lab.contains(at) {
        visited[at] = b'X';
        match lab.get(at + facing) {
            Some(b'#') => facing = facing.right(),
            _ => at += facing,
        }
    }
    assert_eq!(visited.text(), "....\n.XX.\n.XX.");
}

#[test]
fn a_hollow_droplet_has_an_inner_surface() {
    // Six cubes around an empty one share no face: 36 faces, of which 6 look inward.
    let scan = "0,1,1\n2,1,1\n1,0,1\n1,2,1\n1,1,0\n1,1,2";
    let cubes: HashSet<_> =
        scan.lines().map(|line| Point3::from(integer_array(line).unwrap())).collect();
    let is_air = |at: &Point3| {
        !cubes.contains(at) && [at.x, at.y, at.z].iter().all(|it| (-1..=3).contains(it))
    };
    let outside =
        Search::hashed().breadth_first([Point3::default()], |at| at.neighbors().filter(is_air));
    assert_eq!(
        outside.flat_map(|(at, _)| at.neighbors()).filter(|at| cubes.contains(at)).count(),
        30
    );
}
