//! A cart goes from `S`, facing east, to `E`. A step costs 1, and a quarter turn 50.
//! What does the cheapest path cost, and how many cells lie on some cheapest path?

use std::error::Error;

use itertools::Itertools;
use twisty_grids::utils::{Direction, Grid, Point, Search};

pub(crate) const SAMPLE: &str = "\
S....
.###.
.....
.#.#E";

type Cart = (Point, Direction);

pub(crate) fn moves(maze: &Grid<u8>, (at, facing): Cart) -> impl Iterator<Item = (Cart, u64)> {
    let is_open = maze.get(at + facing).is_some_and(|&mark| mark != b'#');
    let turns = [((at, facing.left()), 50), ((at, facing.right()), 50)];
    is_open.then_some(((at + facing, facing), 1)).into_iter().chain(turns)
}

pub(crate) fn solve(maze: &Grid<u8>) -> Option<(u64, usize)> {
    let (start, end) = ((maze.find(&b'S')?, Direction::East), maze.find(&b'E')?);
    let mut search = Search::within(maze).cheapest_first([start], |&cart| moves(maze, cart));
    let best = search.best_paths(|&(at, _)| at == end)?;
    Some((best.cost, best.states.iter().map(|(at, _)| at).sorted().dedup().count()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    let (cost, cells) = solve(&Grid::bytes(&text)?).ok_or("no path leads from S to E")?;
    println!("the cheapest paths cost {cost} and cover {cells} cells");
    Ok(())
}
