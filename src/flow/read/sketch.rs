//! A board as it was written, and the last step of every format: pairing up the dots.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use super::rules::Rules;
use crate::flow::board::{Board, Pair, Shape, spare_marks};
use crate::flow::builder::Element;
use crate::flow::position::Position;
use crate::flow::print::{ON_BRIDGE, pipe_sides};
use crate::utils::reading::rows::{self, Row, Separator, is_pipe};
use crate::utils::text::{self, Line};
use crate::utils::{Direction, ParseError, Point};

const PIPES: &str = "pipes typed as ─ │ ┌ ┐ └ ┘";

pub fn too_large() -> String {
    format!("the board is over the limit of {} cells a side", Board::MAX_SIDE)
}

/// What a cell says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Empty,
    Hole,
    Mark(char),
    Number(u64),
}

/// A cell that is not known to be empty.
#[derive(Clone, Copy)]
pub struct Sign<'a> {
    pub at: Point,
    pub token: Token,
    /// Its line, with the cell as the text.
    pub place: Line<'a>,
}

/// A side of a cell that a pipe leaves by.
#[derive(Clone, Copy)]
pub struct Pipe<'a> {
    pub at: Point,
    pub side: Direction,
    /// Its line, with its character as the text.
    pub place: Line<'a>,
}

/// What a sketch turns out to be.
pub struct Level {
    pub board: Board,
    pub position: Option<Position>,
    pub notes: Vec<String>,
}

/// The cells of a board or a solution, and what is drawn between them.
#[derive(Default)]
pub struct Sketch<'a> {
    pub width: usize,
    pub height: usize,
    pub shape: Shape,
    /// In reading order.
    pub signs: Vec<Sign<'a>>,
    pub elements: Vec<Element>,
    pub pipes: Vec<Pipe<'a>>,
    pub notes: Vec<String>,
    /// The layout that the cells come from, which decides what digits and dashes mean.
    layout: Separator,
    first_line: Line<'a>,
    has_periods: bool,
    /// Whether some empty cell is a blank field or `-1`.
    has_blanks: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(first_line: Line<'a>, layout: Separator) -> Self {
        /// Enough for the dots of any level of the game.
        const USUAL_SIGNS: usize = 32;
        Self { signs: Vec::with_capacity(USUAL_SIGNS), layout, first_line, ..Self::default() }
    }

    pub fn read(
        rows: &(impl Iterator<Item = Row<'a>> + Clone),
        layout: Separator,
    ) -> Result<Self, ParseError> {
        let mut sketch =
            Self::new(rows.clone().next().map(|it| it.line).unwrap_or_default(), layout);
        (sketch.width, sketch.height) =
            rows::read_rectangle(rows, None, |line, at, cell| sketch.add(line, at, cell))?;
        Ok(sketch)
    }

    /// Adds the cell that is written as `cell` on `line`.
    #[inline]
    pub fn add(&mut self, line: &Line<'a>, at: Point, cell: &'a str) -> Result<(), ParseError> {
        if at.x.max(at.y) >= Board::MAX_SIDE as i64 {
            return Err(line.error(cell, too_large()));
        } else if cell == "." {
            self.has_periods = true;
            return Ok(());
        }
        self.add_sign(line.part(cell), at)
    }

    fn add_sign(&mut self, place: Line<'a>, at: Point) -> Result<(), ParseError> {
        let (cell, is_list) = (place.text, self.layout == Separator::List);
        let has_numbers = !matches!(self.layout, Separator::Packed | Separator::Drawn);
        let is_minus_one = cell.strip_prefix('-').and_then(rows::number) == Some(1);
        let token =
            match (has_numbers.then(|| rows::number(cell)).flatten(), cell.chars().exactly_one()) {
                (Some(number), _) => Token::Number(number),
                _ if is_list && matches!(cell, "" | " " | "_" | "-" | "null" | "None") => {
                    return Ok(());
                }
                _ if cell.is_empty() || is_minus_one => {
                    self.has_blanks = true;
                    return Ok(());
                }
                (_, Ok('#')) => Token::Hole,
                (_, Ok(mark)) if mark.is_whitespace() || text::is_unprintable(mark) => {
                    let expected = "expected `.` for an empty cell, `#` for a hole, or a dot";
                    return Err(place.error(cell, format!("found {mark:?}; {expected}")));
                }
                (_, Ok(mark)) if is_pipe(mark) => {
                    let sides = pipe_sides(mark).unwrap_or_default().into_iter();
                    self.pipes.extend(sides.map(|side| Pipe { at, side, place }));
                    Token::Mark(mark)
                }
                (_, Ok(mark)) => Token::Mark(mark),
                _ if !has_numbers => {
                    return Err(place.error(cell, "expected a space or `|` between two cells"));
                }
                _ => {
                    return Err(
                        place.error(cell, "expected one character or a whole number for each cell")
                    );
                }
            };
        self.signs.push(Sign { at, token, place });
        Ok(())
    }

    fn name(&self, token: Token) -> &str {
        self.with(token).next().map_or("", |sign| sign.place.text)
    }

    fn with(&self, token: Token) -> impl Iterator<Item = &Sign<'a>> {
        self.signs.iter().filter(move |sign| sign.token == token)
    }

    pub fn note_colour(&mut self, mark: char, advice: &str) {
        self.notes.push(format!("the two `{mark}` are read as a colour; {advice}"));
    }

    /// Drops the `_`, `-` and `0` that stand for empty cells.
    pub fn drop_empty_marks(&mut self) {
        let is_doubtful =
            |sign: &Sign<'_>| matches!(sign.token, Token::Mark('_' | '-' | '0') | Token::Number(0));
        if !self.signs.iter().any(is_doubtful) {
            return;
        }
        for token in [Token::Mark('_'), Token::Mark('-'), Token::Mark('0'), Token::Number(0)] {
            let count = self.with(token).count();
            let is_colour = match token {
                Token::Number(_) => self.has_blanks && count == 2,
                _ if self.layout == Separator::Drawn || token == Token::Mark('0') => {
                    self.has_periods || count == 2
                }
                _ => self.has_periods,
            };
            if is_colour || count == 0 {
                continue;
            }
            self.signs.retain(|sign| sign.token != token);
            if token == Token::Number(0) && self.has_blanks {
                let size = format!("{}×{}", self.width, self.height);
                self.notes.push(format!(
                    "blank fields are read as empty cells, as `0` is, so the board is {size}"
                ));
            } else if token == Token::Number(0) && count == 2 && self.has_periods {
                self.notes.push(
                    "the two `0` are read as empty cells; a colour needs another mark".into(),
                );
            }
        }
    }

    /// An error at a cell, or at the first row if that cell is empty.
    fn error(&self, at: Point, cause: impl Display) -> ParseError {
        let place =
            self.signs.iter().find(|sign| sign.at == at).map_or(self.first_line, |it| it.place);
        place.refuse(cause)
    }

    /// The level under `rules`, with the `walls` of its `wall` lines.
    pub fn level(
        mut self,
        rules: Rules,
        walls: &[(Element, Line<'_>)],
    ) -> Result<Level, ParseError> {
        if let Some(pipe) = self.pipes.first().filter(|_| !rules.in_play) {
            return Err(pipe.place.refuse("found a pipe; expected a board, not its solution"));
        } else if rules.hex && self.shape == Shape::Square {
            return Err(self.error(Point::default(), "this format has no hexes"));
        }
        self.drop_path_letters();
        self.drop_empty_marks();
        let mut builder =
            rules.applied_to(Board::builder(self.width, self.height)).shape(self.shape);
        let has_bridges = rules.bridges || self.with(Token::Mark('+')).count() != 2;
        // Each colour with its first two dots, and how many it has.
        let mut colours: Vec<(Token, [Point; 2], usize)> = Vec::with_capacity(self.signs.len() / 2);
        for &Sign { at, token, .. } in &self.signs {
            let mark = if let Token::Mark(mark) = token { mark } else { ' ' };
            if token == Token::Hole {
                builder = builder.hole(at);
            } else if mark == '+' && has_bridges || ON_BRIDGE.contains(&mark) {
                builder = builder.bridge(at);
            } else if is_pipe(mark) {
                pipe_sides(mark).ok_or_else(|| self.error(at, format!("expected {PIPES}")))?;
            } else if let Some((_, dots, count)) = colours.iter_mut().find(|it| it.0 == token) {
                (dots[1], *count) = (at, *count + 1);
            } else if colours.len() == Board::MAX_PAIRS {
                return Err(
                    self.error(at, format!("over the limit of {} colours", Board::MAX_PAIRS))
                );
            } else {
                colours.push((token, [at; 2], 1));
            }
        }
        self.check_pairs(&colours)?;
        let mut spare =
            spare_marks().filter(|&mark| colours.iter().all(|it| it.0 != Token::Mark(mark)));
        let pair = |&(token, dots, _): &(Token, _, _)| match token {
            Token::Mark(mark) => Pair { mark, dots, number: None },
            Token::Number(number) => {
                Pair { mark: spare.next().unwrap_or('?'), dots, number: Some(number) }
            }
            Token::Empty | Token::Hole => unreachable!("only dots have colours"),
        };
        builder.pairs = colours.iter().map(pair).collect();
        let elements = self.elements.iter().chain(walls.iter().map(|(wall, _)| wall));
        let board =
            elements.fold(builder, |builder, &it| builder.with(it)).build().map_err(|fault| {
                match walls.iter().find(|(wall, _)| Some(*wall) == fault.element) {
                    Some((_, line)) => line.refuse(fault),
                    None => self.error(fault.cell(), fault),
                }
            })?;
        self.note_doubtful_marks(&board);
        Ok(Level { position: self.position(&board)?, board, notes: self.notes })
    }

    fn note_doubtful_marks(&mut self, board: &Board) {
        let marks = || board.pairs().iter().map(|pair| pair.mark);
        for mark in marks() {
            match mark {
                '+' => self.note_colour(mark, "for bridges, put `rules: bridges` above the rows"),
                '*' => self.note_colour(mark, "a hole is `#`, and an empty cell `.`"),
                ',' | ';' | '…' => self.note_colour(mark, "each character of a row is one cell"),
                '-' => self.note_colour(mark, "pipes are typed as ─ │ ┌ ┐ └ ┘"),
                '0' if marks().all(|it| it.is_ascii_digit()) => {
                    self.note_colour(mark, "an empty cell is `.`");
                }
                _ => {}
            }
        }
        let is_full = self.signs.len() == self.width * self.height;
        let size = || format!("{}×{}", self.width, self.height);
        if self.has_blanks && self.has_periods {
            let note = format!(
                "blank fields are read as empty cells, as `.` is, so the board is {}",
                size()
            );
            self.notes.push(note);
        } else if 2 * marks().count() == self.width * self.height
            && self.layout == Separator::Spaces
        {
            let note = format!(
                "spaces only separate cells, so the board is {}; an empty cell is `.`",
                size()
            );
            self.notes.push(note);
        }
        if is_full && self.with(Token::Hole).next().is_some() && board.dead_end().is_some() {
            self.notes
                .push("this board has no empty cell: `#` is a hole, and `.` an empty cell".into());
        }
    }

    fn check_pairs(&self, colours: &[(Token, [Point; 2], usize)]) -> Result<(), ParseError> {
        // A mark that was meant for empty cells is the likeliest cause, and the commonest mark.
        let mut unpaired = colours.iter().filter(|it| it.2 != 2).sorted_by_key(|it| Reverse(it.2));
        let (Some(&(token, _, count)), other) = (unpaired.next(), unpaired.next()) else {
            let cause = "this board has no dots; expected a letter at each end of a path";
            return if colours.is_empty() {
                Err(self.error(Point::default(), cause))
            } else {
                Ok(())
            };
        };
        let is_full = self.signs.len() == self.width * self.height;
        let hint = match (token, other) {
            _ if self.shape != Shape::Square && !self.pipes.is_empty() => {
                " (among hexes, type `.` in the cell where a pipe ends)".into()
            }
            (Token::Mark('_' | '-'), _) => " (on a board that uses `.`, only `.` is empty)".into(),
            (_, Some(other)) if is_full && other.2 > 2 => {
                " (this looks like a solution; a board has only the two ends of each path)".into()
            }
            _ if count > 4 => {
                " (if it stands for an empty cell, use `.`; a board is not its solution)".into()
            }
            (_, Some((other, dots, _))) => {
                format!(" ({} at {} is unpaired too)", self.name(*other), dots[0])
            }
            _ => String::new(),
        };
        let dots = self.with(token).map(|sign| sign.at).take(4).collect_vec();
        let times = if count == 1 { "once".into() } else { format!("{count} times") };
        let (places, more) = (dots.iter().join(" and "), if count > 4 { " and more" } else { "" });
        let cause = format!(
            "colour {} appears {times}, at {places}{more}; expected exactly twice{hint}",
            self.name(token)
        );
        Err(self.error(dots[count.min(3) - 1], cause))
    }
}
