//! A search for loose boards: join the pairs first, then stretch the paths until they fill up.
//!
//! Pairs are joined by negotiation: each takes its cheapest route, and contested cells grow dearer
//! until no two share one. The paths then wriggle at random beside the cells that are still free.
//!
//! Whatever this finds is a solution. Finding nothing proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::links::Links;
use super::{Board, Cell, GaveUp, Limits};
use crate::utils::{Grid, Neighbors, Point, Random};

/// A route search's work for each cell that it takes from its queue, in wriggles.
const ROUTING_WORK: usize = 4;
/// Rounds of negotiation before it starts afresh.
const ROUNDS: usize = 300;
/// A contested price rises by an eighth a round, so that a stubborn conflict soon outweighs any
/// detour. This caps the rise, or 300 rounds of it would overflow.
const STEEPEST_RISE: usize = 1024;
/// Wriggles for each cell without progress, before the routes are given up.
const PATIENCE: usize = 400;
/// How many cells the paths may give back, to get out of a jam.
const SLACK: usize = 8;
const WRIGGLES_BETWEEN_CHECKS: usize = 10_000;

/// Negotiation knows no bridges. Wriggling, which only a board that must be filled needs, goes by
/// geometry alone.
pub fn serves(board: &Board) -> bool {
    board.is_plain() || !board.must_fill() && !board.0.has.bridges
}

/// Tries again and again, until it has spent `budget` wriggles. The first try starts from `joined`,
/// if another method has joined the pairs already.
pub fn search(
    board: &Board,
    mut joined: Option<Links>,
    random: &mut Random,
    budget: &mut usize,
    limits: &Limits,
) -> Result<Option<Links>, GaveUp> {
    while *budget > 0 {
        let routes = match joined.take() {
            Some(links) => Some(
                board
                    .pairs()
                    .iter()
                    .map(|pair| board.follow(&links, pair.dots[0]).collect())
                    .collect(),
            ),
            None => negotiate(board, random, budget, limits)?,
        };
        let Some(routes) = routes else { continue };
        if !board.must_fill() {
            let mut links = board.no_links();
            for route in &routes {
                board.link_along(&mut links, route);
            }
            return Ok(Some(links));
        }
        let mut paths = Paths::new(board, &routes);
        let (mut fewest, mut stale) = (paths.free.len(), 0);
        let patience = PATIENCE * board.width() * board.height();
        while !paths.free.is_empty() && stale < patience && *budget > 0 {
            if budget.is_multiple_of(WRIGGLES_BETWEEN_CHECKS) {
                limits.check_time()?;
            }
            let may_shrink = paths.free.len() < fewest + SLACK;
            paths.wriggle(random, may_shrink);
            stale = if paths.free.len() < fewest { 0 } else { stale + 1 };
            fewest = fewest.min(paths.free.len());
            *budget -= 1;
        }
        if paths.free.is_empty() {
            return Ok(Some(paths.links(board)));
        }
    }
    Ok(None)
}

/// A route for each pair, no two of which share a cell.
fn negotiate(
    board: &Board,
    random: &mut Random,
    budget: &mut usize,
    limits: &Limits,
) -> Result<Option<Vec<Vec<Point>>>, GaveUp> {
    let mut prices = Grid::from_fn(board.width(), board.height(), |_| 4 + random.below(4));
    let mut users = board.grid(0);
    let mut routes = vec![Vec::new(); board.pairs().len()];
    for round in 0..ROUNDS {
        for turn in 0..routes.len() {
            limits.check_time()?;
            let pair = if round == 0 { turn } else { random.below(routes.len()) };
            routes[pair].iter().for_each(|&cell| users[cell] -= 1);
            let price = |cell: Point| prices[cell] * (1 + users[cell] * (1 + round / 4));
            let route = cheapest_route(board, pair, price, budget);
            let Some(route) = route.filter(|_| *budget > 0) else {
                *budget = 0;
                return Ok(None);
            };
            for &cell in &route {
                users[cell] += 1;
            }
            routes[pair] = route;
        }
        let contested = board.points().filter(|&cell| users[cell] > 1).collect_vec();
        if contested.is_empty() {
            return Ok(Some(routes));
        }
        for cell in contested {
            prices[cell] += 2 + (prices[cell] / 8).min(STEEPEST_RISE);
        }
    }
    Ok(None)
}

fn cheapest_route(
    board: &Board,
    pair: usize,
    price: impl Fn(Point) -> usize,
    budget: &mut usize,
) -> Option<Vec<Point>> {
    let [start, end] = board.pairs()[pair].dots;
    let mut came_from = board.grid(None);
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, cell))) = open.pop() {
        *budget = budget.saturating_sub(ROUTING_WORK);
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

const NONE: usize = usize::MAX;
/// Cells of border on each side, so that no wriggle needs a bounds test.
const BORDER: usize = 4;

/// Disjoint paths as linked lists, and the cells that they leave free.
struct Paths {
    stride: usize,
    next: Vec<usize>,
    previous: Vec<usize>,
    free: Vec<usize>,
    /// Each free cell's place in `free`.
    place: Vec<usize>,
}

impl Paths {
    fn new(board: &Board, routes: &[Vec<Point>]) -> Self {
        let stride = board.width() + 2 * BORDER;
        let unset = vec![NONE; stride * (board.height() + 2 * BORDER)];
        let mut paths = Self {
            stride,
            next: unset.clone(),
            previous: unset.clone(),
            free: Vec::new(),
            place: unset,
        };
        let index =
            |point: &Point| (point.y as usize + BORDER) * stride + point.x as usize + BORDER;
        board.points().for_each(|point| paths.release(index(&point)));
        for route in routes {
            let cells = route.iter().map(index).collect_vec();
            paths.take(cells[0]);
            paths.take(cells[cells.len() - 1]);
            paths.lay(&cells);
        }
        paths
    }

    fn is_free(&self, cell: usize) -> bool {
        self.place[cell] != NONE
    }

    fn take(&mut self, cell: usize) {
        let place = std::mem::replace(&mut self.place[cell], NONE);
        self.free.swap_remove(place);
        if let Some(&moved) = self.free.get(place) {
            self.place[moved] = place;
        }
    }

    fn release(&mut self, cell: usize) {
        (self.next[cell], self.previous[cell], self.place[cell]) = (NONE, NONE, self.free.len());
        self.free.push(cell);
    }

    /// Leads a path from the first of `cells` to the last, through the free ones between.
    fn lay(&mut self, cells: &[usize]) {
        for (&from, &to) in cells.iter().tuple_windows() {
            (self.next[from], self.previous[to]) = (to, from);
        }
        cells[1..cells.len() - 1].iter().for_each(|&cell| self.take(cell));
    }

    /// Near a free cell, pushes a link out over two free cells, flips a bend over one, or pulls a
    /// U-turn in.
    fn wriggle(&mut self, random: &mut Random, may_shrink: bool) {
        let near = self.free[random.below(self.free.len())];
        let (spot, side) = (random.below(25), random.below(2));
        let a = near + spot % 5 + spot / 5 * self.stride - 2 - 2 * self.stride;
        let b = self.next[a];
        if b == NONE {
            return;
        }
        let across = if a.abs_diff(b) == 1 { self.stride } else { 1 };
        let beside = |cell: usize| if side == 0 { cell + across } else { cell - across };
        let (by_a, by_b) = (beside(a), beside(b));
        match (self.is_free(by_a), self.is_free(by_b)) {
            (true, true) => self.lay(&[a, by_a, by_b, b]),
            (true, false) if self.next[b] == by_b => {
                self.release(b);
                self.lay(&[a, by_a, by_b]);
            }
            (false, true) if self.previous[a] == by_a => {
                self.release(a);
                self.lay(&[by_a, by_b, b]);
            }
            _ if may_shrink
                && self.previous[a] == by_a
                && self.next[b] == by_b
                && random.below(3) == 0 =>
            {
                self.release(a);
                self.release(b);
                self.lay(&[by_a, by_b]);
            }
            _ => {}
        }
    }

    fn links(&self, board: &Board) -> Links {
        let point = |cell: usize| {
            Point::new((cell % self.stride - BORDER) as i64, (cell / self.stride - BORDER) as i64)
        };
        let mut links = board.grid(Neighbors::NONE);
        for (from, &to) in self.next.iter().enumerate().filter(|&(_, &to)| to != NONE) {
            board.link_along(&mut links, &[point(from), point(to)]);
        }
        links
    }
}
