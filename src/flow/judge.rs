//! The rules, and nothing else. No solver takes part in judging.

use std::fmt;

use super::pipes::{Links, follow};
use super::{Board, Cell};
use crate::utils::Point;

/// A broken rule, and the cell at which it is broken.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    cell: Point,
    cause: String,
}

impl Violation {
    pub(super) fn new(cell: Point, cause: impl Into<String>) -> Self {
        Self { cell, cause: cause.into() }
    }

    /// The cell at fault.
    #[must_use]
    pub fn cell(&self) -> Point {
        self.cell
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}: {}", self.cell, self.cause)
    }
}

debug_as_display!(Violation);

impl std::error::Error for Violation {}

/// Checks that `links` solve `board`.
pub fn judge(board: &Board, links: &Links) -> Result<(), Violation> {
    let broken = |point, cause: String| Err(Violation::new(point, cause));
    if let Some(point) =
        board.points().find(|&at| board.cell(at) == Cell::Empty && links[at].is_empty())
    {
        return broken(point, "a gap: no path fills this cell".into());
    }
    for point in board.points() {
        for step in links[point] {
            if !links.get(point + step).is_some_and(|back| back.contains(step.opposite())) {
                return broken(
                    point,
                    format!("a gap: the pipe toward {} joins nothing", point + step),
                );
            }
        }
        if links[point].len() > board.degree(point) {
            return broken(point, "a crossing: more than one path uses this cell".into());
        }
    }
    if let Some(point) = board.points().find(|&at| links[at].len() < board.degree(at)) {
        return broken(point, "a gap: a path stops short here".into());
    }
    let mut on_a_path = board.grid(false);
    for pair in board.pairs() {
        let end = follow(links, pair.dots[0]).inspect(|&point| on_a_path[point] = true).last();
        if let Some(end) = end.filter(|&end| end != pair.dots[1]) {
            return broken(
                end,
                format!("a crossing: the path of {} ends on another colour", pair.mark),
            );
        }
    }
    match board.points().find(|&point| !on_a_path[point]) {
        Some(point) => broken(point, "a detached loop: this pipe joins no dots".into()),
        None => Ok(()),
    }
}
