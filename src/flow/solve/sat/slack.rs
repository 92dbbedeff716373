//! Stretches of path that could be pulled tighter, if cells may stay empty.
//!
//! ```text
//!     a U-turn         a bend sags        a dip is bridged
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

use crate::flow::board::graph::Graph;
use crate::utils::Direction::{self, East, South};

/// Wider dips are rare, and leaving them out only lets more solutions count as sagged.
const WIDEST_DIP: usize = 8;

/// Two edges round one corner of a square.
pub struct Bend {
    pub edges: [usize; 2],
    /// The opposite corner, and the two edges round that.
    pub inside: usize,
    pub flipped: [usize; 2],
    /// Whether flipping it would take it to a later node.
    pub sags: bool,
}

/// A step down, a straight run and a step up.
pub struct Dip {
    pub edges: Vec<usize>,
    /// The nodes between its two ends.
    pub inside: Vec<usize>,
}

/// The bends of those `rings` that are squares.
pub fn bends(graph: &Graph, rings: &[Vec<usize>]) -> Vec<Bend> {
    let corner = |one: usize, other: usize| {
        let [first, second] = graph.edges[one].ends;
        if graph.edges[other].ends.contains(&first) { first } else { second }
    };
    let squares = rings.iter().filter(|ring| ring.len() == 4);
    squares
        .flat_map(|ring| ring.iter().copied().circular_tuple_windows())
        .map(|(a, b, c, d)| {
            let inside = corner(c, d);
            Bend { edges: [a, b], inside, flipped: [c, d], sags: corner(a, b) < inside }
        })
        .collect()
}

/// The dips that open upward. Those that open another way have a bend that sags.
pub fn dips(graph: &Graph) -> Vec<Dip> {
    let onward = |node: usize, side: Direction| {
        graph.nodes[node].edges.iter().copied().find(|&(edge, _)| graph.side(edge, node) == side)
    };
    let mut dips = Vec::new();
    for mut top in 0..graph.nodes.len() {
        let Some((left, mut bottom)) = onward(top, South) else { continue };
        let (mut edges, mut inside) = (vec![left], Vec::new());
        while inside.len() <= WIDEST_DIP
            && let Some((_, next_top)) = onward(top, East)
            && let Some((floor, next_bottom)) = onward(bottom, East)
        {
            (top, bottom) = (next_top, next_bottom);
            edges.push(floor);
            if let Some((right, _)) = onward(top, South).filter(|&(_, below)| below == bottom) {
                dips.push(Dip { edges: [&edges[..], &[right]].concat(), inside: inside.clone() });
            }
            inside.push(top);
        }
    }
    dips
}
