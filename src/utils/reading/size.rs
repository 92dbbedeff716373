//! Reads the numbers above a grid that state its size.

use itertools::Itertools;

use super::{Line, Parsed, text};
use crate::utils::ParseError;

/// The width, the height and, for a board, the number of pairs.
const MAX_NUMBERS: usize = 3;

/// The numbers on a line that has nothing else, if they are few enough to be a size.
pub fn numbers(line: Line<'_>) -> Option<Vec<usize>> {
    line.text.bytes().next().filter(u8::is_ascii_digit)?;
    let mut numbers = Vec::new();
    // A spreadsheet pads the line with blank fields at its end, and only there.
    for field in line.text.trim_end_matches([',', ';']).split([',', ';', '\t']) {
        field.split_whitespace().next()?;
        for word in field.split_whitespace() {
            if !text::is_number(word) || numbers.len() == MAX_NUMBERS {
                return None;
            }
            numbers.push(word.parse().ok()?);
        }
    }
    Some(numbers)
}

/// The lines of numbers above a grid.
#[derive(Clone, Default)]
pub struct Size<'a> {
    pub lines: Vec<Line<'a>>,
    pub numbers: Vec<usize>,
}

impl<'a> Size<'a> {
    /// Adds `line`, and says so, if it could be part of a size with no number above `max`.
    pub fn add(&mut self, line: Line<'a>, max: usize) -> bool {
        let Some(more) = numbers(line) else { return false };
        let is_size = self.numbers.len() + more.len() <= MAX_NUMBERS
            && more.iter().all(|number| (1..=max).contains(number));
        if is_size {
            self.lines.push(line);
            self.numbers.extend(more);
        }
        is_size
    }

    /// Checks that the numbers hold the width and height in either order, or a square's side.
    /// Returns the other numbers.
    pub fn check(&self, width: usize, height: usize) -> Parsed<Vec<usize>> {
        let mut others = self.numbers.clone();
        let mut take = |side| others.iter().position(|&it| it == side).map(|at| others.remove(at));
        let (has_width, has_height) = (take(width).is_some(), take(height).is_some());
        if self.lines.is_empty() || has_width && (has_height || width == height) {
            Ok(others)
        } else {
            Err(self.mismatch(width, height))
        }
    }

    /// The width of the rows that one flat line of `cells` stands for, if the numbers say so.
    pub fn flat_width(&self, cells: usize) -> Parsed<Option<usize>> {
        let is_side = |side| self.numbers.contains(&side) && !self.numbers.contains(&cells);
        let widths =
            self.numbers.iter().filter(|&&it| cells.is_multiple_of(it) && is_side(cells / it));
        widths.copied().unique().at_most_one().map_err(|mut widths| {
            let widths = widths.join(" or ");
            let cause =
                format!("the rows could have {widths} cells; put each on a line of its own");
            self.lines[0].refuse(cause)
        })
    }

    pub fn mismatch(&self, width: usize, height: usize) -> ParseError {
        let cause = format!(
            "this size is {}, but the rows below are {width}×{height}; correct \
             the rows, or delete the size",
            self.numbers.iter().join("×")
        );
        self.lines[0].refuse(cause)
    }
}
