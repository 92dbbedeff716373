//! Joining the pairs: each takes its cheapest route, and contested cells get more expensive until no
//! two routes share one. This is negotiated congestion, as used for routing circuits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::flow::board::{Board, Cell};
use crate::utils::random::Random;
use crate::utils::{Grid, Point};

/// A route search's work for each cell that it takes from its queue, in moves of the local search.
const ROUTING_WORK: u64 = 4;
/// Rounds of negotiation before it starts again.
const ROUNDS: usize = 300;
/// A contested price rises by an eighth a round, so that a stubborn conflict soon outweighs any
/// detour. This caps the rise, or 300 rounds of it would overflow.
const STEEPEST_RISE: usize = 1024;

/// Routes that may still share cells, and what each cell costs.
pub struct Negotiation {
    prices: Grid<usize>,
    users: Grid<usize>,
    routes: Vec<Vec<Point>>,
    turns: usize,
}

/// The state of a negotiation after a turn.
pub enum Routing {
    Unfinished,
    /// A route for each pair, no two of which share a cell.
    Disjoint(Vec<Vec<Point>>),
    /// It should start again.
    Stalled,
    /// Some pair has no route, even across the others'.
    NoRoute,
}

impl Negotiation {
    pub fn new(board: &Board, random: &mut Random) -> Self {
        Self {
            prices: Grid::from_fn(board.width(), board.height(), |_| 4 + random.below(4)),
            users: board.grid(0),
            routes: vec![Vec::new(); board.pairs().len()],
            turns: 0,
        }
    }

    /// Routes one pair anew, and adds to `work`. A round has as many turns as there are pairs.
    pub fn take_turn(&mut self, board: &Board, random: &mut Random, work: &mut u64) -> Routing {
        let Self { prices, users, routes, turns } = self;
        let round = *turns / routes.len();
        let pair = if round == 0 { *turns } else { random.below(routes.len()) };
        routes[pair].iter().for_each(|&cell| users[cell] -= 1);
        let price = |cell: Point| prices[cell] * (1 + users[cell] * (1 + round / 4));
        let Some(route) = cheapest_route(board, pair, price, work) else { return Routing::NoRoute };
        for &cell in &route {
            users[cell] += 1;
        }
        routes[pair] = route;
        *turns += 1;
        if !turns.is_multiple_of(routes.len()) {
            return Routing::Unfinished;
        }
        let contested = board.points().filter(|&cell| users[cell] > 1).collect_vec();
        if contested.is_empty() {
            return Routing::Disjoint(std::mem::take(routes));
        }
        for cell in contested {
            prices[cell] += 2 + (prices[cell] / 8).min(STEEPEST_RISE);
        }
        if round + 1 < ROUNDS { Routing::Unfinished } else { Routing::Stalled }
    }
}

fn cheapest_route(
    board: &Board,
    pair: usize,
    price: impl Fn(Point) -> usize,
    work: &mut u64,
) -> Option<Vec<Point>> {
    let [start, end] = board.pairs()[pair].dots;
    let mut came_from = board.grid(None);
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, cell))) = open.pop() {
        *work += ROUTING_WORK;
        for next in board.open_sides(cell).into_iter().map(|side| board.through(cell, side)) {
            if next == end {
                let back = std::iter::successors(Some(cell), |&cell| came_from[cell]);
                return Some(std::iter::once(end).chain(back).collect());
            }
            // A cell costs the same from every side, so the first way to it is the cheapest.
            if board.cell(next) == Cell::Empty && came_from[next].is_none() {
                came_from[next] = Some(cell);
                open.push(Reverse((cost + price(next), next)));
            }
        }
    }
    None
}
