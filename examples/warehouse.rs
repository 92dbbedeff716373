//! A porter (`@`) follows a list of moves, and pushes any row of crates (`O`) that has room to slide.
//! The input is a plan of the warehouse, a blank line, and the moves. Where does everything end up?

use std::error::Error;

use itertools::Itertools;
use twisty_grids::utils::{Direction, Grid, sections};

pub(crate) const SAMPLE: &str = "\
@OO.#
.O...
.....

>>v
<<v";

pub(crate) fn solve(input: &str) -> Result<Grid<char>, Box<dyn Error>> {
    let (plan, moves) = sections(input).collect_tuple().ok_or("expected a plan and the moves")?;
    let mut plan = Grid::chars(plan)?;
    let mut porter = plan.find(&'@').ok_or("the plan has no porter")?;
    for mark in moves.lines().flat_map(str::chars) {
        let direction = Direction::try_from(mark)?;
        let (next, mut end) = (porter + direction, porter + direction);
        while plan.get(end) == Some(&'O') {
            end += direction;
        }
        if plan.get(end) == Some(&'.') {
            // Sliding a row of crates is the same as moving its first crate to the far end.
            plan.swap(next, end);
            plan.swap(porter, next);
            porter = next;
        }
    }
    Ok(plan)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    println!("{}", solve(&text)?);
    Ok(())
}
