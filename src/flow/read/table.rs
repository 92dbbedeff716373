//! A table's rows as cells.

use std::ops::RangeInclusive;

use itertools::{Either, Itertools};

use super::header;
use super::rules::Rules;
use crate::flow::Board;
use crate::utils::text::{self, Line};
use crate::utils::{Grid, ParseError, Point};

/// What a cell of a table says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Empty,
    Hole,
    Mark(char),
    Number(u64),
}

/// How a row is cut into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One character each.
    Compact,
    /// Apart by any amount of space.
    Spaced,
    /// Apart by one separator each, so that a field can be blank.
    Fields(char),
}

/// Whether `field` could be one cell of a row whose cells stand apart.
pub fn is_cell(field: &str) -> bool {
    let field = field.trim_matches('"');
    field.chars().nth(1).is_none() || text::is_number(field)
}

/// Whether `mark` is a box-drawing character, as solutions are drawn with.
pub fn is_pipe(mark: char) -> bool {
    ('─'..='╿').contains(&mark)
}

/// The two numbers of a line that has nothing else.
pub fn size(line: Line<'_>) -> Option<(usize, usize)> {
    header::numbers(line)?.into_iter().collect_tuple()
}

impl Layout {
    /// The layout that at least half of `rows` have, so that one broken row does not decide.
    pub fn of(rows: &[Line<'_>]) -> Self {
        let rows = &rows[..rows.len().min(Board::MAX_SIDE)];
        let fits = |layout: &Self| {
            let apart = |&&row: &&Line<'_>| {
                layout.cells(row).nth(1).is_some() && layout.cells(row).all(is_cell)
            };
            2 * rows.iter().filter(apart).count() >= rows.len()
        };
        [Self::Fields(','), Self::Fields(';'), Self::Spaced]
            .into_iter()
            .find(fits)
            .unwrap_or(Self::Compact)
    }

    pub fn cells(self, row: Line<'_>) -> impl Iterator<Item = &str> + Clone {
        match self {
            Self::Compact => Either::Left(row.text.split_inclusive(|_| true)),
            Self::Spaced => Either::Right(Either::Left(row.text.split_whitespace())),
            Self::Fields(separator) => {
                Either::Right(Either::Right(row.raw.split(separator).map(str::trim)))
            }
        }
    }
}

/// The rows of one board or solution.
pub struct Table<'a> {
    /// The lines of numbers above the rows.
    pub header: Vec<Line<'a>>,
    pub rows: Vec<Line<'a>>,
    pub layout: Layout,
    /// What splitting the file already found wrong.
    pub fault: Option<ParseError>,
    /// Whether the file has other tables.
    pub has_company: bool,
    pub rules: Rules,
    /// The number of its first `rules:` line, and what is wrong with one.
    pub rules_line: Option<usize>,
    pub bad_rule: Option<ParseError>,
    pub wall_lines: Vec<Line<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(rows: &[Line<'a>], layout: Layout, rules: Rules) -> Self {
        Self {
            header: Vec::new(),
            rows: rows.to_vec(),
            layout,
            fault: None,
            has_company: false,
            rules,
            rules_line: None,
            bad_rule: None,
            wall_lines: Vec::new(),
        }
    }

    /// The table that results if its header is taken for rows too.
    pub fn with_header_as_rows(&self) -> Self {
        Self::new(&[&self.header[..], &self.rows].concat(), self.layout, self.rules)
    }

    pub fn lines(&self) -> RangeInclusive<usize> {
        let lines = self.header.iter().chain(&self.rows).chain(&self.wall_lines);
        let numbers = lines.map(|line| line.number()).chain(self.rules_line);
        let (first, last) = numbers.minmax().into_option().unwrap_or_default();
        first..=last
    }

    /// Whether the first row could be a title of one word, such as `Puzzle` or `level_12`.
    pub fn starts_with_word(&self) -> bool {
        let first = self.rows[0];
        let letters = first.text.chars().filter(|c| c.is_alphanumeric()).count();
        first.is_prose()
            && 4 * letters >= 3 * first.text.chars().count()
            && !first.text.contains(is_pipe)
    }

    /// An error at one of the table's cells.
    pub fn error(&self, cell: Point, cause: impl std::fmt::Display) -> ParseError {
        let row = self.rows[cell.y as usize];
        row.error(self.layout.cells(row).nth(cell.x as usize).unwrap_or(row.end()), cause)
    }

    /// The table as a rectangle of cells. `_` and `-` are marks, or else empty cells.
    pub fn tokens(&self, dashes_are_marks: bool) -> Result<Grid<Token>, ParseError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let too_long = format!("the board is over the limit of {} cells a side", Board::MAX_SIDE);
        if self.rows.len() > Board::MAX_SIDE {
            return Err(self.error(Point::new(0, Board::MAX_SIDE as i64), too_long));
        }
        let cut = |&row: &Line<'a>| self.layout.cells(row).take(Board::MAX_SIDE + 1).collect_vec();
        let rows = self.rows.iter().map(cut).collect_vec();
        // The commonest width is the right one, so that a broken first row is the one blamed.
        let alike = |width: usize| rows.iter().filter(|row| row.len() == width).count();
        let width =
            rows.iter().rev().map(Vec::len).dedup().max_by_key(|&width| alike(width)).unwrap_or(0);

        let mut tokens = Vec::with_capacity(width * rows.len());
        for (y, (row, line)) in rows.iter().zip(&self.rows).enumerate() {
            for &cell in row {
                tokens.push(
                    self.token(cell, dashes_are_marks).map_err(|cause| line.error(cell, cause))?,
                );
            }
            let at = Point::new(row.len().min(width).min(Board::MAX_SIDE) as i64, y as i64);
            if row.len() > Board::MAX_SIDE {
                return Err(self.error(at, too_long));
            }
            if row.len() != width {
                let hint =
                    if self.layout == Layout::Spaced { " (an empty cell is `.`)" } else { "" };
                return Err(self.error(
                    at,
                    format!(
                        "this row has {} cells; expected {width}, as in the others{hint}",
                        row.len()
                    ),
                ));
            }
        }
        Ok(Grid::from_fn(width, rows.len(), |cell| {
            tokens[cell.y as usize * width + cell.x as usize]
        }))
    }

    fn token(&self, cell: &str, dashes_are_marks: bool) -> Result<Token, String> {
        let apart = self.layout != Layout::Compact;
        let cell = if apart && cell.len() > 1 { cell.trim_matches('"') } else { cell };
        match (cell, cell.chars().exactly_one()) {
            ("" | ".", _) => Ok(Token::Empty),
            ("_" | "-", _) if !dashes_are_marks => Ok(Token::Empty),
            ("#", _) => Ok(Token::Hole),
            _ if apart && text::is_number(cell) => match cell.parse() {
                Ok(0) => Ok(Token::Empty),
                Ok(number) => Ok(Token::Number(number)),
                Err(_) => Err("this number is too large for a colour".into()),
            },
            (_, Ok(mark)) if mark.is_whitespace() || text::is_unprintable(mark) => Err(format!(
                "found {mark:?}; expected `.` for an empty cell, `#` for a hole, or a dot"
            )),
            (_, Ok(mark)) => Ok(Token::Mark(mark)),
            _ => Err("expected one character or a number for each cell".into()),
        }
    }
}
