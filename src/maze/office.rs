//! Day 13's input: a favourite number, and the question asked about its floor.

use std::str::FromStr;

use itertools::Itertools;

use super::Maze;
use crate::text::{instructions, prose};
use crate::utils::text::{Cursor, Line};
use crate::utils::{ParseError, Point};

const SETTINGS: [&str; 3] = ["start", "target", "steps"];
const EXPECTED: &str = "expected the favourite number, `start X,Y`, `target X,Y` or `steps N`";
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
        let lines = prose::lines(input, "the favourite number", |it| instruction(it).is_some())?;
        let [start_word, target_word, steps_word] = SETTINGS;
        for line in lines.filter(|&line| !line.is_blank() && !prose::is_comment(line)) {
            last = line;
            let begun = favourite.or(steps).is_some() || start.or(target).is_some();
            let mut cursor = prose::without_comment(line).cursor();
            if cursor.eat(start_word) {
                set(&mut start, line, cursor, Cursor::point)?;
            } else if cursor.eat(target_word) {
                set(&mut target, line, cursor, Cursor::point)?;
            } else if cursor.eat(steps_word) {
                set(&mut steps, line, cursor, |at| at.number("the number of steps", u64::MAX))?;
            } else if cursor.eat_any(&FAVOURITE_LABELS) || line.text.starts_with(char::is_numeric) {
                set(&mut favourite, line, cursor, |at| {
                    at.number("the favourite number", u64::MAX)
                })?;
            } else if begun || !prose::is_title(line, None) {
                return Err(cursor.error(format!("{EXPECTED}; a comment starts with `# `")));
            } else {
                instructions::check(line, instruction(line), EXPECTED)?;
            }
        }
        let missing = || last.refuse("expected the favourite number on a line of its own");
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
        Some(_) => Err(line.refuse("this value was already given; expected it once")),
        None => Ok(()),
    }
}

/// Why a title could be an instruction. Every setting here is a number, so a title may have none
/// but those of the day, the part and the year.
fn instruction(title: Line<'_>) -> Option<String> {
    let text = title.text.to_lowercase();
    let runs = text.chars().chunk_by(|c| (c.is_numeric(), c.is_alphabetic()));
    let tokens = runs.into_iter().filter(|(kind, _)| *kind != (false, false));
    let tokens = tokens.map(|(_, run)| run.collect::<String>());
    let has_year = text.contains("2016");
    let is_stray = |(before, token): &(String, String)| match (before.as_str(), token.as_str()) {
        ("day", _) | ("part", "1" | "2") | (_, "2016") => false,
        (_, "13") => !has_year,
        _ => token.starts_with(char::is_numeric),
    };
    let number = std::iter::once(String::new()).chain(tokens).tuple_windows().find(is_stray);
    instructions::find(title, &SETTINGS, [0; 3])
        .or_else(|| number.map(|(_, number)| format!("has the number {number}")))
}
