//! A found route and its exact length.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::Add;

use itertools::Itertools;

use super::Moves;
use crate::utils::Point;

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

/// A shortest route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    turns: Vec<Point>,
    length: Length,
}

impl Route {
    /// The route through `waypoints`, taking the leading moves first between each and the next.
    pub(super) fn through(waypoints: &[Point], moves: Moves) -> Self {
        let mut turns = Vec::with_capacity(waypoints.len() + waypoints.len().min(1 << 16));
        turns.extend(waypoints.first());
        let mut length = Length::default();
        let mut heading = Point::default();
        for (&from, &to) in waypoints.iter().tuple_windows() {
            let bend = moves.bend(from, to);
            for (leg, end) in [(bend - from, bend), (to - bend, to)] {
                match (leg.x.unsigned_abs(), leg.y.unsigned_abs()) {
                    (0, 0) => continue,
                    (0, steps) | (steps, 0) => length.straight += steps,
                    (steps, _) => length.diagonal += steps,
                }
                if std::mem::replace(&mut heading, leg.signum()) == leg.signum() {
                    turns.pop();
                }
                turns.push(end);
            }
        }
        Self { turns, length }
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
