//! Day 13: the fewest steps through an office whose walls follow from one number.
//!
//! Every step costs the same, so both parts are a breadth-first search from the start. Part 1 stops
//! at the target, and part 2 counts the cells up to a distance. The default variant uses the shared
//! search, which has no bounds. `Window` first tries a 64×64 area that fits on the stack.

use aoc_runner_derive::{aoc, aoc_generator};

use crate::maze::window::Window;
use crate::maze::{MazeError, Office};
use crate::utils::ParseError;

#[aoc_generator(day13)]
fn parse(input: &str) -> Result<Office, ParseError> {
    input.parse()
}

#[aoc(day13, part1)]
fn part1(office: &Office) -> Result<u32, MazeError> {
    office.maze.distance(office.start, office.target)
}

#[aoc(day13, part1, Window)]
fn part1_window(office: &Office) -> Result<u32, MazeError> {
    Window(office.maze).distance(office.start, office.target)
}

#[aoc(day13, part2)]
fn part2(office: &Office) -> Result<usize, MazeError> {
    office.maze.reachable(office.start, office.steps)
}

#[aoc(day13, part2, Window)]
fn part2_window(office: &Office) -> Result<usize, MazeError> {
    Window(office.maze).reachable(office.start, office.steps)
}
