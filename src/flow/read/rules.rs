//! What a board's rows cannot show: the `rules:` line above them, and the `wall` lines below.

use std::str::FromStr;

use crate::flow::builder::Builder;
use crate::utils::text::Line;
use crate::utils::{ParseError, Point};

const EXPECTED: &str = "expected hex, bridges, numberlink or wrap";

/// The rules that a `rules:` line names. The default names none.
///
/// It parses from the words `hex`, `bridges`, `numberlink` and `wrap`, in any letter case, apart by
/// commas or spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each word is given or not, by itself")]
pub struct Rules {
    /// Whether the cells are hexagons.
    pub hex: bool,
    pub(super) bridges: bool,
    pub(super) numberlink: bool,
    pub(super) wrap: bool,
}

impl Rules {
    /// Gives `builder` those of the rules that do not depend on how its cells are written.
    pub fn applied_to(self, mut builder: Builder) -> Builder {
        builder = if self.wrap { builder.wrap() } else { builder };
        if self.numberlink { builder.numberlink() } else { builder }
    }

    /// Adds `words`, which is a slice of `line`.
    pub(super) fn add(&mut self, line: Line<'_>, words: &str) -> Result<(), ParseError> {
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
        for word in words.split(is_gap).filter(|word| !word.is_empty()) {
            match word.to_ascii_lowercase().as_str() {
                "hex" => self.hex = true,
                "bridges" => self.bridges = true,
                "numberlink" => self.numberlink = true,
                "wrap" => self.wrap = true,
                _ => return Err(line.error(word, format!("unknown rule; {EXPECTED}"))),
            }
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut rules, line) = (Self::default(), Line::new(1, text));
        rules.add(line, line.text).map(|()| rules)
    }
}

fn after<'a>(word: &str, line: Line<'a>) -> Option<&'a str> {
    let (start, rest) = line.text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// What follows the colon, if this is a `rules:` line.
pub fn rule_words(line: Line<'_>) -> Option<&str> {
    after("rules", line)?.strip_prefix(':')
}

/// Whether this is meant as `wall X,Y X,Y`, rather than as a title such as `Wall 3`.
pub fn is_wall_line(line: Line<'_>) -> bool {
    after("wall", line).is_some_and(|rest| {
        rest.contains(',') && rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic)
    })
}

/// The two cells of a `wall` line.
pub fn wall(line: Line<'_>) -> Result<[Point; 2], ParseError> {
    let mut cursor = line.cursor();
    cursor.eat("wall");
    cursor.eat(":");
    let cells = [cursor.point()?, cursor.point()?];
    cursor.finish().map(|()| cells)
}
