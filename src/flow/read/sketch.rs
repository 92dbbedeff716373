//! Rows in which a character's place on the screen matters, read but not yet paired up.

use std::fmt::Display;

use super::table::Token;
use crate::flow::board::{Board, Shape};
use crate::utils::text::{self, Line};
use crate::utils::{Direction, Grid, ParseError, Point};

const TAB_STOP: usize = 8;

/// A character other than space, and where it stands.
#[derive(Clone, Copy)]
pub struct Sign<'a> {
    pub symbol: char,
    /// Its column on the screen, from 0.
    pub column: usize,
    line: Line<'a>,
    text: &'a str,
}

impl Sign<'_> {
    pub fn error(self, cause: impl Display) -> ParseError {
        self.line.error(self.text, cause)
    }

    pub fn too_far(self) -> ParseError {
        self.error(format!("the board is over the limit of {} cells a side", Board::MAX_SIDE))
    }
}

/// The signs of a line. Of a line that no board has room for, only enough to tell so.
pub fn signs(line: Line<'_>) -> impl Iterator<Item = Sign<'_>> {
    let all = line.raw.char_indices().scan(0, move |next, (offset, symbol)| {
        let column = *next;
        *next = if symbol == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + 1 };
        Some(Sign { symbol, column, line, text: &line.raw[offset..] })
    });
    all.filter(|sign| !sign.symbol.is_whitespace()).take(4 * Board::MAX_SIDE)
}

/// The cells of a board or a solution, and what is drawn between them.
pub struct Sketch<'a> {
    /// `None` where nothing is typed, which is a hole.
    pub cells: Grid<Option<Sign<'a>>>,
    pub shape: Shape,
    pub walls: Vec<[Point; 2]>,
    pub warped_rows: Vec<i64>,
    pub warped_columns: Vec<i64>,
    /// The pipes between hexes, each by the lower of its cells.
    pub pipes: Vec<(Point, Direction)>,
}

impl<'a> Sketch<'a> {
    pub fn new(cells: Grid<Option<Sign<'a>>>, shape: Shape) -> Self {
        let (warped_rows, warped_columns) = (Vec::new(), Vec::new());
        Self { cells, shape, walls: Vec::new(), warped_rows, warped_columns, pipes: Vec::new() }
    }

    /// An error at a cell, or at the first one if that is not typed.
    pub fn error(&self, cell: Point, cause: impl Display) -> ParseError {
        let first = || self.cells.rows().flatten().find_map(|&sign| sign);
        match self.cells.get(cell).copied().flatten().or_else(first) {
            Some(sign) => sign.error(cause),
            None => ParseError::whole(cause.to_string()),
        }
    }

    pub fn tokens(&self) -> Result<Grid<Token>, ParseError> {
        let signs = || self.cells.rows().flatten().flatten();
        if let Some(sign) = signs().find(|sign| text::is_unprintable(sign.symbol)) {
            return Err(sign.error(format!(
                "found {:?}; expected `.` for an empty cell, `#` for a hole, or a dot",
                sign.symbol
            )));
        }
        let count = |symbol| signs().filter(|sign| sign.symbol == symbol).count();
        let has_periods = count('.') > 0;
        let stand_ins = ['_', '-', '0'].map(|mark| (!has_periods && count(mark) != 2, mark));
        Ok(Grid::from_fn(self.cells.width(), self.cells.height(), |point| {
            match self.cells[point].map(|sign| sign.symbol) {
                None | Some('#') => Token::Hole,
                Some(mark) if mark == '.' || stand_ins.contains(&(true, mark)) => Token::Empty,
                Some(mark) => Token::Mark(mark),
            }
        }))
    }
}
