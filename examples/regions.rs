//! Each letter is a crop, and a field is a connected patch of one crop.
//! How many fields are there, and how long is the longest fence around one?

use std::error::Error;

use twisty_grids::utils::Grid;

pub(crate) const SAMPLE: &str = "\
wwwo
wrwo
wwwr";

pub(crate) fn solve(farm: &Grid<char>) -> (usize, usize) {
    let fields = farm.regions(|a, b| a == b);
    let perimeters = fields.iter().map(|field| {
        let crop = farm[field[0]];
        field.iter().map(|&cell| 4 - farm.neighbors(cell, |&other| other == crop).len()).sum()
    });
    (fields.len(), perimeters.max().unwrap_or(0))
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    let farm = Grid::chars(&text)?;
    let (fields, longest) = solve(&farm);
    println!("{farm}\n{fields} fields, and the longest fence is {longest}");
    Ok(())
}
