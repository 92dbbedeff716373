//! The Color Connect Algorithm, and the greedy strategies that players build on it.

use std::str::FromStr;

use itertools::Itertools;

use crate::flow::board::links::Links;
use crate::flow::board::pipes::Pipes;
use crate::flow::board::{Board, UnknownColor};
use crate::utils::{Direction, ParseError, Point, Search};

/// A breadth-first wave from a pair's first dot, as far as its second.
#[derive(Clone, Debug)]
pub struct Wave {
    /// The cells that the wave numbered, with their numbers. A bridge may appear for each lane.
    pub distances: Vec<(Point, u32)>,
    /// The shortest route from the first dot to the second, if the wave got there.
    pub route: Option<Vec<Point>>,
}

/// An order in which to lay the colours' shortest routes. Ties follow in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The shortest route first: `easy-first`.
    EasyFirst,
    /// By the sum of the two dots' distances from the rim: `outside-in`.
    OutsideIn,
    /// These marks first, then the rest: `order:RGB`.
    Order(Vec<char>),
}

impl FromStr for Strategy {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str =
            "expected easy-first, outside-in, or order: and marks, as in order:RGB";
        match (name.strip_prefix("order:"), name.to_ascii_lowercase().as_str()) {
            (Some(marks), _) if !marks.is_empty() => Ok(Self::Order(marks.chars().collect())),
            (_, "easy-first") => Ok(Self::EasyFirst),
            (_, "outside-in") => Ok(Self::OutsideIn),
            _ => Err(ParseError::new(1, name, 0, EXPECTED)),
        }
    }
}

/// Where a greedy strategy stopped. The board may well have a solution.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stuck {
    /// Dots and earlier routes leave this colour no way through.
    #[error("colour {0} has no route")]
    NoRoute(char),
    /// Every pair is joined, but these cells are on no route.
    #[error("every pair is joined, but {}", list_empty(.0))]
    EmptyCells(Vec<Point>),
}

debug_as_display!(Stuck);

fn list_empty(cells: &[Point]) -> String {
    const SHOWN: usize = 12;
    let more = if cells.len() > SHOWN { " …" } else { "" };
    let noun = if cells.len() == 1 { "cell stays" } else { "cells stay" };
    format!("{} {noun} empty: {}{more}", cells.len(), cells.iter().take(SHOWN).join(" "))
}

impl Board {
    /// The Color Connect Algorithm: each pair's wave by itself, with the other dots as walls.
    pub fn waves(&self) -> impl Iterator<Item = Wave> {
        let unused = self.no_links();
        (0..self.pairs().len()).map(move |pair| self.wave(pair, &unused))
    }

    pub(crate) fn wave(&self, pair: usize, laid: &Links) -> Wave {
        let [start, end] = self.pairs()[pair].dots;
        // A state is a cell and the name of a lane in it.
        let onward = |&(point, lane): &(Point, Direction)| {
            let sides = self.open_sides(point).common(self.lane(point, lane)).into_iter();
            sides.filter_map(move |side| {
                let next = self.through(point, side);
                let is_free =
                    self.degree(next) > 1 && laid[next].common(self.lane(next, side)).is_empty();
                (is_free || next == end).then(|| (next, self.lane_name(next, side)))
            })
        };
        let mut wave = Search::within(laid).breadth_first([(start, Direction::East)], onward);
        let reached = wave.by_ref().map(|((point, _), steps)| (point, steps));
        let distances = reached.take_while_inclusive(|&(point, _)| point != end).collect();
        let route = wave.path_to(&(end, Direction::East));
        Wave {
            distances,
            route: route.map(|route| route.into_iter().map(|(point, _)| point).collect()),
        }
    }

    /// Lays the shortest routes one after another, with the earlier ones as walls. It returns the
    /// routes that it laid and, unless they are a solution, where it stopped.
    ///
    /// # Errors
    /// An order names a colour that the board does not have.
    pub fn lay_greedily(
        &self,
        strategy: &Strategy,
    ) -> Result<(Pipes, Option<Stuck>), UnknownColor> {
        if let Strategy::Order(marks) = strategy {
            marks.iter().try_for_each(|&mark| self.pair_index(mark).map(drop))?;
        }
        let mut links = self.no_links();
        let (right, bottom) = (self.width() as i64 - 1, self.height() as i64 - 1);
        let from_rim = |&Point { x, y }: &Point| x.min(y).min(right - x).min(bottom - y) as usize;
        let turn = |&pair: &usize| match strategy {
            Strategy::EasyFirst => {
                self.wave(pair, &links).route.map_or(usize::MAX, |route| route.len())
            }
            Strategy::OutsideIn => self.pairs()[pair].dots.iter().map(from_rim).sum(),
            Strategy::Order(marks) => {
                marks.iter().position(|&mark| mark == self.mark(pair)).unwrap_or(usize::MAX)
            }
        };
        for pair in (0..self.pairs().len()).sorted_by_cached_key(turn) {
            let Some(route) = self.wave(pair, &links).route else {
                return Ok((Pipes::new(self, links), Some(Stuck::NoRoute(self.mark(pair)))));
            };
            self.link_along(&mut links, &route);
        }
        let empty = self
            .points()
            .filter(|&point| self.must_fill() && links[point].len() < self.degree(point))
            .collect_vec();
        Ok((Pipes::new(self, links), (!empty.is_empty()).then_some(Stuck::EmptyCells(empty))))
    }
}
