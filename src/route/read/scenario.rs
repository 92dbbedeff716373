//! Moving AI `.scen` files.

use itertools::Itertools;

use super::{header, query};
use crate::route::map::{Map, Query};
use crate::text::rectangle;
use crate::text::{Line, Parsed, is_number, prose};
use crate::utils::Point;

const ROW: &str = "bucket, map name, width, height, start x, start y, goal x, goal y and length";

/// Whether `line` is the one that a scenario starts with.
pub fn begins(line: Line<'_>) -> bool {
    let mut cursor = line.cursor();
    cursor.eat("version") && cursor.number("the version", u64::MAX).is_ok()
}

/// The rows of a Moving AI scenario that are for one map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The queries, in order, each with its expected length.
    pub queries: Vec<Query>,
    /// How many rows are for other maps.
    pub left_out: usize,
}

impl Scenario {
    /// Reads the rows for `map`, whose file has this `name`.
    ///
    /// The map names in a scenario are unreliable, so they matter only if it has several. Then the
    /// rows with this name are read or, if there are none, the rows of the only map of this size.
    ///
    /// # Errors
    /// A row is malformed, is for a map of another size or leaves the map, or there is none.
    pub fn read(input: &str, map: &Map, name: &str) -> Parsed<Self> {
        let lines = prose::lines(input, "a Moving AI scenario", |_| false)?
            .filter(|&line| !line.is_blank() && !prose::is_comment(line));
        let is_row = |line: &Line<'_>| line.text.bytes().all(|cell| b".#SE".contains(&cell));
        let is_map = |line: &Line<'_>| header::begins(*line) || is_row(line);
        let is_preamble = |line: &Line<'_>| {
            let numbers = line.text.split_whitespace().filter(|field| is_number(field));
            !is_map(line) && (begins(*line) || prose::has_word(*line) && numbers.count() < 4)
        };
        let has_version = lines.clone().take_while(is_preamble).any(begins);
        let body = lines.clone().skip_while(is_preamble);
        let Some(first) = body.clone().next() else {
            let last = lines.last().unwrap_or(Line::new(1, ""));
            return Err(last.error(last.end(), format!("no queries; expected rows of {ROW}")));
        };
        if is_map(&first) {
            return Err(first.refuse("this is a map; expected its scenario"));
        }
        let has_sizes =
            has_version || first.text.split_whitespace().nth_back(5).is_some_and(is_number);
        let rows = body.map(|line| Row::split(line, has_sizes));

        let wanted = wanted_map(&rows.clone().flatten(), map, name)?;
        let mut scenario = Self { queries: Vec::new(), left_out: 0 };
        for row in rows {
            match row? {
                row if row.map != wanted => scenario.left_out += 1,
                row => query::push(&mut scenario.queries, read_row(&row, map)?, row.line)?,
            }
        }
        Ok(scenario)
    }
}

/// A row's fields, as they are written.
#[derive(Clone)]
struct Row<'a> {
    line: Line<'a>,
    map: &'a str,
    /// The oldest format has none.
    size: Option<[&'a str; 2]>,
    ends: [&'a str; 4],
    length: &'a str,
}

impl<'a> Row<'a> {
    fn split(line: Line<'a>, has_size: bool) -> Parsed<Self> {
        // From the right, because the map's name may hold spaces.
        let mut fields = line.text.split_whitespace().rev();
        let short = || line.error(line.end(), format!("this row is short; expected {ROW}"));
        let (length, to_y, to_x, from_y, from_x) = fields.next_tuple().ok_or_else(short)?;
        let size = has_size.then(|| fields.next_tuple().ok_or_else(short)).transpose()?;
        let (name_end, _bucket) = fields.next().zip(fields.next_back()).ok_or_else(short)?;
        let name_start = fields.next_back().unwrap_or(name_end);
        let (map, size) =
            (rectangle::span(line.text, name_start, name_end), size.map(|(h, w)| [w, h]));
        Ok(Self { line, map, size, ends: [from_x, from_y, to_x, to_y], length })
    }

    fn fits(&self, map: &Map) -> bool {
        let sides = [map.width(), map.height()].map(Some);
        self.size.is_none_or(|size| size.map(|side| side.parse().ok()) == sides)
    }
}

/// The name that the scenario's rows use for `map`.
fn wanted_map<'a>(
    rows: &(impl Iterator<Item = Row<'a>> + Clone),
    map: &Map,
    name: &str,
) -> Parsed<&'a str> {
    fn bare(path: &str) -> &str {
        path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".map")
    }
    if let Some(named) = rows.clone().find(|row| bare(row.map) == bare(name) && row.fits(map)) {
        return Ok(named.map);
    }
    let mut fitting = rows.clone().filter(|row| row.fits(map));
    let Some(first) = fitting.next().or_else(|| rows.clone().next()) else { return Ok("") };
    let Some(other) = fitting.find(|row| row.map != first.map) else { return Ok(first.map) };
    let advice = "name the map's file after the map that you mean";
    Err(other.line.error(other.map, format!("this scenario is for {} too; {advice}", first.map)))
}

fn read_row(row: &Row<'_>, map: &Map) -> Parsed<Query> {
    let &Row { line, ends: [from_x, from_y, to_x, to_y], length, .. } = row;
    let number = |field: &str| {
        let parsed = field.parse::<u32>().map(i64::from);
        parsed.map_err(|_| line.error(field, format!("expected a whole number; a row is {ROW}")))
    };
    let ours @ (columns, rows) = (map.width(), map.height());
    if let Some([width, height]) = row.size.filter(|_| !row.fits(map)) {
        let found = format!("{}×{}", number(width)?, number(height)?);
        let cause = format!("this scenario is for a {found} map, but the map is {columns}×{rows}");
        return Err(line.error(width, cause));
    }
    let point = |x, y| query::on_map(ours, line.part(x), Point::new(number(x)?, number(y)?));
    let expected = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    expected.ok_or_else(|| line.error(length, "expected a length, such as 3.414"))?;
    Ok(Query { from: point(from_x, from_y)?, to: point(to_x, to_y)?, expected })
}
