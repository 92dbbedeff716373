//! From cells to a board, which is the last step of every format: pairing up the dots.

use std::cmp::Reverse;

use itertools::Itertools;

use super::rules::Rules;
use super::table::{Token, is_pipe};
use crate::flow::board::spare_marks;
use crate::flow::builder::Builder;
use crate::flow::{Board, Pair};
use crate::utils::text::Line;
use crate::utils::{Grid, ParseError, Point};

const BRIDGE: Token = Token::Mark('+');

/// Makes an error of a cause at a cell.
pub type Locator<'a> = dyn Fn(Point, String) -> ParseError + 'a;

/// What about the text may explain an unpaired dot.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub starts_with_word: bool,
    pub has_company: bool,
}

/// The dots, holes and bridges of `tokens`, under `rules`.
pub fn parts(
    mut tokens: Grid<Token>,
    rules: Rules,
    hints: Hints,
    error: &Locator<'_>,
) -> Result<Builder, ParseError> {
    let mut builder = rules.applied_to(Board::builder(tokens.width(), tokens.height()));
    let places = |token| tokens.points().filter(|&at| tokens[at] == token).collect_vec();
    let (holes, pluses) = (places(Token::Hole), places(BRIDGE));
    if rules.bridges || pluses.len() != 2 {
        for cell in pluses {
            tokens[cell] = Token::Empty;
            builder = builder.bridge(cell);
        }
    }
    builder.pairs = pair_up(hints, &tokens, error)?;
    Ok(holes.into_iter().fold(builder, Builder::hole))
}

/// The board of a format that has only square cells.
pub fn board(tokens: Grid<Token>, rules: Rules, error: &Locator<'_>) -> Result<Board, ParseError> {
    if rules.hex {
        return Err(error(Point::default(), "this format has no hexes".into()));
    }
    parts(tokens, rules, Hints::default(), error)?
        .build()
        .map_err(|fault| error(fault.cell(), fault.to_string()))
}

/// [`board`], from at least one row of cells as they are written on its line.
pub fn board_of_rows(
    rows: &[(Line<'_>, Vec<&str>)],
    token: impl Fn(Line<'_>, &str) -> Result<Token, ParseError>,
    rules: Rules,
) -> Result<Board, ParseError> {
    let (first, width) = (rows[0].0, rows[0].1.len());
    if width.max(rows.len()) > Board::MAX_SIDE {
        return Err(first.error(
            first.text,
            format!("the board is over the limit of {} cells a side", Board::MAX_SIDE),
        ));
    } else if let Some((line, cells)) = rows.iter().find(|row| row.1.len() != width) {
        let cause =
            format!("this row has {} cells; expected {width}, as in the first", cells.len());
        return Err(line.error(cells.first().unwrap_or(&line.text), cause));
    }
    let cells = rows.iter().flat_map(|(line, cells)| cells.iter().map(|cell| token(*line, cell)));
    let cells: Vec<_> = cells.try_collect()?;
    let tokens =
        Grid::from_fn(width, rows.len(), |at| cells[at.y as usize * width + at.x as usize]);
    board(tokens, rules, &|at, cause| {
        let (line, cells) = &rows[at.y as usize];
        line.error(cells[at.x as usize], cause)
    })
}

fn pair_up(
    hints: Hints,
    tokens: &Grid<Token>,
    error: &Locator<'_>,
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
            unpaired(hints, *token, dots, faulty.next()),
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
    hints: Hints,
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
        _ if dots[0].y == 0 && hints.starts_with_word => {
            " (if this line is a title, start it with `# `)".into()
        }
        _ if hints.has_company => " (a blank line ends a board)".into(),
        (_, Some((other, dots))) => format!(" ({} at {} is unpaired too)", name(*other), dots[0]),
        _ => String::new(),
    };
    format!(
        "colour {} appears {times}, at {places}{more}; expected exactly twice{hint}",
        name(token)
    )
}
