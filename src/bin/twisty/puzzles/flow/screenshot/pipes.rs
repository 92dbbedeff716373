//! Following the pipes from their dots.

use std::collections::HashSet;

use itertools::Itertools;
use twisty_grids::flow::{Board, Cell, Pair, Position};
use twisty_grids::utils::{Direction, Grid, Point, Search};

use super::cells::{Content, content};
use super::lattice::Lattice;
use super::lines::{Ruler, sides};
use super::pixels::{Pixels, distance};

/// How far a pipe's colour may be from its dot's, as a share of the dots' brightness. JPEG dulls a
/// thin pipe more than a dot. The game's closest colours differ by 0.3.
const MAX_COLOR_DISTANCE: f64 = 0.27;

/// A ruler that knows which cells are tinted: those of the pipes that lead from a dot. Part of a
/// button or of a letter can cross a side as a pipe does, but it leads to no dot.
pub fn ruler<'a>(pixels: &'a Pixels, lattice: &'a Lattice) -> Ruler<'a> {
    let ruler = Ruler { pixels, lattice, tinted: HashSet::new() };
    let onward = |cell| sides(cell).into_iter().filter(|&side| ruler.pipe(side).is_some());
    let is_dot =
        |cell| matches!(content(&ruler, cell), Content::Dot(color) if ruler.is_bright(color));
    let ends = lattice.cells(pixels).filter(|&cell| onward(cell).count() == 1 && is_dot(cell));
    let next = |&cell: &Point| onward(cell).map(move |side| cell + side.step);
    let tinted = Search::plane().breadth_first(ends, next).map(|(cell, _)| cell).collect();
    Ruler { tinted, ..ruler }
}

/// What the player has drawn, if anything. `corner` is the board's top left in the lattice.
///
/// In the game, each pipe starts at a dot of its colour, never forks, and can only end in an empty
/// cell or at the other dot. Anything else was misread, and the error is the cell where it shows.
pub fn follow(
    ruler: &Ruler<'_>,
    corner: Point,
    board: &Board,
    contents: &Grid<Content>,
) -> Result<Option<Position>, Point> {
    let mut position = Position::new(board.clone());
    let mut is_visited = contents.map(|_| false);
    for dot in board.pairs().iter().flat_map(Pair::dots) {
        let Content::Dot(own_color) = contents[dot] else { return Err(dot) };
        let (mut cell, mut way_back) = (dot, None);
        while !std::mem::replace(&mut is_visited[cell], true) {
            let onward =
                sides(corner + cell).into_iter().filter(|side| Some(side.step) != way_back);
            let pipes = onward.filter_map(|side| Some((side.step, ruler.pipe(side)?)));
            let Some((step, color)) = pipes.at_most_one().map_err(|_| cell)? else { break };
            let is_own =
                distance(color, own_color) <= MAX_COLOR_DISTANCE * ruler.lattice.brightness;
            let may_enter = [Cell::Empty, board.cell(dot)].contains(&board.cell(cell + step));
            let is_past_end = cell != dot && board.cell(cell) != Cell::Empty;
            if !is_own || !may_enter || is_past_end || is_visited[cell + step] {
                return Err(cell);
            }
            position.draw(cell, Direction::from_offset(step).ok_or(cell)?).map_err(|_| cell)?;
            (cell, way_back) = (cell + step, Some(Point::default() - step));
        }
    }
    let is_stray = |&cell: &Point| matches!(contents[cell], Content::Pipe) && !is_visited[cell];
    match contents.points().find(is_stray) {
        Some(cell) => Err(cell),
        None => Ok(Some(position).filter(|position| !position.steps().is_empty())),
    }
}
