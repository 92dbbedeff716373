//! A map followed by its queries: day 15's input.

use std::str::FromStr;

use itertools::Itertools;

use super::header::{self, Header};
use super::{on_map, push_query, scenario, too_many_cells};
use crate::route::{Map, Query};
use crate::utils::text::{self, Line};
use crate::utils::{ParseError, Point};

/// A map and at least one query on it.
///
/// The text is a map, then one `x,y -> x,y` a line. With no such lines, the map's `S` and `E` are
/// the one query.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The map.
    pub map: Map,
    /// The queries, in order. Their ends are on the map.
    pub queries: Vec<Query>,
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        let (mut problem, marks, last) = read(input)?;
        if problem.queries.is_empty() {
            problem.queries.push(marks.query(last)?);
        }
        Ok(problem)
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        read(input).map(|(problem, ..)| problem.map)
    }
}

/// The map with the queries written below it, its marks, and its last row.
fn read(input: &str) -> Result<(Problem, Marks, Line<'_>), ParseError> {
    let mut lines = text::lines(input, "a map of `.` and `#`")?.peekable();
    let mut last = Line::new(1, "");
    let is_preamble = |line: &Line<'_>| line.is_blank() || is_title(*line);
    lines.peeking_take_while(is_preamble).for_each(|line| last = line);
    if let Some(&line) = lines.peek().filter(|&&line| scenario::begins(line)) {
        let cause = "this is a scenario; expected a map (the map comes first, then its scenario)";
        return Err(line.error(line.text, cause));
    }
    let mut header = None;
    if let Some(first) = lines.next_if(|&line| header::begins(line)) {
        let (size, end) = header::read(first, &mut lines)?;
        (header, last) = (Some(size), end);
        lines.peeking_take_while(|line| line.is_blank()).for_each(drop);
    }

    // The rows are checked before any is stored, so that memory follows the text, not its claims.
    let rows = lines.clone();
    let (mut marks, mut width, mut height) = (Marks::default(), header.map(|size| size.width), 0);
    for row in lines.peeking_take_while(|&line| !line.is_blank() && !is_query(line)) {
        let width = *width.get_or_insert(row.text.len());
        if header.is_some_and(|size| size.height == height) {
            return Err(row.error(row.text, format!("expected only the header's {height} rows")));
        }
        if (height + 1) * width > Map::MAX_CELLS {
            return Err(row.error(row.text, too_many_cells()));
        }
        check_row(row, width, header)?;
        if header.is_none() {
            marks.note(row, height);
        }
        (height, last) = (height + 1, row);
    }
    if let Some(size) = header.filter(|size| size.height != height) {
        let cause = format!("the map ends after {height} rows; its header says {}", size.height);
        return Err(last.error(last.end(), cause));
    }
    let mut cells = rows.flat_map(|row| row.text.bytes());
    let is_open = |_| matches!(cells.next(), Some(b'.' | b'G' | b'S' | b'E'));
    let map = Map::from_fn(width.unwrap_or(0), height, is_open).ok_or_else(|| {
        let line = lines.peek().copied().unwrap_or(last);
        line.error(line.text, "expected a map of `.` and `#`")
    })?;

    let mut queries = Vec::new();
    for line in lines.filter(|line| !line.is_blank() && !line.is_comment()) {
        push_query(&mut queries, read_query(line, &map)?, line)?;
    }
    Ok((Problem { map, queries }, marks, last))
}

fn is_title(line: Line<'_>) -> bool {
    let cells = line.text.bytes().filter(|byte| b".#SE@T".contains(byte)).count();
    let mostly_cells = 2 * cells > line.text.len();
    let is_words = line.is_prose() && !mostly_cells || line.is_comment();
    is_words && !header::begins(line) && !scenario::begins(line)
}

fn is_query(line: Line<'_>) -> bool {
    line.text.starts_with(|c: char| c == '(' || c.is_ascii_digit()) && line.text.contains(',')
}

fn check_row(row: Line<'_>, width: usize, header: Option<Header>) -> Result<(), ParseError> {
    let (stray, expected) = match header {
        Some(_) => (
            row.text
                .bytes()
                .position(|c| !matches!(c, b'.' | b'G' | b'S' | b'@' | b'O' | b'T' | b'W')),
            "`.`, `G` or `S` for an open cell, or `@`, `O`, `T` or `W` for a wall",
        ),
        None => (
            row.text.bytes().position(|c| !matches!(c, b'.' | b'#' | b'S' | b'E')),
            "`.` for an open cell, `#` for a wall, `S` or `E`",
        ),
    };
    if let Some(at) = stray {
        let found = row.text[at..].chars().next().unwrap_or_default();
        return Err(row.error(&row.text[at..], format!("found {found:?}; expected {expected}")));
    }
    if row.text.len() != width {
        let source = if header.is_some() { "the header says" } else { "in the first row" };
        let cause = format!("this row has {} cells; expected {width}, as {source}", row.text.len());
        return Err(row.error(&row.text[width.min(row.text.len())..], cause));
    }
    Ok(())
}

fn read_query(line: Line<'_>, map: &Map) -> Result<Query, ParseError> {
    let mut cursor = line.cursor();
    if line.text.starts_with(['.', '#', '@']) {
        return Err(
            cursor.error("expected a query such as `0,0 -> 4,2`: a blank line ends the map")
        );
    }
    let at = cursor;
    let from = on_map(map, cursor.point()?, at)?;
    if !cursor.eat_any(&["->", "→"]) {
        return Err(cursor.error("expected `->`, as in `0,0 -> 4,2`"));
    }
    let at = cursor;
    let to = on_map(map, cursor.point()?, at)?;
    cursor.finish()?;
    Ok(Query::new(from, to))
}

/// Where a plain map has its `S` and its `E`.
#[derive(Default)]
struct Marks {
    ends: [Option<Point>; 2],
    /// Matters only if the marks turn out to be the query.
    repeated: Option<ParseError>,
}

impl Marks {
    fn note(&mut self, row: Line<'_>, y: usize) {
        for (end, mark) in self.ends.iter_mut().zip(['S', 'E']) {
            for (x, _) in row.text.match_indices(mark) {
                if end.replace(Point::new(x as i64, y as i64)).is_some() && self.repeated.is_none()
                {
                    let cause =
                        format!("a second `{mark}`; expected one, or queries below the map");
                    self.repeated = Some(row.error(&row.text[x..], cause));
                }
            }
        }
    }

    fn query(self, last_row: Line<'_>) -> Result<Query, ParseError> {
        match (self.ends, self.repeated) {
            (_, Some(error)) => Err(error),
            ([Some(from), Some(to)], None) => Ok(Query::new(from, to)),
            _ => Err(last_row.error(
                last_row.end(),
                "no query; expected lines such as `0,0 -> 4,2` below the map, or an `S` and an `E`",
            )),
        }
    }
}
