//! Checking a solution against the rules, independently of the solvers.

use super::links::Links;
use super::{Board, Cell, Shape};
use crate::utils::Direction::{self, East, North};
use crate::utils::{Neighbors, Point};

/// A broken rule, and the cell at which it is broken.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("at {cell}: {cause}")]
pub struct Violation {
    cell: Point,
    cause: String,
}

impl Violation {
    pub(crate) fn new(cell: Point, cause: impl Into<String>) -> Self {
        Self { cell, cause: cause.into() }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The cell at fault.
    #[must_use]
    pub fn cell(&self) -> Point {
        self.cell
    }
}

debug_as_display!(Violation);

/// Checks that `links` solve `board`.
pub fn judge(board: &Board, links: &Links) -> Result<(), Violation> {
    if is_solution(board, links) { Ok(()) } else { find_violation(board, links) }
}

/// The rules of [`find_violation`] in one walk along the paths, since every solution is judged.
fn is_solution(board: &Board, links: &Links) -> bool {
    // On the usual board, a step is one addition and a cell has one lane.
    if board.is_planar() && board.shape() == Shape::Square {
        walk(board, links, |point, side| (point + side, Neighbors::from_bits(u8::MAX)))
    } else {
        walk(board, links, |point, side| {
            let next = board.through(point, side);
            (next, board.lane(next, side))
        })
    }
}

/// `enter` gives the cell beyond an open side, and the sides of the lane that is entered there.
fn walk(
    board: &Board,
    links: &Links,
    enter: impl Fn(Point, Direction) -> (Point, Neighbors),
) -> bool {
    let mut ends_walked = 0;
    for pair in board.pairs() {
        let (mut point, mut onward) = (pair.dots[0], links[pair.dots[0]]);
        while let Some(side) = onward.into_iter().next() {
            if onward != Neighbors::NONE.with(side).common(board.open_sides(point)) {
                return false;
            }
            let (next, lane) = enter(point, side);
            let lane = links[next].common(lane);
            (point, onward) = (next, lane.without(side.opposite()));
            if onward == lane {
                return false;
            }
            ends_walked += 2;
        }
        if point != pair.dots[1] {
            return false;
        }
    }
    // Whatever the walks missed is a stray pipe or a loop.
    let in_row = |row: &[Neighbors]| row.iter().map(|sides| sides.len()).sum::<usize>();
    let ends_laid: usize = links.rows().map(in_row).sum();
    ends_walked == ends_laid && (!board.must_fill() || ends_laid == board.ends_when_full())
}

fn find_violation(board: &Board, links: &Links) -> Result<(), Violation> {
    let broken = |point, cause: &str| Err(Violation::new(point, cause));
    let is_unfilled = |&at: &Point| links[at].is_empty() && board.degree(at) > 1;
    if let Some(point) = board.points().find(is_unfilled).filter(|_| board.must_fill()) {
        return broken(point, "a gap: no path fills this cell");
    }
    check_joints(board, links)?;
    let is_short = |&at: &Point| {
        let may_be_idle =
            !board.must_fill() && board.degree(at) > 1 && links[at].len().is_multiple_of(2);
        links[at].len() < board.degree(at) && !may_be_idle
    };
    if let Some(point) = board.points().find(is_short) {
        return broken(point, "a gap: a path stops short here");
    }
    // For each cell, how many of its links lie on the paths.
    let mut on_paths = board.grid(0);
    for pair in board.pairs() {
        let end = board.follow(links, pair.dots[0]).inspect(|&point| on_paths[point] += 2).last();
        if let Some(end) = end.filter(|&end| end != pair.dots[1]) {
            return broken(
                end,
                &format!("a crossing: the path of {} ends on another colour", pair.mark),
            );
        }
    }
    match board.points().find(|&point| on_paths[point] < links[point].len()) {
        Some(point) => broken(point, "a detached loop: this pipe joins no dots"),
        None => Ok(()),
    }
}

/// Checks each cell by itself: its links are steps of the board, and paths neither fork nor turn
/// on a bridge.
pub fn check_joints(board: &Board, links: &Links) -> Result<(), Violation> {
    for point in board.points() {
        let (own, broken) = (links[point], |cause: &str| Err(Violation::new(point, cause)));
        for side in own {
            let next = board.step(point, side);
            if !next.is_some_and(|next| links[next].contains(side.opposite())) {
                let beyond = next.unwrap_or(board.shape().beyond(point, side));
                return if next.is_none() && board.cell(beyond) != Cell::Hole {
                    broken(&format!("a crossing: the pipe toward {beyond} runs through a wall"))
                } else {
                    broken(&format!("a gap: the pipe toward {beyond} joins nothing"))
                };
            }
        }
        let is_half_used = |side| own.common(board.lane(point, side)).len() == 1;
        if own.len() > board.degree(point) {
            return broken("a crossing: more than one path uses this cell");
        } else if board.cell(point) == Cell::Bridge && [East, North].into_iter().any(is_half_used) {
            return broken("a gap: a path must run straight across a bridge");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::{Limits, Method};
    use crate::utils::random::Random;

    #[test]
    fn the_quick_walk_agrees_with_the_rules() {
        let at = Point::new;
        let parts =
            Board::builder(3, 3).pair('A', at(0, 0), at(0, 2)).pair('B', at(2, 0), at(2, 2));
        let mut random = Random::new(1);
        let crossing =
            Board::builder(3, 3).pair('A', at(2, 0), at(0, 2)).pair('B', at(0, 0), at(2, 2));
        for parts in [parts.clone().wrap(), parts.numberlink(), crossing.bridge(at(1, 1)).wrap()] {
            let board = parts.build().unwrap();
            let solution = board.solve(Method::Sat, &Limits::default()).unwrap().links;
            for _ in 0..20_000 {
                let mut links = solution.clone();
                for _ in 0..random.below(6) {
                    let (point, side) = (
                        at(random.below(3) as i64, random.below(3) as i64),
                        Direction::STRAIGHT[random.below(4)],
                    );
                    let back = board
                        .step(point, side)
                        .filter(|_| random.below(9) > 0)
                        .map(|next| (next, side.opposite()));
                    for (point, side) in back.into_iter().chain([(point, side)]) {
                        links[point] = Neighbors::from_bits(links[point].bits() ^ 1 << side as u8);
                    }
                }
                assert_eq!(is_solution(&board, &links), find_violation(&board, &links).is_ok());
            }
        }
    }
}
