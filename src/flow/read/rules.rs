//! A board's settings: the `rules:` line above its rows, and the `wall` lines below them.

use std::str::FromStr;

use crate::flow::board::builder::{Builder, Element};
use crate::flow::board::print::closed_warps;
use crate::flow::board::{Board, Shape};
use crate::text::{Line, Parsed, prose, rows};
use crate::utils::ParseError;

/// The words of a board's settings. The first four are the rules.
pub const WORDS: [&str; 8] =
    ["hex", "bridges", "numberlink", "wrap", "warp", "wall", "number link", "rules"];
const NAMES: &[&str] = WORDS.split_at(4).0;
pub const ADVICE: &str = "rules are given by `--rules WORD` or, for plain rows, by `rules: WORD` \
                          above them and `wall X,Y X,Y` under them";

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
    #[doc(hidden)]
    pub fn applied_to(self, mut builder: Builder) -> Builder {
        builder = if self.wrap { builder.wrap() } else { builder };
        if self.numberlink { builder.numberlink() } else { builder }
    }

    /// Adds the rules that the line's text names.
    pub(super) fn add(&mut self, line: Line<'_>) -> Parsed<()> {
        for word in line.text.split(rows::is_list_gap).filter(|word| !word.is_empty()) {
            let unknown =
                || line.error(word, format!("unknown rule; expected {}", NAMES.join(", ")));
            let at = NAMES.iter().position(|name| name.eq_ignore_ascii_case(word));
            let flags = [&mut self.hex, &mut self.bridges, &mut self.numberlink, &mut self.wrap];
            *flags[at.ok_or_else(unknown)?] = true;
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut rules = Self::default();
        rules.add(Line::new(1, text)).map(|()| rules)
    }
}

/// The words of the settings that `board` does not have already. A title may use the others.
pub fn unmet(board: &Board) -> Vec<&'static str> {
    let has = board.0.has;
    let wraps = has.warps && closed_warps(board).next().is_none();
    let (is_hex, is_numberlink) = (board.shape() != Shape::Square, !board.must_fill());
    // In the order of `WORDS`.
    let holds =
        [is_hex, has.bridges, is_numberlink, wraps, has.warps, has.walls, is_numberlink, false];
    WORDS.into_iter().zip(holds).filter(|(_, holds)| !holds).map(|(word, _)| word).collect()
}

/// The words of a line `rules: WORD, WORD`.
pub fn words(line: Line<'_>) -> Option<Line<'_>> {
    let (name, words) = prose::without_comment(line).text.split_once(':')?;
    name.trim_end().eq_ignore_ascii_case("rules").then(|| line.part(words))
}

/// Whether this is meant as `wall X,Y X,Y`. `Wall 3` is a title.
pub fn is_wall_line(line: Line<'_>) -> bool {
    let numbers = line.text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    line.text.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("wall")) && numbers.count() >= 4
}

/// The wall of a line that [`is_wall_line`] accepts.
pub fn wall(line: Line<'_>) -> Parsed<Element> {
    let mut cursor = prose::without_comment(line).cursor();
    cursor.expect("wall", "`wall`, as in `wall 0,0 1,0`")?;
    cursor.eat(":");
    let wall = Element::Wall(cursor.point()?, cursor.point()?);
    cursor.finish().map(|()| wall)
}
