//! A board's settings: the `rules:` line above its rows, and the `wall` lines below them.

use std::str::FromStr;

use crate::flow::builder::{Builder, Element};
use crate::utils::ParseError;
use crate::utils::reading::prose;
use crate::utils::reading::rows::is_list_gap;
use crate::utils::text::{self, Line};

const EXPECTED: &str = "expected hex, bridges, numberlink or wrap";

/// The rules that a `rules:` line names. The default names none.
///
/// It parses from the words `hex`, `bridges`, `numberlink` and `wrap`, in any letter case, separated
/// by commas or spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each word is given or not, by itself")]
pub struct Rules {
    /// Whether the cells are hexagons.
    pub hex: bool,
    pub(super) bridges: bool,
    pub(super) numberlink: bool,
    pub(super) wrap: bool,
    /// Whether pipes may be drawn. No word names this: the caller asks for a level in play.
    pub(super) in_play: bool,
}

impl Rules {
    /// Gives `builder` those of the rules that do not depend on how its cells are written.
    pub fn applied_to(self, mut builder: Builder) -> Builder {
        builder = if self.wrap { builder.wrap() } else { builder };
        if self.numberlink { builder.numberlink() } else { builder }
    }

    /// Adds the rules of a line that [`is_rules_line`] accepts.
    pub(super) fn add_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let (name, value) = prose::name_and_value(line);
        match value.strip_prefix(':').filter(|_| name.eq_ignore_ascii_case("rules")) {
            Some(words) => self.add(line.part(words)),
            None => Err(line.error(name, "expected `rules:`, as in `rules: numberlink`")),
        }
    }

    fn add(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        for word in line.text.split(is_list_gap).filter(|word| !word.is_empty()) {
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
        let mut rules = Self::default();
        rules.add(Line::new(1, text)).map(|()| rules)
    }
}

/// Whether this is meant as `rules: WORD`, even if it is misspelled.
pub fn is_rules_line(line: Line<'_>) -> bool {
    let (name, value) = prose::name_and_value(line);
    prose::resembles(name, "rules")
        && (value.starts_with([':', '=']) || !value.is_empty() && value.parse::<Rules>().is_ok())
}

/// Whether this is meant as `wall X,Y X,Y`, even if it is misspelled. `Wall 3` is a title.
pub fn is_wall_line(line: Line<'_>) -> bool {
    let (name, value) = prose::name_and_value(line);
    let is_point = |it: &[u8]| it[1] == b',' && it[0].is_ascii_digit() && it[2].is_ascii_digit();
    let numbers = value.split(|c: char| !c.is_alphanumeric()).filter(|it| text::is_number(it));
    prose::resembles(name, "wall")
        && (value.as_bytes().windows(3).any(is_point) || numbers.count() >= 4)
}

/// The wall of a line that [`is_wall_line`] accepts.
pub fn wall(line: Line<'_>) -> Result<Element, ParseError> {
    let mut cursor = prose::without_comment(line).cursor();
    if !cursor.eat("wall") {
        return Err(cursor.error("expected `wall`, as in `wall 0,0 1,0`"));
    }
    cursor.eat(":");
    let wall = Element::Wall(cursor.point()?, cursor.point()?);
    cursor.finish().map(|()| wall)
}
