//! Reads a grid from text, literally: nothing is taken for a title, a comment or a margin.

use itertools::Itertools;

use super::cells::Grid;
use crate::utils::ParseError;

/// The most cells in a padded grid (256 MiB of `char`). Without a limit, one long line and many
/// empty ones would need memory in the square of the text's length.
const MAX_PADDED_CELLS: usize = 1 << 26;

/// How many rows are compared to find the expected width, so that an error names the odd row even
/// when that is the first.
const ROWS_SAMPLED: usize = 9;

impl<T> Grid<T> {
    /// Reads one row from each line and one cell from each character. `cell` returns `None` for a
    /// character that is not allowed.
    ///
    /// A byte-order mark, carriage returns, and empty lines before and after the grid are dropped.
    /// Every other character is a cell, including spaces.
    ///
    /// ```
    /// use twisty_grids::utils::Grid;
    ///
    /// let is_wall = |mark| ".#".find(mark).map(|index| index == 1);
    /// assert_eq!(Grid::parse_with(".#\r\n..\r\n", is_wall)?.height(), 2);
    /// assert_eq!(Grid::parse_with(".#\n.?", is_wall).unwrap_err().column(), 2);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or `cell` refuses a character.
    pub fn parse_with(text: &str, cell: impl FnMut(char) -> Option<T>) -> Result<Self, ParseError> {
        Self::read(text, "it is not a cell of this grid", cell)
    }

    fn read(
        text: &str,
        expected: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let rows = numbered_lines(text.trim_end_matches(['\r', '\n']))
            .skip_while(|(_, row)| marks(row).next().is_none());
        let width = usual_width(rows.clone().map(|(_, row)| row)).ok_or_else(empty_input)?;
        let (mut cells, mut height) = (Vec::new(), 0);
        for (number, row) in rows {
            for (at, mark) in marks(row) {
                let refuse =
                    || ParseError::new(number, row, at, format!("found {mark:?}; {expected}"));
                cells.push(cell(mark).ok_or_else(refuse)?);
            }
            let found = cells.len() - height * width;
            if found != width {
                return Err(ragged_row(number, row, found, width));
            }
            height += 1;
        }
        Ok(Self { width, height, cells })
    }
}

impl Grid<char> {
    /// Reads a grid of characters, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, or its rows differ in length.
    pub fn chars(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, Some)
    }

    /// Reads text whose lines differ in length, and extends the short ones with `fill`.
    ///
    /// Every line is a row, even an empty one. Only a byte-order mark and carriage returns are
    /// dropped.
    ///
    /// ```
    /// use twisty_grids::utils::Grid;
    ///
    /// assert_eq!(Grid::padded(" a\n\nbcd\n", '.')?.to_string(), " a.\n...\nbcd");
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// The text is empty, or the grid would have more than 2^26 cells.
    pub fn padded(text: &str, fill: char) -> Result<Self, ParseError> {
        let (mut width, mut height) = (0, 0);
        for (number, row) in numbered_lines(text) {
            (width, height) = (width.max(marks(row).count()), number);
            if width.saturating_mul(height) > MAX_PADDED_CELLS {
                let cause = format!("the grid is over the limit of {MAX_PADDED_CELLS} cells");
                return Err(ParseError::new(number, row, 0, cause));
            }
        }
        if width == 0 {
            return Err(empty_input());
        }
        let mut cells = Vec::with_capacity(width * height);
        for (number, row) in numbered_lines(text) {
            cells.extend(marks(row).map(|(_, mark)| mark));
            cells.resize(number * width, fill);
        }
        Ok(Self { width, height, cells })
    }
}

impl Grid<u8> {
    /// Reads a grid of ASCII characters, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or a character is not ASCII.
    pub fn bytes(text: &str) -> Result<Self, ParseError> {
        Self::read(text, "expected ASCII", |mark| mark.is_ascii().then_some(mark as u8))
    }

    /// Reads a grid of the digits' values, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or a character is not a digit.
    pub fn digits(text: &str) -> Result<Self, ParseError> {
        Self::read(text, "expected a digit", |mark| Some(mark.to_digit(10)? as u8))
    }
}

/// The lines, numbered from 1. They end at carriage returns if the text has no line feed.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.trim_start_matches('\u{feff}').split_terminator(ending);
    (1..).zip(lines.map(|line| line.trim_end_matches('\r')))
}

/// The characters of `row` that are cells, with their byte offsets.
fn marks(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.char_indices().filter(|&(_, mark)| mark != '\r')
}

/// The commonest width among the first rows that are not empty. A tie goes to the earlier row.
fn usual_width<'a>(rows: impl Iterator<Item = &'a str>) -> Option<usize> {
    let widths = rows.map(|row| marks(row).count()).filter(|&width| width > 0);
    let widths = widths.take(ROWS_SAMPLED).collect_vec();
    widths.iter().copied().rev().max_by_key(|width| widths.iter().filter(|&it| it == width).count())
}

fn empty_input() -> ParseError {
    ParseError::new(1, "", 0, "the input is empty; expected a grid")
}

fn ragged_row(number: usize, row: &str, found: usize, width: usize) -> ParseError {
    let at = marks(row).nth(width).map_or(row.len(), |(at, _)| at);
    let cause = if found == 0 {
        "an empty line ends the grid, but more text follows".to_owned()
    } else {
        format!(
            "this row has {found} cells; expected {width}, as in the others (spaces are cells, and \
             `Grid::padded` reads rows of different lengths)"
        )
    };
    ParseError::new(number, row, at, cause)
}
