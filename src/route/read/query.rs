//! Queries, as a map's file or a scenario lists them.

use itertools::Itertools;

use crate::route::map::Query;
use crate::text::rectangle::brackets;
use crate::text::{Line, Lines, Parsed, prose, rows};
use crate::utils::{Point, memory};

/// The names of the lists that give a query beside a map in brackets.
pub const ENDS: [&str; 2] = ["start", "goal"];
/// The most queries that one file may hold.
const MAX_QUERIES: usize = 5_000_000;

/// A map's width and height.
type Sides = (usize, usize);

pub fn push(queries: &mut Vec<Query>, query: Query, line: Line<'_>) -> Parsed<()> {
    if queries.len() == MAX_QUERIES {
        return Err(line.refuse(format!("over the limit of {MAX_QUERIES} queries")));
    }
    memory::grow(queries, 1).map_err(|lack| line.refuse(lack))?;
    queries.push(query);
    Ok(())
}

/// Checks a point that was read from `at` against a map's width and height.
pub fn on_map((width, height): Sides, at: Line<'_>, point: Point) -> Parsed<Point> {
    let last = Point::new(width as i64 - 1, height as i64 - 1);
    let refusal = || at.refuse(format!("{point} is off the map; expected 0,0 to {last}"));
    point.index_within(width, height).map(|_| point).ok_or_else(refusal)
}

/// Whether `line` is meant as a query. A row of a table has commas too, but no arrow.
#[inline]
pub fn is_one(line: Line<'_>) -> bool {
    line.text.starts_with(|c: char| c == '(' || c.is_ascii_digit())
        && line.text.contains(',')
        && line.text.contains(['>', '→'])
}

/// The query that the lists with the names in [`ENDS`] give, if there are any.
pub fn of_ends(ends: &[brackets::Table<'_>], size: Sides) -> Parsed<Option<Query>> {
    let Some(first) = ends.first() else { return Ok(None) };
    let point = |name| {
        let end = ends.iter().filter(|it| it.name.text == name).exactly_one().ok()?;
        let (x, y) = end.rows.iter().flat_map(|it| it.cells()).map(rows::number).collect_tuple()?;
        Some(on_map(size, end.name, Point::new(x?.try_into().ok()?, y?.try_into().ok()?)))
    };
    let missing = || Err(first.name.refuse("expected one `start` and one `goal`, each as [x, y]"));
    let [from, to] = ENDS.map(|name| point(name).unwrap_or_else(missing));
    Ok(Some(Query::new(from?, to?)))
}

/// The queries on `lines`, which are not blank and follow `last`, the last line of the map.
pub fn read_all<'a>(lines: impl Lines<'a>, last: Line<'_>, size: Sides) -> Parsed<Vec<Query>> {
    let mut queries = Vec::new();
    for line in lines.filter(|&line| !prose::is_comment(line)) {
        if queries.is_empty() && !line.text.contains(['>', '→']) {
            let cause = format!("a blank line ends the map at line {}", last.number + 1);
            return Err(line.refuse(format!("expected `0,0 -> 4,2` or `# a comment`: {cause}")));
        }
        push(&mut queries, read(line, size)?, line)?;
    }
    Ok(queries)
}

/// `0,0 -> 4,2`
fn read(line: Line<'_>, size: Sides) -> Parsed<Query> {
    let mut cursor = prose::without_comment(line).cursor();
    let from = on_map(size, cursor.rest(), cursor.point()?)?;
    if !cursor.eat("→") {
        cursor.expect("->", "`->`, as in `0,0 -> 4,2`")?;
    }
    let to = on_map(size, cursor.rest(), cursor.point()?)?;
    cursor.finish().map(|()| Query::new(from, to))
}
