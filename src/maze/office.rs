//! Day 13's input: a favourite number, and the question asked about its floor.

use std::str::FromStr;

use super::Maze;
use crate::utils::reading::prose;
use crate::utils::text::{Cursor, Line};
use crate::utils::{ParseError, Point};

const SETTINGS: [&str; 3] = ["start", "target", "steps"];
/// Other words for `steps`. A line that has one and ends in a number is not taken for a title.
const SYNONYMS: [&str; 8] =
    ["max", "maximum", "limit", "moves", "distance", "within", "depth", "radius"];
const FAVOURITE_LABELS: [&str; 6] = [
    "your puzzle input is",
    "your puzzle input was",
    "favourite number",
    "favorite number",
    "favourite",
    "favorite",
];

/// A floor and the question asked about it.
///
/// ```
/// use twisty_grids::maze::Office;
///
/// let office: Office = "Your puzzle input is 10.\nSteps: 40".parse()?;
/// assert_eq!((office.maze.favourite(), office.steps), (10, 40));
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Office {
    /// The floor.
    pub maze: Maze,
    /// Where both parts start: `1,1` unless the input says otherwise.
    pub start: Point,
    /// Where part 1 ends: `31,39` unless the input says otherwise.
    pub target: Point,
    /// How far part 2 walks: 50 unless the input says otherwise.
    pub steps: u64,
}

impl FromStr for Office {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        let (mut favourite, mut start, mut target, mut steps) = (None, None, None, None);
        let mut last = Line::new(1, "");
        let lines = prose::lines(input, "the favourite number", could_be_setting)?;
        for line in lines.filter(|&line| !line.is_blank() && !prose::is_comment(line)) {
            last = line;
            let begun = favourite.or(steps).is_some() || start.or(target).is_some();
            let mut cursor = prose::without_comment(line).cursor();
            if cursor.eat("start") {
                set(&mut start, line, cursor, Cursor::point)?;
            } else if cursor.eat("target") {
                set(&mut target, line, cursor, Cursor::point)?;
            } else if cursor.eat("steps") {
                set(&mut steps, line, cursor, |at| at.number("the number of steps", u64::MAX))?;
            } else if cursor.eat_any(&FAVOURITE_LABELS) || line.text.starts_with(char::is_numeric) {
                set(&mut favourite, line, cursor, |at| {
                    at.number("the favourite number", u64::MAX)
                })?;
            } else if begun || !prose::is_title(line, None) || could_be_setting(line) {
                return Err(cursor.error(
                    "expected the favourite number, `start X,Y`, `target X,Y`, `steps N`, or a \
                     comment that starts with `# `",
                ));
            }
        }
        let missing =
            || last.error(last.text, "expected the favourite number on a line of its own");
        Ok(Self {
            maze: Maze::new(favourite.ok_or_else(missing)?),
            start: start.unwrap_or(Point::new(1, 1)),
            target: target.unwrap_or(Point::new(31, 39)),
            steps: steps.unwrap_or(50),
        })
    }
}

/// Reads the rest of `line` as the value of a setting that may be given once.
fn set<'a, T>(
    setting: &mut Option<T>,
    line: Line<'a>,
    mut cursor: Cursor<'a>,
    read: impl FnOnce(&mut Cursor<'a>) -> Result<T, ParseError>,
) -> Result<(), ParseError> {
    cursor.eat_any(&[":", "="]);
    let value = read(&mut cursor)?;
    cursor.eat(".");
    cursor.finish()?;
    match setting.replace(value) {
        Some(_) => Err(line.error(line.text, "this value was already given; expected it once")),
        None => Ok(()),
    }
}

/// A misspelled setting must not pass for a title, or the answer would be to another question.
fn could_be_setting(line: Line<'_>) -> bool {
    let text = prose::without_comment(line).text;
    let mut words = text.split(|c: char| !c.is_alphabetic());
    let is_name = |word: &str| SETTINGS.iter().any(|name| prose::resembles(word, name));
    let is_synonym = |word: &str| SYNONYMS.iter().any(|it| word.eq_ignore_ascii_case(it));
    is_name(prose::name_and_value(line).0)
        || text.rsplit(' ').next().is_some_and(|end| end.parse::<Point>().is_ok())
        || text.trim_end_matches('.').ends_with(char::is_numeric)
            && words.any(|word| is_name(word) || is_synonym(word))
}
