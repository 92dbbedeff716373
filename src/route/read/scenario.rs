//! Moving AI `.scen` files.

use super::{header, on_map, push_query};
use crate::route::{Map, Query};
use crate::utils::text::{self, Line};
use crate::utils::{ParseError, Point};

const ROW: &str = "bucket, map name, width, height, start x, start y, goal x, goal y and length";

/// Whether `line` is the one that a scenario starts with.
pub fn begins(line: Line<'_>) -> bool {
    let mut cursor = line.cursor();
    cursor.eat("version") && cursor.number("the version", u64::MAX).is_ok()
}

/// Reads the queries of a Moving AI scenario for `map`, each with its expected length.
///
/// The map's name in a scenario is unreliable, so only the sizes are compared.
///
/// # Errors
/// A row is malformed, is for a map of another size or leaves the map, or there is none.
pub fn read_scenario(input: &str, map: &Map) -> Result<Vec<Query>, ParseError> {
    let mut queries = Vec::new();
    let mut last = Line::new(1, "");
    for line in text::lines(input, "a Moving AI scenario")?.filter(|line| !line.is_blank()) {
        last = line;
        if queries.is_empty() {
            if header::begins(line) || line.text.bytes().all(|cell| b".#SE".contains(&cell)) {
                return Err(line.error(line.text, "this is a map; expected its scenario"));
            }
            let numbers = line.text.split_whitespace().filter(|field| text::is_number(field));
            if begins(line) || line.is_prose() && numbers.count() < 4 {
                continue;
            }
        }
        if !line.is_comment() {
            push_query(&mut queries, read_row(line, map)?, line)?;
        }
    }
    if queries.is_empty() {
        return Err(last.error(last.end(), format!("no queries; expected rows of {ROW}")));
    }
    Ok(queries)
}

fn read_row(line: Line<'_>, map: &Map) -> Result<Query, ParseError> {
    // From the right, because the map's name may hold spaces.
    let fields = line.text.split_whitespace().rev();
    let Some([length, to_y, to_x, from_y, from_x, height, width, _, _]) =
        itertools::Itertools::next_array(&mut { fields })
    else {
        return Err(line.error(line.end(), format!("this row is short; expected {ROW}")));
    };
    let number = |field: &str| {
        let parsed = field.parse::<u32>().map(i64::from);
        parsed.map_err(|_| line.error(field, format!("expected a whole number; a row is {ROW}")))
    };
    let size = (number(width)?, number(height)?);
    if size != (map.width() as i64, map.height() as i64) {
        let (found, ours) = (format!("{}×{}", size.0, size.1), (map.width(), map.height()));
        let cause =
            format!("this scenario is for a {found} map, but the map is {}×{}", ours.0, ours.1);
        return Err(line.error(width, cause));
    }
    let point = |x, y| on_map(map, Point::new(number(x)?, number(y)?), line.cursor_at(x));
    let expected = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    let expected =
        expected.ok_or_else(|| line.error(length, "expected a length, such as 3.414"))?;
    Ok(Query { from: point(from_x, from_y)?, to: point(to_x, to_y)?, expected: Some(expected) })
}
