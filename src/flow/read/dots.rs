//! Pairs up the dots of a table.

use std::cmp::Reverse;

use itertools::Itertools;

use super::table::{Table, Token, is_pipe};
use crate::flow::board::spare_marks;
use crate::flow::{Board, Pair};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

/// The board that `tokens`, the cells of `table`, spell.
fn pair_up(table: &Table<'_>, tokens: &Grid<Token>) -> Result<Board, ParseError> {
    let mut colors: Vec<(Token, Vec<Point>)> = Vec::new();
    for point in tokens.points() {
        let token = tokens[point];
        match token {
            Token::Empty | Token::Hole => continue,
            Token::Mark(mark) if is_pipe(mark) => {
                return Err(table.error(point, "found a pipe; expected a board, not its solution"));
            }
            _ => {}
        }
        if let Some((_, dots)) = colors.iter_mut().find(|(color, _)| *color == token) {
            dots.push(point);
        } else if colors.len() == Board::MAX_PAIRS {
            return Err(
                table.error(point, format!("over the limit of {} colours", Board::MAX_PAIRS))
            );
        } else {
            colors.push((token, vec![point]));
        }
    }
    if colors.is_empty() {
        return Err(table.error(
            Point::default(),
            "this board has no dots; expected a letter at each end of a path",
        ));
    }
    // A mark used for empty cells is the likeliest cause, and the commonest of the faulty ones.
    let mut faulty = colors
        .iter()
        .filter(|(_, dots)| dots.len() != 2)
        .sorted_by_key(|(_, dots)| Reverse(dots.len()));
    if let Some((token, dots)) = faulty.next() {
        return Err(unpaired(table, *token, dots, faulty.next()));
    }

    let mut spare =
        spare_marks().filter(|&mark| colors.iter().all(|(color, _)| *color != Token::Mark(mark)));
    let pairs = colors.iter().map(|(token, dots)| {
        let (mark, number) = match *token {
            Token::Mark(mark) => (Some(mark), None),
            Token::Number(number) => (spare.next(), Some(number)),
            Token::Empty | Token::Hole => (None, None),
        };
        Pair { mark: mark.unwrap_or('?'), dots: [dots[0], dots[1]], number }
    });
    Ok(Board::new(tokens.width(), tokens.height(), pairs.collect(), |point| {
        tokens[point] != Token::Hole
    }))
}

fn unpaired(
    table: &Table<'_>,
    token: Token,
    dots: &[Point],
    other: Option<&(Token, Vec<Point>)>,
) -> ParseError {
    let name = |token| match token {
        Token::Mark(mark) => mark.to_string(),
        Token::Number(number) => number.to_string(),
        Token::Empty | Token::Hole => String::new(),
    };
    let times = if dots.len() == 1 { "once".into() } else { format!("{} times", dots.len()) };
    let places = dots.iter().take(4).join(" and ");
    let more = if dots.len() > 4 { " and more" } else { "" };
    let hint = match (token, other) {
        (Token::Mark('_' | '-'), _) => " (on a board that uses `.`, only `.` is empty)".into(),
        _ if dots.len() > 4 => " (if it stands for an empty cell, use `.`)".into(),
        _ if dots[0].y == 0 && table.starts_with_word() => {
            " (if this line is a title, start it with `# `)".into()
        }
        _ if table.has_company => " (a blank line ends a board)".into(),
        (_, Some((other, dots))) => format!(" ({} at {} is unpaired too)", name(*other), dots[0]),
        _ => String::new(),
    };
    let cause = format!(
        "colour {} appears {times}, at {places}{more}; expected exactly twice{hint}",
        name(token)
    );
    table.error(dots[dots.len().min(3) - 1], cause)
}

impl Table<'_> {
    /// Drops a first row that can only be a title: it reads as a word, is not as wide as the rows
    /// below, and those are a board without it.
    pub fn without_title(self) -> Self {
        let [first, below @ ..] = &self.rows[..] else { return self };
        if below.is_empty() || !self.starts_with_word() {
            return self;
        }
        let rest = Self {
            size_line: None,
            rows: below.to_vec(),
            layout: self.layout,
            fault: None,
            has_company: false,
        };
        let widths = [*first, below[0]].map(|row| self.layout.cells(row).count());
        let has_marks = first.text.contains(['.', '_', '-', '#']);
        let could_be_row = widths[0].abs_diff(widths[1]) <= usize::from(has_marks);
        if !could_be_row && rest.board().is_ok() { rest } else { self }
    }

    /// The table as a board.
    pub fn board(&self) -> Result<Board, ParseError> {
        let is_period =
            |&row: &Line<'_>| self.layout.cells(row).take(Board::MAX_SIDE).contains(&".");
        let dashes_are_marks = self.rows.iter().take(Board::MAX_SIDE).any(is_period);
        pair_up(self, &self.tokens(dashes_are_marks)?)
    }
}
