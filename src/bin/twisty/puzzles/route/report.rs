//! What `route` prints: a line for each query, and a summary.

use std::fmt::Write;
use std::io;

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::route::{Map, Query, Route, RouteError};
use twisty_grids::utils::Point;

use crate::shell::console::{self, BAD, BOLD, paint, plural};

/// Scenario files round their lengths to two decimals, or to six digits.
const ABSOLUTE_TOLERANCE: f64 = 0.006;
const RELATIVE_TOLERANCE: f64 = 6e-6;
/// A path may have tens of millions of cells, so it is printed in pieces.
const CELLS_PER_WRITE: usize = 4096;

/// Whether answers are checked, and which optional fields are printed.
#[derive(Clone, Copy)]
pub struct Style {
    /// Whether a scenario's lengths are for these rules.
    pub is_checked: bool,
    pub shows_reached: bool,
    pub lists_cells: bool,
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

    pub fn print(&self, json: bool) -> io::Result<()> {
        let line = if json { console::json(self) } else { self.describe() };
        let Some(route) = &self.path else { return console::print(line) };
        let (head, gap, tail) = if json {
            (format!("{},\"path\":[", &line[..line.len() - 1]), ",", "]}")
        } else {
            (format!("{line}\n  "), " ", "")
        };
        let cell = |Point { x, y }| if json { format!("[{x},{y}]") } else { format!("{x},{y}") };
        let mut lead = head.as_str();
        for piece in &route.cells().chunks(CELLS_PER_WRITE) {
            console::write(&format!("{lead}{}", piece.map(cell).join(gap)))?;
            lead = gap;
        }
        console::print(tail)
    }

    fn describe(&self) -> String {
        let ([from_x, from_y], [to_x, to_y]) = (self.from, self.to);
        let mut line = format!("{from_x},{from_y} -> {to_x},{to_y}: ");
        if let Some((length, cost)) = self.length.zip(self.cost) {
            let (length, cost) = (format!("{length:.3}"), format!("{cost:.3}"));
            line += &length;
            if cost != length {
                _ = write!(line, " long, costs {cost}");
            }
            line += if self.message.is_some() { ", but " } else { "" };
        }
        match &self.message {
            Some(message) if self.is_failure => line += &paint(BAD, message),
            Some(message) => _ = write!(line, "{message}, as the scenario allows"),
            None => {}
        }
        if self.reached == Some(false) && self.length.is_some() {
            line += ", as near as it gets";
        }
        line + &self.smoothed.as_ref().and_then(Smoothed::describe).unwrap_or_default()
    }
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

    pub fn json(&self) -> String {
        format!("{{\"summary\":{}}}", console::json(self))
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
    fn a_search_without_memory_is_not_summed_up_as_no_route() {
        let query = Query::new(Point::new(0, 0), Point::new(1, 1));
        let style = Style { is_checked: false, shows_reached: false, lists_cells: false };
        let mut summary = Summary::default();
        for error in [RouteError::OutOfMemory(640), RouteError::NoRoute, RouteError::NoRoute] {
            summary.count(&Answer::new(&query, Err(error), None, style), 0);
        }
        assert!(summary.describe(false).contains("2 with no route, 1 short of memory"));
        assert_eq!(summary.unanswered, 3);
    }
}
