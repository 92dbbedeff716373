//! The last step of every format: pairing up a sketch's dots, and laying its pipes.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use super::rules::Rules;
use super::sketch::{Sign, Sketch, Token, two_readings};
use crate::flow::board::{Board, Pair, Shape, spare_marks};
use crate::flow::builder::Element;
use crate::flow::position::Position;
use crate::flow::print::{ON_BRIDGE, pipe_sides};
use crate::utils::reading::{Line, Parsed, Separator, rows};
use crate::utils::{ParseError, Point};

const PIPES: &str = "pipes are typed as ─ │ ┌ ┐ └ ┘";

/// The walls of a board's `wall` lines.
type Walls<'a> = [(Element, Line<'a>)];
/// A colour with its first two dots, and how many it has.
type Colour = (Token, [Point; 2], usize);

/// A board, with its pipes if any are drawn.
pub struct Level {
    pub board: Board,
    pub position: Option<Position>,
    pub notes: Vec<String>,
}

/// A level in another program's format, and the line that it starts on.
pub type Located<'a> = (Parsed<Level>, Line<'a>);

/// Whether another reading of a board's text is one that its writer could have meant.
pub fn is_possible(other: Parsed<Level>) -> bool {
    other.is_ok_and(|level| level.board.dead_end().is_none())
}

impl Sketch<'_> {
    pub fn level(mut self, rules: Rules, walls: &Walls<'_>) -> Parsed<Level> {
        if let Some((.., pipe)) = self.pipes.first().filter(|_| !rules.in_play) {
            return Err(pipe.refuse("found a pipe; expected a board, not its solution"));
        } else if rules.hex && self.shape == Shape::Square {
            return Err(self.first_line.refuse("this format has no hexes"));
        }
        self.drop_path_letters();
        // A finished level has no empty cell to show that `0` or `_` is a colour, but pipes do.
        if !self.pipes.is_empty()
            && let Ok(level) = self.build(rules, walls)
            && let Some(position) = level.position.as_ref().filter(|it| it.is_complete())
            && self
                .signs
                .iter()
                .all(|it| !"0_-".contains(it.place.text) || !position.links[it.at].is_empty())
        {
            return Ok(level);
        }
        self.drop_empty_cells()?;
        let level = self.build(rules, walls)?;
        if self.is_spaced_dots(&level.board) && self.first_line.text.contains("  ") {
            let cause = "the spaces could be empty cells, or only separate the dots; type `.` for an \
                         empty cell, or leave one space between two dots";
            return Err(self.first_line.refuse(cause));
        }
        for pair in level.board.pairs() {
            let ends_rows = pair.dots.map(|dot| dot.x + 1) == [self.width as i64; 2];
            let other = match pair.mark {
                '+' if is_possible(self.build(Rules { bridges: true, ..rules }, walls)) => {
                    "bridges; put `rules: bridges` above the rows"
                }
                ',' | ';' if ends_rows && self.height == 2 => {
                    "only the ends of the rows; delete them"
                }
                _ => continue,
            };
            return Err(self.error(pair.dots[0], two_readings(pair.mark, other)));
        }
        Ok(level)
    }

    fn is_spaced_dots(&self, board: &Board) -> bool {
        self.layout == Separator::Spaces && 2 * board.pairs().len() == self.width * self.height
    }

    /// Among hexes, a letter between two pipes is part of a path, and not a dot.
    fn drop_path_letters(&mut self) {
        if self.shape != Shape::Square {
            let ends =
                self.pipes.iter().flat_map(|&(at, side, _)| [at, self.shape.beyond(at, side)]);
            let on_paths = ends.duplicates().sorted().collect_vec();
            self.signs
                .retain(|it| it.token == Token::Hole || on_paths.binary_search(&it.at).is_err());
        }
    }

    /// An error at a cell, or at the first row if that cell is empty.
    fn error(&self, at: Point, cause: impl Display) -> ParseError {
        self.signs
            .iter()
            .find(|it| it.at == at)
            .map_or(self.first_line, |it| it.place)
            .refuse(cause)
    }

    fn build(&self, rules: Rules, walls: &Walls<'_>) -> Parsed<Level> {
        let mut builder =
            rules.applied_to(Board::builder(self.width, self.height)).shape(self.shape);
        let has_bridges = rules.bridges || self.with(Token::Mark('+')).count() != 2;
        let mut colours: Vec<Colour> = Vec::with_capacity(self.signs.len() / 2);
        for &Sign { at, token, place } in &self.signs {
            let mark = if let Token::Mark(mark) = token { mark } else { ' ' };
            if token == Token::Hole {
                builder = builder.hole(at);
            } else if mark == '+' && has_bridges || ON_BRIDGE.contains(&mark) {
                builder = builder.bridge(at);
            } else if rows::is_pipe(mark) {
                pipe_sides(mark).ok_or_else(|| place.refuse(PIPES))?;
            } else if let Some((_, dots, count)) = colours.iter_mut().find(|it| it.0 == token) {
                (dots[1], *count) = (at, *count + 1);
            } else if colours.len() == Board::MAX_PAIRS {
                return Err(place.refuse(format!("over the limit of {} colours", Board::MAX_PAIRS)));
            } else {
                colours.push((token, [at; 2], 1));
            }
        }
        self.check_pairs(&colours)?;
        let mut spare =
            spare_marks().filter(|&mark| colours.iter().all(|it| it.0 != Token::Mark(mark)));
        let pair = |&(token, dots, _): &Colour| match token {
            Token::Number(it) => Pair { mark: spare.next().unwrap_or('?'), dots, number: Some(it) },
            Token::Mark(mark) => Pair { mark, dots, number: None },
            // The builder refuses this mark.
            Token::Empty | Token::Hole => Pair { mark: '.', dots, number: None },
        };
        builder.pairs = colours.iter().map(pair).collect();
        let elements = self.elements.iter().chain(walls.iter().map(|(wall, _)| wall));
        let built = elements.fold(builder, |builder, &it| builder.with(it)).build();
        let board = built.map_err(|fault| {
            let wall = walls.iter().find(|(wall, _)| Some(*wall) == fault.element);
            wall.map_or_else(|| self.error(fault.cell(), &fault), |(_, line)| line.refuse(&fault))
        })?;
        Ok(Level { position: self.position(&board)?, notes: self.notes(&board), board })
    }

    /// The pipes on `board`, if any are drawn.
    fn position(&self, board: &Board) -> Parsed<Option<Position>> {
        let Some(&(first, _, first_place)) = self.pipes.first() else { return Ok(None) };
        let mut position = Position::new(board.clone());
        for &(at, side, place) in &self.pipes {
            position.draw(at, side).map_err(|fault| place.refuse(fault.cause()))?;
        }
        // A frame would otherwise be read as a loop of pipe, on a board that is two cells too large.
        let (right, bottom) = (self.width as i64 - 1, self.height as i64 - 1);
        let is_rim = |at: Point| [0, right].contains(&at.x) || [0, bottom].contains(&at.y);
        let piped =
            self.signs.iter().filter(|it| is_rim(it.at) && it.place.text.contains(rows::is_pipe));
        let is_loose = || position.steps().iter().any(|it| it.pair.is_none() && it.from == first);
        if piped.count() as i64 == 2 * (right + bottom) && is_loose() {
            let cause = "this looks like a frame around the board; expected only its cells";
            return Err(first_place.refuse(cause));
        }
        Ok(Some(position))
    }

    /// Notes on marks that other programs use for something else. Here they have only one reading.
    fn notes(&self, board: &Board) -> Vec<String> {
        let colours = [('*', "a hole is `#`, and an empty cell `.`"), ('-', PIPES)].into_iter();
        let colours = colours.filter(|it| board.pairs().iter().any(|pair| pair.mark == it.0));
        let note = |(mark, advice)| format!("the two `{mark}` are read as a colour; {advice}");
        let mut notes = colours.map(note).collect_vec();
        let is_full = self.pipes.is_empty() && self.signs.len() == self.width * self.height;
        if is_full && (self.is_spaced_dots(board) || board.dead_end().is_some()) {
            let size = format!("the board is {}×{}, with no empty cell", self.width, self.height);
            notes.push(format!("{size}; `#` is a hole, and `.` an empty cell"));
        }
        notes
    }

    fn check_pairs(&self, colours: &[Colour]) -> Parsed<()> {
        if colours.is_empty() {
            let cause = "this board has no dots; expected a letter at each end of a path";
            return Err(self.first_line.refuse(cause));
        }
        // A mark that was meant for empty cells is the likeliest cause, and the commonest mark.
        let mut unpaired = colours.iter().filter(|it| it.2 != 2).sorted_by_key(|it| Reverse(it.2));
        let Some(&(token, _, count)) = unpaired.next() else { return Ok(()) };
        let name = |token| self.with(token).next().map_or("", |sign| sign.place.text);
        let is_full = self.signs.len() == self.width * self.height;
        let hint = match (token, unpaired.next()) {
            _ if self.shape != Shape::Square && !self.pipes.is_empty() => {
                "among hexes, type `.` in the cell where a pipe ends"
            }
            (Token::Mark('_' | '-'), _) => "on a board that uses `.`, only `.` is empty",
            (_, Some(other)) if is_full && other.2 > 2 => {
                "this looks like a solution; a board has only the two ends of each path"
            }
            _ if count > 4 => {
                "if it stands for an empty cell, use `.`; a board is not its solution"
            }
            (_, Some((other, dots, _))) => &format!(
                "{} at {} is unpaired too, and a blank line ends a board",
                name(*other),
                dots[0]
            ),
            _ if count == 1 => "a blank line ends a board",
            _ => "each pair needs a mark of its own",
        };
        let dots = self.with(token).map(|sign| sign.at).take(4).collect_vec();
        let times = if count == 1 { "once".into() } else { format!("{count} times") };
        let (places, more) = (dots.iter().join(" and "), if count > 4 { " and more" } else { "" });
        let cause = format!("colour {} appears {times}, at {places}{more}", name(token));
        Err(self.error(dots[count.min(3) - 1], format!("{cause}; expected exactly twice ({hint})")))
    }
}
