//! A board as it was written, and which of its marks stand for empty cells.

use itertools::Itertools;

use crate::flow::board::builder::Element;
use crate::flow::board::print::pipe_sides;
use crate::flow::board::{Board, Shape};
use crate::text::rectangle::{self, Rows};
use crate::text::{Line, Parsed, Row, Separator, rows};
use crate::utils::error::is_unprintable;
use crate::utils::{Direction, ParseError, Point};

/// A test checks that this names [`Board::MAX_SIDE`].
pub const TOO_LARGE: &str = "the board is over the limit of 100 cells a side";

/// What a cell says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Empty,
    Hole,
    Mark(char),
    Number(u64),
}

/// A cell that is not surely empty. One that is [`Token::Empty`] is a blank field.
#[derive(Clone, Copy)]
pub struct RawCell<'a> {
    pub at: Point,
    pub token: Token,
    /// Its line, with the cell as the text.
    pub place: Line<'a>,
}

/// The cells of a board or a solution, and what is drawn between them.
#[derive(Default)]
pub struct RawBoard<'a> {
    pub width: usize,
    pub height: usize,
    pub shape: Shape,
    /// In reading order.
    pub cells: Vec<RawCell<'a>>,
    pub elements: Vec<Element>,
    /// Each side of a cell that a pipe leaves by, with the place of the pipe's character.
    pub pipes: Vec<(Point, Direction, Line<'a>)>,
    /// The layout that the cells come from, which decides what digits and dashes mean.
    pub layout: Separator,
    pub first_line: Line<'a>,
    /// A mark for an empty cell that the board uses, such as `.` or `-1`. It is `.` if there is one.
    pub empty_mark: Option<&'a str>,
}

impl<'a> RawBoard<'a> {
    pub fn new(first_line: Line<'a>, layout: Separator) -> Self {
        /// Enough for the dots of any level of the game.
        const USUAL_CELLS: usize = 32;
        Self { cells: Vec::with_capacity(USUAL_CELLS), layout, first_line, ..Self::default() }
    }

    /// With `fold`, there is one flat row, which is cut into rows of that many cells.
    pub fn read(rows: &impl Rows<'a>, layout: Separator, fold: Option<usize>) -> Parsed<Self> {
        let mut raw = Self::new(rows.clone().next().unwrap_or_default().line, layout);
        let size = rectangle::read(rows, None, |row, y| raw.add_row(row, y, fold))?;
        (raw.width, raw.height) = fold.map_or(size, |width| (width, size.0 / width));
        Ok(raw)
    }

    /// Adds the cells of row `y`, and returns their number.
    pub fn add_row(&mut self, row: Row<'a>, y: usize, fold: Option<usize>) -> Parsed<usize> {
        let at = |x| fold.map_or(Point::new(x as i64, y as i64), |it| Point::at_index(x, it));
        row.cells().try_fold(0, |x, cell| self.add(&row.line, at(x), cell).map(|()| x + 1))
    }

    /// Adds the cell that is written as `cell` on `line`.
    #[inline]
    pub fn add(&mut self, line: &Line<'a>, at: Point, cell: &'a str) -> Parsed<()> {
        if at.x.max(at.y) >= Board::MAX_SIDE as i64 {
            return Err(self.overflow(line.part(cell)));
        } else if cell == "." {
            self.empty_mark = Some(".");
            return Ok(());
        }
        self.add_token(line.part(cell), at)
    }

    /// The error for a cell past the limit. The size is to blame only if the text so far is cells.
    fn overflow(&self, place: Line<'_>) -> ParseError {
        // Each of these four could be a colour, but then stands only twice.
        let marks = self.cells.iter().filter(|it| it.place.text.contains([',', ';', ':', '(']));
        let is_other_text = marks.count() > 4 * 2;
        place.refuse(if is_other_text { "this is not a row of cells" } else { TOO_LARGE })
    }

    fn add_token(&mut self, place: Line<'a>, at: Point) -> Parsed<()> {
        let cell = place.text;
        let is_null = || matches!(cell, "" | " " | "_" | "-" | "null" | "None");
        let is_minus_one = cell.strip_prefix('-').and_then(rows::number) == Some(1);
        if is_minus_one || self.layout == Separator::List && is_null() {
            self.empty_mark.get_or_insert(cell);
            return Ok(());
        }
        let number = self.has_numbers().then(|| rows::number(cell)).flatten();
        let token = match (number, cell.chars().exactly_one()) {
            (Some(number), _) => Token::Number(number),
            _ if cell.is_empty() => Token::Empty,
            (_, Ok('#')) => Token::Hole,
            (_, Ok(mark)) if mark.is_whitespace() || is_unprintable(mark) => {
                let expected = "expected `.` for an empty cell, `#` for a hole, or a dot";
                return Err(place.refuse(format!("found {mark:?}; {expected}")));
            }
            (_, Ok(mark)) => {
                let sides = rows::is_pipe(mark).then(|| pipe_sides(mark)).flatten();
                self.pipes.extend(sides.into_iter().flatten().map(|side| (at, side, place)));
                Token::Mark(mark)
            }
            _ => return Err(place.refuse("expected one mark or number, and a gap before the next")),
        };
        self.cells.push(RawCell { at, token, place });
        Ok(())
    }

    fn has_numbers(&self) -> bool {
        !matches!(self.layout, Separator::Packed | Separator::Drawn)
    }

    pub fn with(&self, token: Token) -> impl Iterator<Item = &RawCell<'a>> {
        self.cells.iter().filter(move |cell| cell.token == token)
    }

    /// Drops the `_`, `-`, `0` and blank fields that stand for empty cells.
    pub fn drop_empty_cells(&mut self) -> Parsed<()> {
        let is_dash = |cell: &RawCell<'_>| matches!(cell.token, Token::Mark('_' | '-'));
        let has_periods = self.empty_mark == Some(".");
        if let Some(dash) = self.cells.iter().find(|&it| !has_periods && is_dash(it)) {
            self.empty_mark = Some(dash.place.text);
            self.cells.retain(|cell| !is_dash(cell));
        }
        let zero = if self.has_numbers() { Token::Number(0) } else { Token::Mark('0') };
        // Only whether there are none, two or more matters.
        let zeros = self.with(zero).take(3).map(|cell| cell.place).collect_vec();
        let has_blanks = self.drop_blank_fields(zeros.len())?;
        // With blank fields or `-1` for empty cells, colours may be numbered from 0.
        let counts_from_zero = has_blanks || self.empty_mark.is_some_and(|it| it.starts_with("-1"));
        let are_dots = match (&zeros[..], self.has_numbers(), self.empty_mark) {
            (_, false, Some(".")) | ([_, _], false, Some(_)) => true,
            ([_, _], true, _) if counts_from_zero => true,
            ([first, _], false, None) | ([first, _], true, Some(_)) => {
                return Err(first.refuse(two_readings('0', "empty cells; type those as `.`")));
            }
            _ => false,
        };
        self.cells.retain(|cell| are_dots || cell.token != zero);
        Ok(())
    }

    /// Drops the blank fields, and says whether they are the board's way to write an empty cell.
    ///
    /// A spreadsheet also leaves them around its cells, and a program may end each row with a comma.
    fn drop_blank_fields(&mut self, zeros: usize) -> Parsed<bool> {
        let Some(&first) = self.with(Token::Empty).next() else { return Ok(false) };
        let blanks = self.with(Token::Empty).map(|cell| cell.at).collect_vec();
        let (mut columns, mut rows) = ([0; Board::MAX_SIDE], [0; Board::MAX_SIDE]);
        for at in &blanks {
            columns[at.x as usize] += 1;
            rows[at.y as usize] += 1;
        }
        let (width, height) = (self.width, self.height);
        let fills = |at: &Point| columns[at.x as usize] == height || rows[at.y as usize] == width;
        let end_rows = blanks.len() == height && columns[width - 1] == height;
        let groups = columns[..width].iter().map(|&count| count < height).dedup();
        let is_doubtful = match (self.empty_mark, zeros) {
            (None, 0) => end_rows,
            // Two groups of used columns are dots with empty cells between them. One group may be
            // a board in a margin, and more may come from doubled separators.
            (None, 2) => blanks.iter().all(fills) && groups.filter(|&is_used| is_used).count() != 2,
            _ => !end_rows && blanks.iter().any(fills),
        };
        if is_doubtful {
            let cause = "a row or column of blank fields could be empty cells, or no part of the \
                         board; type `.` in them, or delete them";
            return Err(first.place.refuse(cause));
        }
        self.width -= usize::from(end_rows);
        self.cells.retain(|cell| cell.token != Token::Empty);
        Ok(!end_rows)
    }
}

/// Why two marks that could be a colour or something else are refused. `other` names that, and says
/// how to choose it.
pub fn two_readings(mark: char, other: &str) -> String {
    format!("the two `{mark}` could be a pair of dots, or {other}; for dots, type a letter")
}
