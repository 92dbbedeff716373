//! A search for loose boards: join the pairs first, then stretch the paths until they fill up.
//!
//! Pairs are joined by negotiation: each takes its cheapest route, and contested cells grow dearer
//! until no two share one. The paths then wriggle at random beside the cells that are still free.
//!
//! Whatever this finds is a solution. Finding nothing proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::limits::Progress;
use super::links::Links;
use super::{Board, Cell, GaveUp, Limits, Pair};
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

/// A search that tries again and again, and can be paused and resumed.
pub struct Stretch<'a> {
    board: &'a Board,
    random: Random,
    /// The try under way is at one of these two stages.
    joining: Option<Negotiation>,
    filling: Option<Paths>,
    work: usize,
}

impl<'a> Stretch<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, random: Random::new(0), joining: None, filling: None, work: 0 }
    }

    /// Goes on from paths with which another method has joined the pairs.
    pub fn adopt(&mut self, links: &Links) {
        let board = self.board;
        let route = |pair: &Pair| board.follow(links, pair.dots[0]).collect_vec();
        self.filling = Some(Paths::new(board, &board.pairs().iter().map(route).collect_vec()));
    }

    /// The work done so far, in wriggles.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Does about `budget` more work. It is exhausted only if some pair has no route at all.
    pub fn resume(&mut self, budget: usize, limits: &Limits) -> Result<Progress, GaveUp> {
        let (board, until) = (self.board, self.work.saturating_add(budget));
        while self.work < until {
            limits.check_time()?;
            if let Some(paths) = &mut self.filling {
                self.work += paths.wriggle_for(WRIGGLES_BETWEEN_CHECKS, &mut self.random);
                if let Some(full) = self.filling.take_if(|paths| paths.is_full()) {
                    return Ok(Progress::Found(full.links(board)));
                }
                self.filling.take_if(|paths| paths.is_jammed());
                continue;
            }
            let talks =
                self.joining.get_or_insert_with(|| Negotiation::new(board, &mut self.random));
            match talks.take_turn(board, &mut self.random, &mut self.work) {
                Talks::GoOn => continue,
                Talks::Hopeless => return Ok(Progress::Exhausted),
                Talks::Stalled => {}
                Talks::Agreed(routes) if board.must_fill() => {
                    self.filling = Some(Paths::new(board, &routes));
                }
                Talks::Agreed(routes) => {
                    let mut links = board.no_links();
                    for route in &routes {
                        board.link_along(&mut links, route);
                    }
                    self.joining = None;
                    return Ok(Progress::Found(links));
                }
            }
            self.joining = None;
        }
        Ok(Progress::Paused)
    }
}

/// Routes that may still share cells, and what each cell costs.
struct Negotiation {
    prices: Grid<usize>,
    users: Grid<usize>,
    routes: Vec<Vec<Point>>,
    turns: usize,
}

/// How a negotiation stands.
enum Talks {
    GoOn,
    /// A route for each pair, no two of which share a cell.
    Agreed(Vec<Vec<Point>>),
    /// It should start afresh.
    Stalled,
    /// Some pair has no route, even across the others'.
    Hopeless,
}

impl Negotiation {
    fn new(board: &Board, random: &mut Random) -> Self {
        Self {
            prices: Grid::from_fn(board.width(), board.height(), |_| 4 + random.below(4)),
            users: board.grid(0),
            routes: vec![Vec::new(); board.pairs().len()],
            turns: 0,
        }
    }

    /// Routes one pair anew, and adds to `work`. A round has as many turns as there are pairs.
    fn take_turn(&mut self, board: &Board, random: &mut Random, work: &mut usize) -> Talks {
        let Self { prices, users, routes, turns } = self;
        let round = *turns / routes.len();
        let pair = if round == 0 { *turns } else { random.below(routes.len()) };
        routes[pair].iter().for_each(|&cell| users[cell] -= 1);
        let price = |cell: Point| prices[cell] * (1 + users[cell] * (1 + round / 4));
        let Some(route) = cheapest_route(board, pair, price, work) else { return Talks::Hopeless };
        for &cell in &route {
            users[cell] += 1;
        }
        routes[pair] = route;
        *turns += 1;
        if !turns.is_multiple_of(routes.len()) {
            return Talks::GoOn;
        }
        let contested = board.points().filter(|&cell| users[cell] > 1).collect_vec();
        if contested.is_empty() {
            return Talks::Agreed(std::mem::take(routes));
        }
        for cell in contested {
            prices[cell] += 2 + (prices[cell] / 8).min(STEEPEST_RISE);
        }
        if round + 1 < ROUNDS { Talks::GoOn } else { Talks::Stalled }
    }
}

fn cheapest_route(
    board: &Board,
    pair: usize,
    price: impl Fn(Point) -> usize,
    work: &mut usize,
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
    /// The fewest cells that have been free, and the wriggles since then.
    fewest: usize,
    stale: usize,
    patience: usize,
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
            fewest: usize::MAX,
            stale: 0,
            patience: PATIENCE * board.width() * board.height(),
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
        paths.fewest = paths.free.len();
        paths
    }

    fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    fn is_jammed(&self) -> bool {
        self.stale >= self.patience
    }

    /// Wriggles so many times, or until the board is full, and returns how many times that was.
    fn wriggle_for(&mut self, times: usize, random: &mut Random) -> usize {
        for done in 0..times {
            if self.is_full() {
                return done;
            }
            self.wriggle(random, self.free.len() < self.fewest + SLACK);
            self.stale = if self.free.len() < self.fewest { 0 } else { self.stale + 1 };
            self.fewest = self.fewest.min(self.free.len());
        }
        times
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_loses_no_work() {
        let board = Board::builder(20, 20)
            .pair('A', Point::new(2, 2), Point::new(17, 16))
            .pair('B', Point::new(17, 3), Point::new(3, 16))
            .build()
            .unwrap();
        let work_in_turns_of = |budget| {
            let mut stretch = Stretch::new(&board);
            let is_found =
                |_| matches!(stretch.resume(budget, &Limits::default()), Ok(Progress::Found(_)));
            assert!((0..10_000).any(is_found));
            stretch.work()
        };
        assert_eq!(work_in_turns_of(1), work_in_turns_of(usize::MAX));
    }
}
