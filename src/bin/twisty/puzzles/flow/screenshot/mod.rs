//! Reading a board from a screenshot of the game.
//!
//! The dots give a lattice, and the lines drawn along it show which of its cells are the board's.
//! The dots in those cells are paired by colour, and their pipes are followed. If anything does not
//! fit, the picture is refused.

mod bulges;
mod cells;
mod colors;
mod discs;
mod lattice;
mod lines;
mod outline;
mod pipes;
mod pixels;
#[cfg(test)]
mod tests;

use twisty_grids::flow::{Board, Builder, Position, Rules};
use twisty_grids::utils::{Grid, Point};

use self::cells::Content;
use self::discs::Disc;
use self::lattice::Lattice;
use self::outline::Outline;

/// Room for an 8K display. Its pixels take 100 MB.
pub const MAX_PIXELS: usize = 1 << 25;

const NO_BOARD: &str = "no board of square cells with dots was found: hexes and very small \
                        pictures cannot be read";

/// The level that a screenshot shows.
#[derive(Debug)]
pub struct Reading {
    pub board: Board,
    /// The board with its pipes, if any are drawn.
    pub drawn: Option<Position>,
    /// The colour that each letter's dots have in the picture.
    pub colors: Vec<(char, [u8; 3])>,
}

/// Why a picture gave no board.
#[derive(Debug)]
pub struct Refusal {
    pub reason: String,
    /// What was read: `.`, `#` and letters, with no letter on more than two cells.
    pub partial: Option<Grid<char>>,
}

/// Reads the board in a screenshot, if it can be sure of it.
pub fn read(pixels: &Grid<[u8; 3]>, rules: Rules) -> Result<Reading, Refusal> {
    // Looking for dots under pipes takes longer, and finds more things that are not dots.
    read_around(pixels, &discs::find(pixels, &[discs::above]), rules).or_else(|_| {
        read_around(pixels, &discs::find(pixels, &[discs::above, bulges::above]), rules)
    })
}

fn read_around(pixels: &Grid<[u8; 3]>, discs: &[Disc], rules: Rules) -> Result<Reading, Refusal> {
    let lattices = Lattice::candidates(discs);
    let (gauge, outline) = (lattices.iter().map(|lattice| pipes::ruler(pixels, lattice)))
        .filter_map(|gauge| Outline::trace(&gauge).map(|outline| (gauge, outline)))
        .min_by_key(|(_, outline)| std::cmp::Reverse(outline.dots))
        .ok_or_else(|| Refusal { reason: NO_BOARD.into(), partial: None })?;

    let mut marks = outline.cells.map(|&exists| if exists { '.' } else { '#' });
    let content_of =
        |cell| outline.cells[cell].then(|| cells::content(&gauge, outline.corner + cell));
    let contents = Grid::from_fn(marks.width(), marks.height(), |cell| {
        content_of(cell).unwrap_or(Content::Empty)
    });
    let dot =
        |cell| if let Content::Dot(color) = contents[cell] { Some((cell, color)) } else { None };
    let dots: Vec<_> = contents.points().filter_map(dot).collect();
    let unknown = contents.points().find(|&cell| matches!(contents[cell], Content::Other));
    let groups = colors::group(&dots, gauge.lattice.brightness);
    for group in &groups {
        for &cell in &group.cells {
            marks[cell] = group.letter;
        }
    }

    let refuse = |reason| Refusal { reason, partial: Some(marks.clone()) };
    let is_free = |cell| outline.cells[cell] && dot(cell).is_none();
    if rules.hex {
        return Err(refuse("the rules say `hex`, but the picture shows squares".into()));
    } else if let Some(cell) = unknown {
        return Err(refuse(format!(
            "{} holds neither a dot nor a pipe: it is a bridge, or something covers it",
            describe(cell)
        )));
    } else if let Some(doubt) = outline.doubt {
        return Err(refuse(doubt.into()));
    } else if !marks.points().any(is_free) && groups.iter().any(|group| group.cells.len() < 2) {
        let reason = "every cell has a dot, so this looks like a solution and not a level";
        return Err(refuse(reason.into()));
    } else if groups.iter().map(|group| group.cells.len()).sum::<usize>() < dots.len() {
        return Err(refuse("there are too many colours to tell apart".into()));
    }
    let mut builder = rules.applied_to(Board::builder(marks.width(), marks.height()));
    for group in &groups {
        let [one, other] = group.cells[..] else {
            let place = describe(group.cells[0]);
            return Err(refuse(format!("the dot in {place} has no sure partner of its colour")));
        };
        builder = builder.pair(group.letter, one, other);
    }
    let builder = outline.cells.find_all(&false).fold(builder, Builder::hole);
    let board = builder.build().map_err(|error| refuse(error.to_string()))?;
    // No level of the game is unsolvable, but most parts of one are.
    if outline.may_be_cropped && board.is_plainly_unsolvable() {
        let reason = "the board has no solution, so part of it must be past the picture's edge";
        return Err(refuse(reason.into()));
    }
    let drawn = pipes::follow(&gauge, outline.corner, &board, &contents).map_err(|cell| {
        refuse(format!("the pipe in {} cannot be followed to a dot of its colour", describe(cell)))
    })?;
    let colors = groups.iter().map(|group| (group.letter, group.color)).collect();
    Ok(Reading { board, drawn, colors })
}

/// Counts from one, as a player would.
fn describe(cell: Point) -> String {
    format!("row {}, column {}", cell.y + 1, cell.x + 1)
}
