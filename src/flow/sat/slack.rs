//! Stretches of path that could be pulled tighter, if cells may stay empty.
//!
//! ```text
//!     a U-turn         a bend sags        a cup is bridged
//!     ┌┐  to  . .      ┌─  to  . ┌        ┐ . ┌  to  ─────
//!     ┘└      ───      │ .     ┌─┘        └───┘      . . .
//! ```
//!
//! Each of these moves shortens a path, or else takes it to a later node. So pulling always comes to an
//! end, at a solution with no slack, which is *sagged*. Each move also leaves a cell empty. That gives
//! two proofs from the few sagged solutions alone:
//!
//! - If there is none, the board has no solution, filled or not.
//! - If all of them fill the board, nothing was pulled to reach them, so they are all its solutions.

use itertools::Itertools;

use crate::flow::graph::Graph;
use crate::utils::Direction::{self, East, South};

/// Wider cups are rare, and leaving them out only lets more solutions count as sagged.
const WIDEST_CUP: usize = 8;

/// A stretch of path, and another way between its ends.
pub struct Slack {
    pub edges: Vec<usize>,
    /// The nodes that the other way needs to be empty.
    pub shortcut: Vec<usize>,
}

/// All but one edge of each of the `rings`.
pub fn u_turns(rings: &[Vec<usize>]) -> Vec<Slack> {
    let turns = rings.iter().flat_map(|ring| ring.iter().copied().combinations(ring.len() - 1));
    turns.map(|edges| Slack { edges, shortcut: Vec::new() }).collect()
}

/// The bends round one corner of a square, where `flips` from that node to the opposite one.
pub fn bends(graph: &Graph, rings: &[Vec<usize>], flips: fn(usize, usize) -> bool) -> Vec<Slack> {
    let corner = |one: usize, other: usize| {
        let [first, second] = graph.edges[one].ends;
        if graph.edges[other].ends.contains(&first) { first } else { second }
    };
    let squares = rings.iter().filter(|ring| ring.len() == 4);
    squares
        .flat_map(|ring| ring.iter().copied().circular_tuple_windows())
        .filter(|&(a, b, c, d)| flips(corner(a, b), corner(c, d)))
        .map(|(a, b, c, d)| Slack { edges: vec![a, b], shortcut: vec![corner(c, d)] })
        .collect()
}

/// The cups that open upward. Those that open another way have a bend that sags.
pub fn cups(graph: &Graph) -> Vec<Slack> {
    let onward =
        |node: usize, side: Direction| {
            graph.nodes[node].edges.iter().copied().find(|&(edge, _)| {
                graph.edges[edge].ends[0] == node && graph.edges[edge].side == side
            })
        };
    let mut cups = Vec::new();
    for mut top in 0..graph.nodes.len() {
        let Some((left, mut bottom)) = onward(top, South) else { continue };
        let (mut edges, mut shortcut) = (vec![left], Vec::new());
        while shortcut.len() <= WIDEST_CUP
            && let Some((_, next_top)) = onward(top, East)
            && let Some((floor, next_bottom)) = onward(bottom, East)
        {
            (top, bottom) = (next_top, next_bottom);
            edges.push(floor);
            if let Some((right, _)) = onward(top, South).filter(|&(_, below)| below == bottom) {
                cups.push(Slack {
                    edges: [&edges[..], &[right]].concat(),
                    shortcut: shortcut.clone(),
                });
            }
            shortcut.push(top);
        }
    }
    cups
}
