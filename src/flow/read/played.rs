//! The pipes of a level in play.

use itertools::Itertools;

use super::sketch::{Sketch, Token};
use crate::flow::board::{Board, Shape};
use crate::flow::position::Position;
use crate::utils::reading::rows::is_pipe;
use crate::utils::{ParseError, Point};

impl Sketch<'_> {
    /// Among hexes, a letter between two pipes is part of a path, and not a dot.
    pub fn drop_path_letters(&mut self) {
        if self.shape != Shape::Square {
            let ends = self.pipes.iter().flat_map(|it| [it.at, self.shape.beyond(it.at, it.side)]);
            let on_paths = ends.duplicates().sorted().collect_vec();
            let is_on_path = |at| on_paths.binary_search(&at).is_ok();
            self.signs.retain(|sign| sign.token == Token::Hole || !is_on_path(sign.at));
        }
    }

    /// The pipes on `board`, if any are drawn.
    pub fn position(&self, board: &Board) -> Result<Option<Position>, ParseError> {
        let Some(first) = self.pipes.first() else { return Ok(None) };
        let mut position = Position::new(board.clone());
        for pipe in &self.pipes {
            position.draw(pipe.at, pipe.side).map_err(|fault| pipe.place.refuse(fault.cause()))?;
        }
        // A frame would otherwise be read as a loop of pipe, on a board that is two cells too large.
        let (right, bottom) = (self.width as i64 - 1, self.height as i64 - 1);
        let is_rim = |at: Point| [0, right].contains(&at.x) || [0, bottom].contains(&at.y);
        let piped = self.signs.iter().filter(|it| is_rim(it.at) && it.place.text.contains(is_pipe));
        let is_loose =
            || position.steps().iter().any(|it| it.pair.is_none() && it.from == first.at);
        if piped.count() as i64 == 2 * (right + bottom) && is_loose() {
            let cause = "this looks like a frame around the board; expected only its cells";
            return Err(first.place.refuse(cause));
        }
        Ok(Some(position))
    }
}
