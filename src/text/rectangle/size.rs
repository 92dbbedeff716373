//! Reads the numbers above a grid that state its size.

use itertools::Itertools;

use crate::text::{Line, Parsed, Row, is_number};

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
            if !is_number(word) || numbers.len() == MAX_NUMBERS {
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
        let has_room = |more: &Vec<_>| self.numbers.len() + more.len() <= MAX_NUMBERS;
        let are_small = |more: &Vec<_>| more.iter().all(|number| (1..=max).contains(number));
        let Some(more) = numbers(line).filter(has_room).filter(are_small) else { return false };
        self.lines.push(line);
        self.numbers.extend(more);
        true
    }

    /// Checks that the numbers are the width and height in either order or a square's side, a
    /// board's number of `pairs`, or both. Returns a third number that is not that of the pairs.
    pub fn check(
        &self,
        width: usize,
        height: usize,
        pairs: Option<usize>,
    ) -> Parsed<Option<usize>> {
        let mut others = self.numbers.clone();
        let mut take = |side| others.iter().position(|&it| it == side).map(|at| others.remove(at));
        let has_sides = take(width).is_some() && (take(height).is_some() || width == height);
        match others[..] {
            _ if self.numbers.iter().eq(&pairs) || self.lines.is_empty() => Ok(None),
            _ if has_sides && (others.is_empty() || others.iter().eq(&pairs)) => Ok(None),
            [other] if has_sides && pairs.is_some() && self.numbers.len() == 3 => Ok(Some(other)),
            _ => Err(self.lines[0].refuse(format!(
                "this size is {}, but the rows below are {width}×{height}; correct one of them",
                self.numbers.iter().join("×")
            ))),
        }
    }

    /// The width of the real rows, if the `first` of so many `rows` is the only one and the numbers
    /// show that it holds them all.
    pub fn flat_width(&self, first: Row<'_>, rows: usize) -> Parsed<Option<usize>> {
        let cells =
            if rows == 1 && !self.lines.is_empty() { first.width() } else { return Ok(None) };
        let is_flat = !self.numbers.contains(&cells);
        let is_side = |side| cells.is_multiple_of(side) && self.numbers.contains(&(cells / side));
        let widths = self.numbers.iter().filter(|&&it| is_flat && is_side(it)).copied().unique();
        widths.at_most_one().map_err(|mut widths| {
            let cause = format!("a row could have {} cells", widths.join(" or "));
            self.lines[0].refuse(format!("{cause}; put each row on a line of its own"))
        })
    }
}
