//! A route and its exact length.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::Add;

use itertools::Itertools;

use super::grid::moves::Moves;
use crate::utils::Point;

/// An exact length: a number of straight steps and a number of diagonal ones.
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
    /// The route goes from each to the next with its leading moves first. There is at least one.
    waypoints: Vec<Point>,
    moves: Moves,
    length: Length,
}

impl Route {
    pub(super) fn through(waypoints: Vec<Point>, moves: Moves) -> Self {
        let mut length = Length::default();
        for (&from, &to) in waypoints.iter().zip(&waypoints[1..]) {
            let diagonal =
                if moves == Moves::Four { 0 } else { moves.leading_steps(to - from) as u64 };
            length = length + Length { straight: from.manhattan(to) - 2 * diagonal, diagonal };
        }
        Self { cost: length.value(), reached: true, waypoints, moves, length }
    }

    /// The route's length.
    #[must_use]
    pub fn length(&self) -> Length {
        self.length
    }

    /// The last cell. Of several goals, it is the one that was reached.
    #[must_use]
    pub fn end(&self) -> Point {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The start, each cell at which the route changes direction, and the end.
    #[must_use]
    pub fn turning_points(&self) -> Vec<Point> {
        let turns = self.legs().dedup_by(|(_, a), (_, b)| a.signum() == b.signum());
        turns.map(|(from, _)| from).chain([self.end()]).collect()
    }

    /// Every cell from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let cells = |(from, leg): (Point, Point)| {
            (0..leg.x.abs().max(leg.y.abs())).map(move |steps| from + leg.signum() * steps)
        };
        self.legs().flat_map(cells).chain([self.end()])
    }

    /// The start and the offset of each straight or diagonal stretch.
    fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        let legs = self.waypoints.iter().tuple_windows().flat_map(|(&from, &to)| {
            let bend = self.moves.bend(from, to);
            [(from, bend - from), (bend, to - bend)]
        });
        legs.filter(|&(_, leg)| leg != Point::new(0, 0))
    }
}
