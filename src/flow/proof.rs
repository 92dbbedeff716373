//! Short proofs that a board has no solution.

use itertools::Itertools;

use super::{Board, Cell};
use crate::utils::{Bfs, Direction, Neighbors, Point};

/// Why a board has no solution.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Proof {
    /// Other dots and holes cut a colour's dots off from each other.
    #[error("the dot {0} at {1} is walled in, away from its partner")]
    WalledIn(char, Point),
    /// No path could both enter and leave this cell.
    #[error("no path can pass through the cell at {0}")]
    DeadEnd(Point),
    /// Paths alternate between a chessboard's colours, and the counts do not add up.
    #[error("by parity, as paths alternate over a chessboard's colours and these cannot fill both")]
    Parity,
    /// Two pairs alternate round the rim, or round a hole.
    #[error("the pairs {0} and {1} must cross, as their dots alternate round an edge of the board")]
    Crossing(char, char),
    /// A complete search found nothing.
    #[error("a complete search ruled out every way to lay the paths")]
    Exhausted,
}

debug_as_display!(Proof);

/// A short proof that `board` has no solution, if one of the usual ones applies.
pub fn refute(board: &Board) -> Option<Proof> {
    walled_in(board)
        .or_else(|| board.dead_end().map(Proof::DeadEnd))
        .or_else(|| crossing(board))
        .or_else(|| parity(board))
}

fn walled_in(board: &Board) -> Option<Proof> {
    let mut regions = board.grid(None);
    let is_empty = |point| board.cell(point) == Cell::Empty;
    for seed in board.points().filter(|&point| is_empty(point)) {
        if regions[seed].is_none() {
            let region = Bfs::new(seed, |point| Neighbors::straight(|step| is_empty(point + step)));
            region.for_each(|(point, _)| regions[point] = Some(seed));
        }
    }
    let regions = &regions;
    let beside =
        |dot: Point| board.moves(dot).into_iter().filter_map(move |step| regions[dot + step]);
    board.pairs().iter().find_map(|pair| {
        let [first, second] = pair.dots;
        let joinable = first.manhattan(second) == 1
            || beside(first).any(|region| beside(second).contains(&region));
        let tighter = if board.moves(second).is_empty() { second } else { first };
        (!joinable).then_some(Proof::WalledIn(pair.mark, tighter))
    })
}

/// Every link has one end on each chessboard colour, so both colours need equally many ends.
fn parity(board: &Board) -> Option<Proof> {
    let signed = |point: Point| board.degree(point) as i64 * (1 - (point.x + point.y) % 2 * 2);
    (board.points().map(signed).sum::<i64>() != 0).then_some(Proof::Parity)
}

/// No path can go round a dot that touches an edge, so pairs on one edge must nest like brackets.
fn crossing(board: &Board) -> Option<Proof> {
    let mut walked = board.grid(Neighbors::NONE);
    for start in board.points() {
        for side in Direction::STRAIGHT {
            if board.cell(start + side) != Cell::Hole || walked[start].contains(side) {
                continue;
            }
            let edge = edge_from(board, start, side)
                .inspect(|&(at, side)| walked[at] = walked[at].with(side));
            let dots = edge.filter_map(|(point, _)| match board.cell(point) {
                Cell::Dot(pair) => Some((pair, point)),
                _ => None,
            });
            let colors = dots.unique().map(|(pair, _)| pair).collect_vec();
            let both_here = colors.iter().copied().duplicates().collect_vec();
            let mut open = Vec::new();
            for pair in colors.into_iter().filter(|pair| both_here.contains(pair)) {
                if !open.contains(&pair) {
                    open.push(pair);
                } else if let Some(inner) = open.pop().filter(|&inner| inner != pair) {
                    return Some(Proof::Crossing(
                        board.pairs()[pair].mark,
                        board.pairs()[inner].mark,
                    ));
                }
            }
        }
    }
    None
}

/// Walks once round an edge of the board: each cell on it, with the side that faces outward.
fn edge_from(
    board: &Board,
    start: Point,
    side: Direction,
) -> impl Iterator<Item = (Point, Direction)> {
    std::iter::successors(Some((start, side)), move |&(point, outward)| {
        let ahead = Direction::from_offset(Point::new(-outward.offset().y, outward.offset().x))?;
        let next = if board.cell(point + ahead) == Cell::Hole {
            (point, ahead)
        } else if board.cell(point + ahead + outward) == Cell::Hole {
            (point + ahead, outward)
        } else {
            (point + ahead + outward, ahead.opposite())
        };
        Some(next).filter(|&next| next != (start, side))
    })
}
