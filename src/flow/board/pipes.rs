//! Paths laid on a board.

use itertools::Itertools;

use super::judge::{Violation, check_joints, judge};
use super::links::Links;
use super::{Board, Cell};
use crate::utils::{Neighbors, Point};

/// A board with paths on it: a solution, or part of one.
///
/// It prints with the dots' own characters, `─ │ ┌ ┐ └ ┘` on the paths, and `.` where there is
/// none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pipes {
    board: Board,
    pub(crate) links: Links,
}

impl Pipes {
    pub(crate) fn new(board: &Board, links: Links) -> Self {
        Self { board: board.clone(), links }
    }

    /// Lays paths, each given as its cells in order. They need not make a solution:
    /// [`Pipes::judge`] tells whether they do.
    ///
    /// # Errors
    /// A path takes a step that the board does not have, turns on a bridge, or runs into another.
    pub fn from_paths<P: IntoIterator<Item = Point>>(
        board: &Board,
        paths: impl IntoIterator<Item = P>,
    ) -> Result<Self, Violation> {
        let mut links = board.no_links();
        for (from, to) in paths.into_iter().flat_map(|path| path.into_iter().tuple_windows()) {
            let cause = match board.side_toward(from, to) {
                _ if board.cell(from) == Cell::Hole => "a path runs through a hole",
                None => &format!("a gap: no step leads from here to {to}"),
                Some(side) if !links[from].contains(side) => {
                    board.link(&mut links, from, side);
                    continue;
                }
                Some(_) => "a crossing: more than one path uses this cell",
            };
            return Err(Violation::new(from, cause));
        }
        check_joints(board, &links).map(|()| Self::new(board, links))
    }

    /// Checks that the paths solve the board.
    ///
    /// # Errors
    /// The first broken rule.
    pub fn judge(&self) -> Result<(), Violation> {
        judge(&self.board, &self.links)
    }

    /// The board that the paths lie on.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Each laid path with its pair's mark, from the first dot in reading order to the second.
    /// A bridge's cell appears each time that it is crossed, and a warp is two cells far apart.
    pub fn paths(&self) -> impl Iterator<Item = (char, Vec<Point>)> {
        let laid =
            self.board.pairs().iter().filter(|pair| self.links[pair.dots[0]] != Neighbors::NONE);
        laid.map(|pair| (pair.mark, self.board.follow(&self.links, pair.dots[0]).collect()))
    }
}
