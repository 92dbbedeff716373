//! What `route` prints: a line for each query, and a summary.

use std::fmt::Write;
use std::{io, mem};

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::route::{Map, Query, Route, RouteError};
use twisty_grids::utils::Point;

use crate::shell::batch;
use crate::shell::console::{self, BAD, BOLD, paint, plural};

/// Scenario files round their lengths to two decimals, or to six digits.
const ABSOLUTE_TOLERANCE: f64 = 0.006;
const RELATIVE_TOLERANCE: f64 = 6e-6;
/// A path may have tens of millions of cells, so it is printed in pieces.
const PIECE_BYTES: usize = 32 << 10;

/// Whether answers are checked, and how they are printed.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub struct Style {
    /// Whether a scenario's lengths are for these rules.
    pub is_checked: bool,
    pub shows_reached: bool,
    pub lists_cells: bool,
    pub is_json: bool,
    /// Stripping colours would take longer than finding the routes, so none are added in vain.
    pub has_color: bool,
}

/// What `--smooth` adds to an answer. Both fields are `None` if there is no route.
#[derive(Serialize)]
pub struct Smoothed {
    waypoints: Option<Vec<[i64; 2]>>,
    smoothed_length: Option<f64>,
}

impl Smoothed {
    pub fn new(route: Option<&Route>, map: &Map) -> Self {
        let waypoints = route.map(|route| route.smoothed(map));
        Self {
            smoothed_length: waypoints.as_deref().map(length_through),
            waypoints: waypoints.map(|points| points.iter().map(console::json_point).collect()),
        }
    }

    fn describe(&self) -> Option<String> {
        let points = self.waypoints.as_ref()?.iter().map(|[x, y]| format!("{x},{y}")).join(" ");
        Some(format!("\n  smoothed to {:.3}: {points}", self.smoothed_length?))
    }
}

/// The length of the straight lines from each waypoint to the next.
pub fn length_through(waypoints: &[Point]) -> f64 {
    let legs = waypoints.iter().tuple_windows().map(|(&from, &to)| to - from);
    legs.fold(0.0, |length, Point { x, y }| length + (x as f64).hypot(y as f64))
}

#[derive(Serialize)]
pub struct Answer {
    from: [i64; 2],
    to: [i64; 2],
    length: Option<f64>,
    cost: Option<f64>,
    expected: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    smoothed: Option<Smoothed>,
    #[serde(skip)]
    path: Option<Route>,
    #[serde(skip)]
    is_failure: bool,
    #[serde(skip)]
    lacked_memory: bool,
}

impl Answer {
    pub fn new(
        query: &Query,
        found: Result<Route, RouteError>,
        smoothed: Option<Smoothed>,
        style: Style,
    ) -> Self {
        let expected = query.expected.filter(|_| style.is_checked);
        let (error, found) = (found.as_ref().err().copied(), found.ok());
        let length = found.as_ref().map(|found| found.length().value());
        let differs = |&(length, expected): &(f64, f64)| {
            !query.is_open_ended()
                && (length - expected).abs() > ABSOLUTE_TOLERANCE.max(RELATIVE_TOLERANCE * expected)
        };
        let mismatch =
            length.zip(expected).filter(differs).map(|(_, it)| format!("the scenario says {it}"));
        let is_allowed = query.is_open_ended()
            && matches!(
                error,
                Some(RouteError::NoRoute | RouteError::Wall(_) | RouteError::TooNarrow(_))
            );
        let end = found.as_ref().map_or(query.to, Route::end);
        Self {
            from: console::json_point(&query.from),
            to: console::json_point(&end),
            length,
            cost: found.as_ref().map(|found| found.cost),
            expected,
            reached: style.shows_reached.then(|| found.as_ref().is_some_and(|found| found.reached)),
            is_failure: mismatch.is_some() || error.is_some() && !is_allowed,
            lacked_memory: matches!(error, Some(RouteError::OutOfMemory(_))),
            message: error.map(|error| error.to_string()).or(mismatch),
            smoothed,
            path: found.filter(|_| style.lists_cells),
        }
    }

    /// `line` is only a buffer, which is kept from answer to answer.
    pub fn print(&self, style: Style, line: &mut String) -> io::Result<()> {
        line.clear();
        if style.is_json {
            *line += &console::json(self);
        } else {
            self.describe(style, line);
        }
        if let Some(route) = &self.path {
            let [mut lead, gap, tail] =
                if style.is_json { [",\"path\":[[", "],[", "]]}"] } else { ["\n  ", " ", ""] };
            line.truncate(line.len() - usize::from(style.is_json));
            for cell in route.cells() {
                _ = write!(line, "{}{cell}", mem::replace(&mut lead, gap));
                if line.len() > PIECE_BYTES {
                    batch::write(line)?;
                    line.clear();
                }
            }
            *line += tail;
        }
        line.push('\n');
        batch::write(line)
    }

    fn describe(&self, style: Style, line: &mut String) {
        let ([from_x, from_y], [to_x, to_y]) = (self.from, self.to);
        _ = write!(line, "{from_x},{from_y} -> {to_x},{to_y}: ");
        if let Some((length, cost)) = self.length.zip(self.cost) {
            let [length, cost] = [length, cost].map(thousandths);
            _ = write!(line, "{}.{:03}", length / 1000, length % 1000);
            if cost != length {
                _ = write!(line, " long, costs {}.{:03}", cost / 1000, cost % 1000);
            }
            *line += if self.message.is_some() { ", but " } else { "" };
        }
        match &self.message {
            Some(message) if !self.is_failure => {
                _ = write!(line, "{message}, as the scenario allows");
            }
            Some(message) if style.has_color => *line += &paint(BAD, message),
            Some(message) => *line += message,
            None => {}
        }
        if self.reached == Some(false) && self.length.is_some() {
            *line += ", as near as it gets";
        }
        line.extend(self.smoothed.as_ref().and_then(Smoothed::describe));
    }
}

/// The digits that `{:.3}` prints for a length or a cost, in a fraction of its time.
fn thousandths(value: f64) -> u64 {
    // Such a value is 0 or at least 1, so it is a multiple of 2^-52. A tie goes to the even digit.
    let scaled = (value * (1_u64 << 52) as f64) as u128 * 1000;
    ((scaled + (1 << 51) - 1 + (scaled >> 52 & 1)) >> 52) as u64
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub variant: String,
    /// What the default picked.
    pub technique: String,
    pub queries: usize,
    /// Routes whose length is not the scenario's.
    pub mismatches: usize,
    /// Queries with no route, where the scenario does not allow that.
    pub unanswered: usize,
    /// The unanswered queries that ran out of memory, and so may have a route.
    #[serde(skip)]
    pub lacked_memory: usize,
    pub prepare_ns: u64,
    pub search_ns: u64,
}

impl Summary {
    pub fn count(&mut self, answer: &Answer, nanoseconds: u64) {
        self.search_ns += nanoseconds;
        self.lacked_memory += usize::from(answer.lacked_memory);
        *if answer.length.is_some() { &mut self.mismatches } else { &mut self.unanswered } +=
            usize::from(answer.is_failure);
    }

    pub fn describe(&self, was_checked: bool) -> String {
        let no_route = self.unanswered - self.lacked_memory;
        let counts = [
            Some(plural(self.queries, "query")),
            was_checked.then(|| format!("{} unlike the scenario", self.mismatches)),
            (no_route > 0).then(|| format!("{no_route} with no route")),
            (self.lacked_memory > 0).then(|| format!("{} short of memory", self.lacked_memory)),
        ];
        let [prepare, search] = [self.prepare_ns, self.search_ns].map(console::duration);
        let counts = paint(BOLD, counts.into_iter().flatten().join(", "));
        format!("{counts}. {} took {prepare} to prepare and {search} to search.", self.technique)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousandths_are_rounded_as_the_formatter_does() {
        let diagonals = (0..100_000).map(|steps| f64::from(steps).powi(2) * 2_f64.sqrt());
        let near_ties = (2000..9000).map(|halves| f64::from(halves) / 2000.0);
        for value in diagonals.chain(near_ties) {
            assert_eq!(format!("{value:.3}").replace('.', "").parse(), Ok(thousandths(value)));
        }
    }

    #[test]
    fn a_search_without_memory_is_not_summed_up_as_no_route() {
        let query = Query::new(Point::new(0, 0), Point::new(1, 1));
        let style = Style::default();
        let mut summary = Summary::default();
        for error in [RouteError::OutOfMemory(640), RouteError::NoRoute, RouteError::NoRoute] {
            summary.count(&Answer::new(&query, Err(error), None, style), 0);
        }
        assert!(summary.describe(false).contains("2 with no route, 1 short of memory"));
        assert_eq!(summary.unanswered, 3);
    }
}
