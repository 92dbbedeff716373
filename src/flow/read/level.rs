//! The last step of every format: pairing up a raw board's dots, and laying its pipes.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::raw::{RawBoard, RawCell, Token, two_readings};
use super::rules::Rules;
use crate::flow::board::builder::Element;
use crate::flow::board::position::Position;
use crate::flow::board::print::{ON_BRIDGE, pipe_sides};
use crate::flow::board::{Board, Pair, Shape, spare_marks};
use crate::text::{Line, Parsed, Separator, rows};
use crate::utils::Point;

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

impl RawBoard<'_> {
    pub fn level(mut self, rules: Rules, walls: &Walls<'_>) -> Parsed<Level> {
        if let Some((.., pipe)) = self.pipes.first().filter(|_| !rules.in_play) {
            return Err(pipe.refuse("found a pipe; expected a board, not its solution"));
        } else if rules.hex && self.shape == Shape::Square {
            return Err(self.first_line.refuse("this format has no hexes"));
        }
        self.drop_path_letters();
        // A finished level has no empty cell to show that `0` or `_` is a colour, but its pipes do.
        let doubtful = self.cells.iter().filter(|it| "0_-".contains(it.place.text));
        if !self.pipes.is_empty()
            && let Ok(level) = self.build(rules, walls)
            && let Some(position) = level.position.as_ref().filter(|it| it.is_complete())
            && doubtful.clone().all(|cell| !position.links[cell.at].is_empty())
        {
            return Ok(level);
        }
        self.drop_empty_cells()?;
        let level = self.build(rules, walls)?;
        let is_all_dots = 2 * level.board.pairs().len() == self.width * self.height;
        if is_all_dots && self.layout == Separator::Spaces && self.first_line.text.contains("  ") {
            let cause = "the spaces could be empty cells, or only separate the dots; type `.` for \
                         an empty cell, or leave one space between two dots";
            return Err(self.first_line.refuse(cause));
        }
        let could_be_bridges = || is_possible(self.build(Rules { bridges: true, ..rules }, walls));
        for &Pair { mark, dots, .. } in level.board.pairs() {
            let end_rows = self.height == 2 && dots.map(|dot| dot.x + 1) == [self.width as i64; 2];
            let other = match mark {
                '+' if could_be_bridges() => "bridges; put `rules: bridges` above the rows",
                ',' | ';' if end_rows => "only the ends of the rows; delete them",
                _ => continue,
            };
            return Err(self.place(dots[0]).refuse(two_readings(mark, other)));
        }
        Ok(level)
    }

    /// Among hexes, a letter between two pipes is part of a path, and not a dot.
    fn drop_path_letters(&mut self) {
        if self.shape == Shape::Square {
            return;
        }
        let ends = self.pipes.iter().flat_map(|&(at, side, _)| [at, self.shape.beyond(at, side)]);
        let on_paths: HashSet<_> = ends.duplicates().collect();
        self.cells.retain(|cell| cell.token == Token::Hole || !on_paths.contains(&cell.at));
    }

    /// Where a cell is written, or the first row if that cell is empty.
    fn place(&self, at: Point) -> Line<'_> {
        self.cells.iter().find(|cell| cell.at == at).map_or(self.first_line, |cell| cell.place)
    }

    fn build(&self, rules: Rules, walls: &Walls<'_>) -> Parsed<Level> {
        let mut builder = rules.applied_to(Board::builder(self.width, self.height));
        let has_bridges = rules.bridges || self.with(Token::Mark('+')).count() != 2;
        let mut colours: Vec<Colour> = Vec::with_capacity(self.cells.len() / 2);
        for &RawCell { at, token, place } in &self.cells {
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
        let built =
            elements.fold(builder, |builder, &it| builder.with(it)).shape(self.shape).build();
        let board = built.map_err(|fault| {
            let wall = walls.iter().find(|(wall, _)| Some(*wall) == fault.element);
            wall.map_or(self.place(fault.cell()), |&(_, line)| line).refuse(fault)
        })?;
        Ok(Level { position: self.position(&board)?, notes: self.notes(&board), board })
    }

    /// The pipes on `board`, if any are drawn.
    fn position(&self, board: &Board) -> Parsed<Option<Position>> {
        let Some((.., first)) = self.pipes.first() else { return Ok(None) };
        let mut position = Position::new(board.clone());
        for &(at, side, place) in &self.pipes {
            position.draw(at, side).map_err(|fault| place.refuse(fault.cause()))?;
        }
        // A frame would otherwise be read as a loop of pipe, on a board that is two cells too large.
        let (right, bottom) = (self.width as i64 - 1, self.height as i64 - 1);
        let is_rim = |at: Point| [0, right].contains(&at.x) || [0, bottom].contains(&at.y);
        let loose = position.steps().into_iter().filter(|step| step.pair.is_none());
        if loose.filter(|it| is_rim(it.from) && is_rim(it.to)).count() as i64
            == 2 * (right + bottom)
        {
            return Err(first.refuse("this looks like a frame; expected only the board's cells"));
        }
        Ok(Some(position))
    }

    /// Notes on marks that other programs use for something else. Here they have only one reading.
    fn notes(&self, board: &Board) -> Vec<String> {
        let pair = board.pairs().iter().find(|pair| matches!(pair.mark, '*' | '-'));
        let is_full = self.pipes.is_empty() && self.cells.len() == self.width * self.height;
        let fact = match pair {
            Some(pair) => format!("the two `{}` are read as a colour", pair.mark),
            None if is_full && board.dead_end().is_some() => "this board has no empty cell".into(),
            None => return Vec::new(),
        };
        vec![format!("{fact}: `#` is a hole, and `.` an empty cell; {PIPES}")]
    }

    fn check_pairs(&self, colours: &[Colour]) -> Parsed<()> {
        if colours.is_empty() {
            let cause = "this board has no dots; expected a letter at each end of a path";
            return Err(self.first_line.refuse(cause));
        }
        // A mark that was meant for empty cells is the likeliest cause, and the commonest mark.
        let mut unpaired = colours.iter().filter(|it| it.2 != 2).sorted_by_key(|it| Reverse(it.2));
        let Some(&(token, _, count)) = unpaired.next() else { return Ok(()) };
        let is_full = self.cells.len() == self.width * self.height;
        let name = |at| self.place(at).text;
        let other = unpaired.next().map(|&(_, [at, _], _)| format!("{} at {at}", name(at)));
        let hint = match (token, other) {
            _ if self.shape != Shape::Square && !self.pipes.is_empty() => {
                "among hexes, type `.` in the cell where a pipe ends"
            }
            (Token::Mark('_' | '-'), _) => "on a board that uses `.`, only `.` is empty",
            _ if count > 4 || is_full && count > 2 => {
                "this looks like a solution; an empty cell is `.`"
            }
            (_, Some(other)) => &format!("{other} is unpaired too; a blank line ends a board"),
            _ if count == 1 => "a blank line ends a board",
            _ => "each pair needs a mark of its own",
        };
        let dots = self.with(token).map(|cell| cell.at).take(4).collect_vec();
        let times = if count == 1 { "once".into() } else { format!("{count} times") };
        let (places, more) = (dots.iter().join(" and "), if count > 4 { " and more" } else { "" });
        let cause = format!("colour {} appears {times}, at {places}{more}", name(dots[0]));
        Err(self.place(dots[count.min(3) - 1]).refuse(format!("{cause}; expected twice ({hint})")))
    }
}
