//! A level in play.

use super::judge::Violation;
use super::links::Links;
use super::{Board, Cell};
use crate::utils::{Direction, Point};

/// A board with whatever a player has drawn on it.
///
/// Unlike [`Pipes`](crate::flow::Pipes), the drawing may break any rule: pipes may fork, form loops, join
/// two colours or touch no dot. [`Position::hint`] then says what to take back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    pub(crate) links: Links,
    /// Each link, marked only at the end from which it was drawn.
    drawn_from: Links,
}

/// A move from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The mark of the pair whose pipe this is. `None` for a pipe that touches no dot.
    pub pair: Option<char>,
    /// The cell that is nearer to the pair's dot.
    pub from: Point,
    /// The other cell. Through a warp, it is at the far end of the row or column.
    pub to: Point,
    /// The side by which the step leaves `from`.
    pub side: Direction,
}

impl Position {
    /// The board with nothing drawn.
    #[must_use]
    pub fn new(board: Board) -> Self {
        Self { links: board.no_links(), drawn_from: board.no_links(), board }
    }

    /// The board, without the drawing.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Draws a pipe from a cell through one of its sides.
    ///
    /// # Errors
    /// A wall, a hole or the rim is in the way.
    pub fn draw(&mut self, from: Point, side: Direction) -> Result<(), Violation> {
        if self.board.step(from, side).is_none() {
            let is_wall = self.board.cell(self.board.shape().beyond(from, side)) != Cell::Hole;
            let cause =
                if is_wall { "through a wall" } else { "off the board, where it has no warp" };
            return Err(Violation::new(from, format!("this pipe runs {cause}")));
        }
        self.board.link(&mut self.links, from, side);
        self.drawn_from[from] = self.drawn_from[from].with(side);
        Ok(())
    }

    /// Everything that is drawn. Steps point away from their dot, and each comes after those that
    /// lead to it. Pipes that touch no dot come last.
    #[must_use]
    pub fn steps(&self) -> Vec<Step> {
        let (board, mut left, mut steps) = (&self.board, self.links.clone(), Vec::new());
        let mut take = |pair, from, side| {
            let to = board.through(from, side);
            let is_new = left[from].contains(side);
            board.unlink(&mut left, from, side);
            steps.extend(is_new.then_some(Step { pair, from, to, side }));
            is_new
        };
        // Each cell that a pair's pipe has reached, with the sides of its lane.
        let dots = board.pairs().iter().flat_map(|pair| pair.dots.map(|dot| (pair.mark, dot)));
        let mut reached: Vec<_> =
            dots.map(|(mark, dot)| (mark, dot, board.shape().sides())).collect();
        // Where two pipes run into one cell, each keeps the step that it drew. So the first pass
        // follows pipes only in the direction in which they were drawn.
        for links in [&self.drawn_from, &self.links] {
            let mut pending: Vec<_> = reached.iter().rev().copied().collect();
            while let Some((mark, from, lane)) = pending.pop() {
                let sides = if board.is_dot(from) { self.links[from] } else { links[from] };
                for side in sides.common(lane) {
                    let to = board.through(from, side);
                    if take(Some(mark), from, side) && !board.is_dot(to) {
                        pending.push((mark, to, board.lane(to, side)));
                        reached.push((mark, to, board.lane(to, side)));
                    }
                }
            }
        }
        for from in board.points() {
            for side in self.drawn_from[from] {
                take(None, from, side);
            }
        }
        steps
    }
}
