//! Filling the board by small random changes to the paths near the free cells.

use itertools::Itertools;

use crate::flow::board::Board;
use crate::flow::board::links::Links;
use crate::utils::random::Random;
use crate::utils::{Neighbors, Point};

/// Moves for each cell without progress, before the routes are given up.
const PATIENCE: usize = 400;
/// How many cells the paths may free again when they are stuck.
const SLACK: usize = 8;
const NONE: usize = usize::MAX;
/// Cells of border on each side, so that no move needs a bounds test.
const BORDER: usize = 4;

/// Disjoint paths as linked lists, and the cells that they leave free.
pub struct LocalSearch {
    stride: usize,
    next: Vec<usize>,
    previous: Vec<usize>,
    free: Vec<usize>,
    /// Each free cell's place in `free`.
    place: Vec<usize>,
    /// The fewest cells that have been free, and the moves since then.
    fewest: usize,
    stale: usize,
    patience: usize,
}

impl LocalSearch {
    pub fn new(board: &Board, routes: &[Vec<Point>]) -> Self {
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

    pub fn is_full(&self) -> bool {
        self.free.is_empty()
    }

    pub fn is_jammed(&self) -> bool {
        self.stale >= self.patience
    }

    /// Makes up to `times` moves, and returns how many it made. It stops once the board is full.
    pub fn make_moves(&mut self, times: usize, random: &mut Random) -> usize {
        for done in 0..times {
            if self.is_full() {
                return done;
            }
            self.make_move(random, self.free.len() < self.fewest + SLACK);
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
    fn make_move(&mut self, random: &mut Random, may_shrink: bool) {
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

    pub fn links(&self, board: &Board) -> Links {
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
