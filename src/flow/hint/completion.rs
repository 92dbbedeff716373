//! Finding solutions that contain what a player has drawn.
//!
//! A pipe that starts at a dot is cut out of the board: its cells become holes, and the dot moves
//! to its end. What remains is an ordinary board, so every method can work on it. Pipes that touch
//! no dot or cross a bridge remain as required edges, which only SAT and the frontier make use of.

use std::sync::Arc;

use crate::flow::board::graph::Graph;
use crate::flow::board::judge::judge;
use crate::flow::board::links::Links;
use crate::flow::board::{Board, Cell, Parts};
use crate::flow::solve::deduce::Partial;
use crate::flow::solve::limits::{GaveUp, Limits};
use crate::flow::solve::proof;
use crate::flow::solve::schedule::Schedule;
use crate::flow::solve::sweep::Sweeps;
use crate::utils::{Grid, Neighbors, Point};

/// The most work, in nanoseconds, for asking whether there is a second solution. It is enough for the
/// game's levels. On a larger board a hint can do without the answer, instead of taking minutes.
pub const UNIQUENESS_WORK: u64 = 1_500_000_000;

/// `wanted` solutions that contain `drawn`, or all of them if there are fewer. It looks first
/// near the solution `near`, and gives up after about `work` nanoseconds' worth of work.
pub fn completions(
    graph: &Graph,
    drawn: &Links,
    near: &Links,
    wanted: usize,
    work: u64,
    limits: &Limits,
) -> Result<Vec<Links>, GaveUp> {
    if judge(&graph.board, drawn).is_ok() {
        return Ok(vec![drawn.clone()]);
    }
    // This also rules out forks and mixed colours, which `remainder` relies on.
    if Partial::new(graph, drawn).is_err() {
        return Ok(Vec::new());
    }
    let (board, required) = remainder(&graph.board, drawn);
    let rest = Graph::requiring(&board, &required);
    if board.pairs().is_empty() || proof::refute(&rest).is_some() {
        return Ok(Vec::new());
    }
    let found = Schedule::new(&rest, wanted, Sweeps::new(&board), limits).near(near).list(work)?;
    let with_drawn = |links: Links| {
        let both = |at| Neighbors::from_bits(links[at].bits() | drawn[at].bits());
        Grid::from_fn(board.width(), board.height(), both)
    };
    Ok(found.into_iter().map(with_drawn).collect())
}

/// The board without the pipes that start at its dots, and the links that are left over.
fn remainder(board: &Board, drawn: &Links) -> (Board, Links) {
    let (mut parts, mut left) = (Parts::clone(&board.0), drawn.clone());
    let remove = |parts: &mut Parts, left: &mut Links, cell: Point| {
        parts.cells[cell] = Cell::Hole;
        for side in board.open_sides(cell) {
            board.unlink(&mut parts.open, cell, side);
            board.unlink(left, cell, side);
        }
    };
    for mut pair in std::mem::take(&mut parts.pairs) {
        let next =
            |left: &Links, end| left[end].into_iter().next().map(|it| board.through(end, it));
        let mut is_joined = false;
        for which in 0..2 {
            while let Some(to) = next(&left, pair.dots[which])
                && board.cell(to) != Cell::Bridge
            {
                remove(&mut parts, &mut left, pair.dots[which]);
                is_joined = to == pair.dots[1 - which];
                pair.dots[which] = to;
            }
        }
        if is_joined {
            remove(&mut parts, &mut left, pair.dots[0]);
        } else {
            for dot in pair.dots {
                parts.cells[dot] = Cell::Dot(parts.pairs.len() as u8);
            }
            parts.pairs.push(pair);
        }
    }
    (Board(Arc::new(parts)), left)
}
