//! Which format a file of boards is in.

use super::rules::is_wall_line;
use super::{game, matrix, pzpr};
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1_000_000;
pub const EXPECTED: &str = "rows of `.` with a letter for each dot";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A row of cells a line: our own text, and the many layouts like it.
    Rows,
    GamePack,
    Links,
    Pzprv3,
    Matrix,
    Coordinates,
    RouteMap,
}

/// A file's lines, with the fences of a Markdown paste, and the prose around them, made blank.
pub fn lines(input: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let lines = text::lines(input, EXPECTED)?;
    if input.len() > MAX_BYTES || lines.clone().nth(MAX_LINES).is_some() {
        let limit = format!("{} MiB or {MAX_LINES} lines", MAX_BYTES >> 20);
        return Err(ParseError::whole(format!("a file of boards is over the limit of {limit}")));
    }
    let mut lines: Vec<_> = lines.collect();
    let is_fence =
        |line: &Line<'_>| line.text.starts_with("```") && !line.text[3..].contains(['.', '#']);
    if lines.iter().any(is_fence) {
        let mut is_inside = false;
        for line in &mut lines {
            is_inside ^= is_fence(line);
            let is_chat = || {
                line.is_prose()
                    && line.text.contains(char::is_lowercase)
                    && !line.text.starts_with("rules")
            };
            if is_fence(line) || !is_inside && is_chat() {
                *line = Line::new(line.number(), "");
            }
        }
    }
    Ok(lines)
}

/// The format, and the first line that shows it.
pub fn format<'a>(lines: &[Line<'a>]) -> (Format, Line<'a>) {
    let shown = |line: &Line<'a>| {
        let format = match line.text {
            text if text.starts_with("pzprv3") => Format::Pzprv3,
            text if text.eq_ignore_ascii_case("type octile") => Format::RouteMap,
            _ if pzpr::is_link(*line) => Format::Links,
            _ if game::is_level(*line) => Format::GamePack,
            _ if matrix::opens(*line) => Format::Matrix,
            text if has_two_points(text) && !is_wall_line(*line) => Format::Coordinates,
            _ => return None,
        };
        Some((format, *line))
    };
    let found = lines.iter().filter(|line| !line.is_comment()).find_map(shown);
    found.unwrap_or((Format::Rows, Line::new(1, "")))
}

/// Whether a line has `(0, 1) (2, 3)` or `0,1 2,3`, which no row of cells has.
fn has_two_points(line: &str) -> bool {
    let is_point = |text: &&str| {
        let text = text.split_once(')').map_or(*text, |(inside, _)| inside);
        text.split_once(',')
            .is_some_and(|(x, y)| text::is_number(x.trim()) && text::is_number(y.trim()))
    };
    line.contains(',')
        && [
            line.split('(').skip(1).filter(is_point).count(),
            line.split(' ').filter(is_point).count(),
        ]
        .contains(&2)
}
