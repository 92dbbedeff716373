//! Marbles (`O`) roll across a tray until they meet its rim, a peg (`#`) or another marble. One
//! shake tilts the tray north, west, south and east. Where are the marbles after a billion shakes?

use std::error::Error;

use twisty_grids::utils::Direction::North;
use twisty_grids::utils::{Grid, nth_state};

pub(crate) const SAMPLE: &str = "\
O.#.
.O..
#..O";

fn tilt_north(tray: &mut Grid<u8>) {
    // In reading order, the marbles further north have already come to rest.
    for mut at in tray.points() {
        while tray[at] == b'O' && tray.get(at + North) == Some(&b'.') {
            tray.swap(at, at + North);
            at += North;
        }
    }
}

fn shake(tray: &Grid<u8>) -> Grid<u8> {
    // A quarter turn to the right brings the western rim to the north.
    (0..4).fold(tray.clone(), |mut tray, _| {
        tilt_north(&mut tray);
        tray.rotated_right()
    })
}

pub(crate) fn solve(tray: Grid<u8>) -> Grid<u8> {
    nth_state(tray, 1_000_000_000, shake)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    println!("{}", solve(Grid::bytes(&text)?).text());
    Ok(())
}
