//! A grid from text.

use itertools::Itertools;

use super::cells::Grid;
use crate::utils::ParseError;
use crate::utils::text::{self, Line};

impl<T> Grid<T> {
    /// Reads one row a line and one cell a character. `cell` gives `None` for a character that
    /// does not belong.
    ///
    /// CRLF, a byte-order mark, blank lines around the grid, an indent or trailing space that every
    /// row has, a title above and `# comment` lines do not count. Any other space is a cell.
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
        let rows = Rows::of(text)?;
        let (mut cells, mut height) = (Vec::new(), 0);
        for (line, row) in rows.iter() {
            for (at, mark) in row.char_indices() {
                let refuse = || line.error(&row[at..], format!("found {mark:?}; {expected}"));
                cells.push(cell(mark).ok_or_else(refuse)?);
            }
            let (found, width) = (cells.len() - height * rows.width, rows.width);
            if found != width {
                let at = row.char_indices().nth(width).map_or(row.len(), |(at, _)| at);
                let cause =
                    format!("this row has {found} cells; expected {width}, as in the others");
                return Err(line.error(&row[at..], cause));
            }
            height += 1;
        }
        Ok(Self { width: rows.width, height, cells })
    }
}

impl Grid<char> {
    /// Reads a grid of characters, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or it has a control character.
    pub fn chars(text: &str) -> Result<Self, ParseError> {
        Self::read(text, "expected a visible character", |mark| {
            Some(mark).filter(|it| !it.is_control())
        })
    }
}

impl Grid<u8> {
    /// Reads a grid of ASCII characters, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or a character is not visible ASCII.
    pub fn bytes(text: &str) -> Result<Self, ParseError> {
        Self::read(text, "expected ASCII", |mark| matches!(mark, ' '..='~').then_some(mark as u8))
    }

    /// Reads a grid of the digits' values, as [`Grid::parse_with`] does.
    ///
    /// # Errors
    /// The text is empty, its rows differ in length, or a character is no digit.
    pub fn digits(text: &str) -> Result<Self, ParseError> {
        Self::read(text, "expected a digit", |mark| Some(mark.to_digit(10)? as u8))
    }
}

/// The lines of a text that are a grid's rows, and the part of each that holds its cells.
struct Rows<'a> {
    lines: Vec<Line<'a>>,
    /// The bytes of space before every row.
    indent: usize,
    width: usize,
    ends_in_spaces: bool,
}

impl<'a> Rows<'a> {
    /// The most rows. Each takes far more memory here than its one cell may.
    const MAX: usize = 1 << 24;

    fn of(text: &'a str) -> Result<Self, ParseError> {
        let lines = text::lines(text, "a grid")?.skip_while(|line| line.is_blank());
        let mut lines = lines.take(Self::MAX + 1).collect_vec();
        if let Some(line) = lines.get(Self::MAX) {
            return Err(line.error(line.text, format!("over the limit of {} lines", Self::MAX)));
        }
        let length = |text: &str| text.chars().count();
        let has_space = |line: &Line<'_>| line.text.contains(' ');
        let is_words = |line: &Line<'_>| line.is_comment() || line.is_prose() && has_space(line);
        // Where the rows have spaces too, only its length tells a line of words from a row.
        let rows = || lines.iter().filter(|line| !line.is_blank() && !is_words(line));
        if let Some(usual) = most_common(rows().map(|row| length(row.raw))) {
            let rows_have_spaces = rows().any(has_space);
            let is_aside =
                |line: &Line<'_>| !rows_have_spaces || length(line.raw).abs_diff(usual) > 1;
            let is_title = |line: &Line<'_>| line.is_blank() || is_words(line) && is_aside(line);
            lines.drain(..lines.iter().take_while(|line| is_title(line)).count());
            lines.retain(|line| !line.is_comment() || !is_aside(line));
        }
        while lines.pop_if(|line| line.is_blank()).is_some() {}
        if let Some(gap) = lines.iter().find(|line| line.raw.is_empty()) {
            return Err(gap.error(gap.raw, "a blank line ends the grid, but more follows"));
        }

        let indent =
            |line: &Line<'_>| line.raw.len() - line.raw.trim_start_matches([' ', '\t']).len();
        let indent = lines.iter().map(indent).min().unwrap_or(0);
        let ends_in_spaces = !lines.iter().map(|line| length(line.raw.trim_end())).all_equal()
            && lines.iter().map(|line| length(line.raw)).all_equal();
        let mut rows = Self { lines, indent, width: 0, ends_in_spaces };
        rows.width = most_common(rows.iter().map(|(_, row)| length(row))).unwrap_or(0);
        Ok(rows)
    }

    fn iter(&self) -> impl Iterator<Item = (Line<'a>, &'a str)> {
        self.lines.iter().map(|&line| {
            let row = &line.raw[self.indent..];
            (line, if self.ends_in_spaces { row } else { row.trim_end() })
        })
    }
}

/// The commonest of the first few lengths. Of equally common ones, it is the first.
fn most_common(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let lengths = lengths.take(9).collect_vec();
    lengths
        .iter()
        .copied()
        .rev()
        .max_by_key(|length| lengths.iter().filter(|&it| it == length).count())
}
