//! A sledge crosses from the top left to the bottom right, and pays each digit that it enters.
//! It must turn left or right after at most three steps. What is the least that it pays?

use std::error::Error;

use twisty_grids::utils::Direction::{self, East, South};
use twisty_grids::utils::{Grid, Point, Search};

pub(crate) const SAMPLE: &str = "111111\n995291\n999991";

/// Where a straight run starts, and its axis: east for across, south for down.
type Turn = (Point, Direction);

pub(crate) fn runs(tolls: &Grid<u8>, (at, axis): Turn) -> impl Iterator<Item = (Turn, u64)> {
    let (turned, mut paid) = (if axis == East { South } else { East }, 0);
    [1_i64, 2, 3, -1, -2, -3].iter().filter_map(move |&steps| {
        let end = at + axis * steps;
        let paid_before = if steps.abs() == 1 { 0 } else { paid };
        paid = paid_before + u64::from(*tolls.get(end)?);
        Some(((end, turned), paid))
    })
}

pub(crate) fn solve(tolls: &Grid<u8>) -> Option<u64> {
    let end = tolls.size() - Point::new(1, 1);
    let starts = [East, South].map(|axis| (Point::ORIGIN, axis));
    let mut search = Search::within(tolls).cheapest_first(starts, |&turn| runs(tolls, turn));
    search.find(|&((at, _), _)| at == end).map(|(_, paid)| paid)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    println!("{}", solve(&Grid::digits(&text)?).ok_or("the sledge cannot get there")?);
    Ok(())
}
