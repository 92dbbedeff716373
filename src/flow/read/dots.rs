//! Pairs up the dots of a table.

use std::cmp::Reverse;

use itertools::Itertools;

use super::table::{Table, Token, is_pipe};
use crate::flow::board::spare_marks;
use crate::flow::{Board, Pair};
use crate::utils::{Grid, ParseError, Point};

/// The pairs among `tokens`, the cells of `table`. `error` locates a cause at a cell.
pub fn pair_up(
    table: &Table<'_>,
    tokens: &Grid<Token>,
    error: &dyn Fn(Point, String) -> ParseError,
) -> Result<Vec<Pair>, ParseError> {
    let mut colors: Vec<(Token, Vec<Point>)> = Vec::new();
    for point in tokens.points() {
        let token = tokens[point];
        match token {
            Token::Empty | Token::Hole => continue,
            Token::Mark(mark) if is_pipe(mark) => {
                return Err(error(
                    point,
                    "found a pipe; expected a board, not its solution".into(),
                ));
            }
            _ => {}
        }
        if let Some((_, dots)) = colors.iter_mut().find(|(color, _)| *color == token) {
            dots.push(point);
        } else if colors.len() == Board::MAX_PAIRS {
            return Err(error(point, format!("over the limit of {} colours", Board::MAX_PAIRS)));
        } else {
            colors.push((token, vec![point]));
        }
    }
    if colors.is_empty() {
        return Err(error(
            Point::default(),
            "this board has no dots; expected a letter at each end of a path".into(),
        ));
    }
    // A mark used for empty cells is the likeliest cause, and the commonest of the faulty ones.
    let mut faulty = colors
        .iter()
        .filter(|(_, dots)| dots.len() != 2)
        .sorted_by_key(|(_, dots)| Reverse(dots.len()));
    if let Some((token, dots)) = faulty.next() {
        return Err(error(
            dots[dots.len().min(3) - 1],
            unpaired(table, *token, dots, faulty.next()),
        ));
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
    Ok(pairs.collect())
}

fn unpaired(
    table: &Table<'_>,
    token: Token,
    dots: &[Point],
    other: Option<&(Token, Vec<Point>)>,
) -> String {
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
    format!(
        "colour {} appears {times}, at {places}{more}; expected exactly twice{hint}",
        name(token)
    )
}
