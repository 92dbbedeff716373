//! The header of a Moving AI `.map` file.

use crate::route::map::Map;
use crate::text::{Line, Lines, Parsed};

/// A test checks that this names [`Map::MAX_CELLS`].
pub const TOO_LARGE: &str = "the map is over the limit of 67108864 cells (8192×8192)";

/// Whether `line` is one that a header can start with.
pub fn begins(line: Line<'_>) -> bool {
    line.cursor().eat_any(&["type", "height", "width"])
}

/// Reads the header's lines, in any order, up to and including `map`. Returns the width and height.
pub fn read<'a>(lines: &mut impl Lines<'a>) -> Parsed<(usize, usize)> {
    let (mut width, mut height, mut last) = (None, None, Line::new(1, ""));
    for line in lines.filter(|line| !line.is_blank()) {
        let mut cursor = line.cursor();
        if cursor.eat("type") {
            cursor.expect("octile", "`octile`, the only type of map")?;
        } else if width.is_none() && cursor.eat("width") {
            width = Some(cursor.number("the width", u64::MAX)?);
        } else if height.is_none() && cursor.eat("height") {
            height = Some(cursor.number("the height", u64::MAX)?);
        } else if let Some((width, height)) = width.zip(height) {
            cursor.expect("map", "`map`, which ends the header")?;
            return cursor.finish().map(|()| (width as usize, height as usize));
        } else {
            let missing = if height.is_none() { "height" } else { "width" };
            return Err(cursor.error(format!("expected the header's `{missing} N` line")));
        }
        cursor.finish()?;
        last = match width.unwrap_or(1).saturating_mul(height.unwrap_or(1)) {
            0 => return Err(line.refuse("expected a size of at least 1")),
            cells if cells > Map::MAX_CELLS as u64 => return Err(line.refuse(TOO_LARGE)),
            _ => line,
        };
    }
    Err(last.error(last.end(), "the file ends inside its header; expected `map` and the rows"))
}
