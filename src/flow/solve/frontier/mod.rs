//! Dynamic programming over a frontier that moves through the board one step at a time.
//!
//! The filled part of a board affects the rest only through how the paths' loose ends cross the
//! frontier. Partial solutions that agree on that are merged, so solutions can be counted without
//! listing them. The cost grows exponentially with the board's shorter side only.
//!
//! [`mates`] serves any graph. [`rows`] is the fast path for flat boards of squares that must be
//! filled, where ends nest like brackets and crossings can be detected early.

mod layer;
mod mates;
mod plugs;
mod portfolio;
mod rows;
mod step;
mod tally;

use self::mates::EdgePlan;
pub use self::portfolio::Pass;
use self::portfolio::Portfolio;
use self::rows::RowPlan;
pub use self::tally::{Big, Capped, Tally, Witness};
use crate::flow::board::Board;
use crate::flow::board::graph::Graph;

/// Sets frontiers up on a board, with the smallest states that will do.
pub fn pass<'a, T: Tally + 'a>(graph: &'a Graph, tally: T) -> Box<dyn Pass<T::Total> + 'a> {
    if graph.board.is_classic() {
        return match rows::widest(&graph.board) {
            0..16 => Box::new(Portfolio::new(RowPlan::<2>::candidates(graph), tally)),
            16..32 => Box::new(Portfolio::new(RowPlan::<4>::candidates(graph), tally)),
            _ => Box::new(Portfolio::new(
                RowPlan::<{ Board::MAX_SIDE / 8 + 1 }>::candidates(graph),
                tally,
            )),
        };
    }
    let orders = mates::orders(graph);
    let slots = orders.iter().map(|order| order.slots).max().unwrap_or(0);
    if slots <= 32 && graph.board.pairs().len() <= 200 {
        Box::new(Portfolio::new(EdgePlan::<u8, 32>::all(graph, orders), tally))
    } else {
        Box::new(Portfolio::new(EdgePlan::<u16, { mates::MAX_SLOTS }>::all(graph, orders), tally))
    }
}
