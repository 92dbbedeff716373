//! Short proofs that a board has no solution.

use itertools::Itertools;

use super::deduce::{Flaw, Partial};
use crate::flow::board::graph::{Edge, Graph, Node};
use crate::flow::board::{Board, Cell, Shape};
use crate::utils::{Direction, Neighbors, Point};

/// Why a board has no solution.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Proof {
    /// Other dots and holes cut a colour's dots off from each other.
    #[error("the dot {0} at {1} is walled in, away from its partner")]
    WalledIn(char, Point),
    /// No path could both enter and leave this cell, or no pair's dots can both reach it. On a bridge,
    /// that may hold for only one lane.
    #[error("the cell at {0} cannot be filled")]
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
pub fn refute(graph: &Graph) -> Option<Proof> {
    let board = &graph.board;
    // A pair that cannot be joined comes first, as that holds even if cells may stay empty.
    let stranded = match Partial::empty(graph).check_areas() {
        Err(Flaw::CutOff(mark)) => {
            let [first, second] = board.pairs().iter().find(|pair| pair.mark == mark)?.dots;
            let tighter = if board.moves(second).is_empty() { second } else { first };
            return Some(Proof::WalledIn(mark, tighter));
        }
        Err(Flaw::Stranded(cell)) => Some(Proof::DeadEnd(cell)),
        _ => None,
    };
    let dead_end = board.dead_end().map(Proof::DeadEnd);
    dead_end.or_else(|| crossing(board)).or_else(|| parity(graph)).or(stranded)
}

/// If every edge has one end on each chessboard colour, both colours need equally many ends. That
/// fails on hexes, and where a warp spans an odd length.
fn parity(graph: &Graph) -> Option<Proof> {
    let sign = |node: &Node| 1 - (node.point.x + node.point.y) % 2 * 2;
    let alternates =
        |edge: &Edge| sign(&graph.nodes[edge.ends[0]]) != sign(&graph.nodes[edge.ends[1]]);
    let surplus: i64 = graph.nodes.iter().map(|node| node.degree() as i64 * sign(node)).sum();
    (surplus != 0 && graph.board.must_fill() && graph.edges.iter().all(alternates))
        .then_some(Proof::Parity)
}

/// No path can go round a dot that touches an edge, so pairs on one edge must nest like brackets.
/// A bridge or a warp would let one pass another.
fn crossing(board: &Board) -> Option<Proof> {
    if !board.is_planar() || board.shape() != Shape::Square {
        return None;
    }
    let mut walked = board.grid(Neighbors::NONE);
    for start in board.points() {
        for side in Direction::STRAIGHT {
            if board.cell(start + side) != Cell::Hole || walked[start].contains(side) {
                continue;
            }
            let edge = edge_from(board, start, side)
                .inspect(|&(at, side)| walked[at] = walked[at].with(side));
            let dots = edge.filter_map(|(point, _)| Some((board.pair_at(point)?, point)));
            let colors = dots.unique().map(|(pair, _)| pair).collect_vec();
            let both_here = colors.iter().copied().duplicates().collect_vec();
            let mut open = Vec::new();
            for pair in colors.into_iter().filter(|pair| both_here.contains(pair)) {
                if !open.contains(&pair) {
                    open.push(pair);
                } else if let Some(inner) = open.pop().filter(|&inner| inner != pair) {
                    return Some(Proof::Crossing(board.mark(pair), board.mark(inner)));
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
        let ahead = outward.right();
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
