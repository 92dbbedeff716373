//! A found route and its exact length.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::hint::select_unpredictable;
use std::ops::Add;

use itertools::Itertools;

use super::Moves;
use crate::utils::Point;

/// How many waypoints are turned into legs at a time.
const BATCH: usize = 16;

/// An exact length: so many straight steps and so many diagonal ones.
///
/// It prints as a decimal number, so `{:.3}` works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Length {
    /// Steps of length 1.
    pub straight: u64,
    /// Steps of length √2.
    pub diagonal: u64,
}

impl Length {
    /// The length as a number.
    #[must_use]
    pub fn value(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * SQRT_2
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { straight: self.straight + other.straight, diagonal: self.diagonal + other.diagonal }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// A shortest route over a map, or a cheapest one over a terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The sum over its steps of the step's length times the cost of the cell that it enters. Where
    /// every cell costs 1, this is the length.
    pub cost: f64,
    /// Whether it ends on a goal. It is false only if the closest reachable cell was asked for.
    pub reached: bool,
    turns: Vec<Point>,
    length: Length,
}

impl Route {
    /// The route through `waypoints`, taking the leading moves first between each and the next.
    pub(super) fn through(waypoints: &[Point], moves: Moves) -> Self {
        let start = waypoints[0];
        let mut turns = Vec::with_capacity(waypoints.len() + waypoints.len().min(BATCH * 1024));
        let (mut length, mut heading, mut from) = (Length::default(), 0, start);
        // Which legs are empty, and which turn, is a toss-up. So each leg's start is written down
        // without a branch, and is then kept only if the route turns there.
        let mut batch = [start; 2 * BATCH];
        for ends in waypoints[1..].chunks(BATCH) {
            let mut kept = 0;
            for &to in ends {
                let bend = moves.bend(from, to);
                for (start, leg) in [(from, bend - from), (bend, to - bend)] {
                    // A number for each direction, and 0 for none.
                    let way = 3 * leg.y.signum() + leg.x.signum();
                    batch[kept % (2 * BATCH)] = start;
                    kept += usize::from(way != 0) & usize::from(way != heading);
                    heading = select_unpredictable(way == 0, heading, way);
                }
                let diagonal = if moves == Moves::Four { 0 } else { bend.y.abs_diff(from.y) };
                length = length + Length { straight: from.manhattan(to) - 2 * diagonal, diagonal };
                from = to;
            }
            turns.extend_from_slice(&batch[..kept]);
        }
        turns.push(from);
        Self { cost: length.value(), reached: true, turns, length }
    }

    /// The route's length.
    #[must_use]
    pub fn length(&self) -> Length {
        self.length
    }

    /// The start, each cell at which the route changes direction, and the goal.
    #[must_use]
    pub fn turning_points(&self) -> &[Point] {
        &self.turns
    }

    /// Every cell from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let legs = self.turns.iter().tuple_windows().flat_map(|(&from, &to)| {
            let offset = to - from;
            (1..=offset.x.abs().max(offset.y.abs())).map(move |n| from + offset.signum() * n)
        });
        self.turns.first().copied().into_iter().chain(legs)
    }
}
