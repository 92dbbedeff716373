//! A search for loose boards: join the pairs first, then stretch the paths until they fill up.
//!
//! Whatever this finds is a solution. Finding nothing proves nothing.

mod local_search;
mod negotiation;

use itertools::Itertools;

use self::local_search::LocalSearch;
use self::negotiation::{Negotiation, Routing};
use super::limits::{GaveUp, Limits, Progress};
use crate::flow::board::Board;
use crate::flow::board::links::Links;
use crate::flow::board::pipes::Pipes;
use crate::utils::random::Random;

const MOVES_BETWEEN_CHECKS: usize = 10_000;

/// Whether stretching works on a board. Negotiation does not handle bridges. The local search is needed only
/// where every cell must be filled, and handles only plain boards.
pub fn serves(board: &Board) -> bool {
    board.is_plain() || !board.must_fill() && !board.0.has.bridges
}

/// A randomised search with restarts, which can be paused and resumed.
pub struct Stretch<'a> {
    board: &'a Board,
    random: Random,
    /// The try under way is at one of these two stages.
    joining: Option<Negotiation>,
    filling: Option<LocalSearch>,
    work: u64,
    has_joined: bool,
}

impl<'a> Stretch<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            random: Random::new(0),
            joining: None,
            filling: None,
            work: 0,
            has_joined: false,
        }
    }

    /// Goes on from paths with which another method has joined the pairs.
    pub fn adopt(&mut self, links: Links) {
        let routes = Pipes::new(self.board, links).paths().map(|(_, path)| path).collect_vec();
        self.filling = Some(LocalSearch::new(self.board, &routes));
    }

    /// The work done so far, in moves.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether the pairs have ever been joined, which is a sign of a loose board.
    pub fn has_joined(&self) -> bool {
        self.has_joined
    }

    /// Does about `budget` more work. It is exhausted only if some pair has no route at all.
    pub fn resume(&mut self, budget: u64, limits: &Limits) -> Result<Progress, GaveUp> {
        let (board, until) = (self.board, self.work.saturating_add(budget));
        while self.work < until {
            limits.check_time()?;
            if let Some(paths) = &mut self.filling {
                self.has_joined = true;
                self.work += paths.make_moves(MOVES_BETWEEN_CHECKS, &mut self.random) as u64;
                if let Some(full) = self.filling.take_if(|paths| paths.is_full()) {
                    return Ok(Progress::Found(full.links(board)));
                }
                self.filling.take_if(|paths| paths.is_jammed());
                continue;
            }
            let negotiation =
                self.joining.get_or_insert_with(|| Negotiation::new(board, &mut self.random));
            match negotiation.take_turn(board, &mut self.random, &mut self.work) {
                Routing::Unfinished => continue,
                Routing::NoRoute => return Ok(Progress::Exhausted),
                Routing::Stalled => {}
                Routing::Disjoint(routes) if board.must_fill() => {
                    self.filling = Some(LocalSearch::new(board, &routes));
                }
                Routing::Disjoint(routes) => {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utils::Point;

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
        assert_eq!(work_in_turns_of(1), work_in_turns_of(u64::MAX));
    }
}
