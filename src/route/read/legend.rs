//! What a map's marks mean.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::text::rectangle::Rows;
use crate::text::{Row, Separator, is_number, rows};

/// A cell's mark, unless it is written with several characters, and its cost. A wall costs 0.
pub type Meaning = (Option<char>, u8);

/// What a map's marks mean, beyond the usual ones. The default adds nothing.
///
/// Errors and notes name the flags of `twisty route`, which match these methods:
///
/// - `--cost`: [`Self::cost`]
/// - `--wall`: [`Self::cost`] with 0, or [`Self::wall_value`] for `true` or `false`
/// - `--open`: [`Self::cost`] with 1
/// - `--digits`: [`Self::digits`]
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Legend {
    costs: BTreeMap<char, u8>,
    pub(super) places: Vec<char>,
    has_digits: bool,
    wall_value: Option<bool>,
}

/// The set of marks that a map is written in, which have a meaning without a [`Legend`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Marks {
    MovingAi,
    /// `.` and `#`
    #[default]
    Drawn,
    /// `#`, with spaces or blank fields for floor
    Spaces,
    /// `0` and `1`
    Binary,
}

impl Legend {
    /// Entering a cell with this mark costs `cost`, where 0 makes it a wall.
    pub fn cost(mut self, mark: char, cost: u8) -> Self {
        self.costs.insert(mark, cost);
        self
    }

    /// The digits 1 to 9 are their own costs, and so is a field of a table, up to 255. A field `inf`
    /// is then a wall.
    pub fn digits(self) -> Self {
        Self { has_digits: true, ..self }
    }

    /// In a table of `true` and `false`, the cells with this value are walls and the others are open.
    pub fn wall_value(self, value: bool) -> Self {
        Self { wall_value: Some(value), ..self }
    }

    /// This mark names a place, such as an end of a route. It is open unless it has another meaning.
    pub fn place(mut self, mark: char) -> Self {
        self.places.push(mark);
        self
    }

    /// Whether the mark was given a meaning.
    pub(super) fn names(&self, mark: char) -> bool {
        self.given_cost(mark).is_some() || self.places.contains(&mark)
    }

    /// Whether the mark is a usual one, or was given a meaning.
    pub(super) fn knows(&self, mark: char) -> bool {
        ".#SE".contains(mark) || self.names(mark)
    }

    pub(super) fn given_cost(&self, mark: char) -> Option<u8> {
        let digit = mark.to_digit(10).filter(|&digit| self.has_digits && digit > 0);
        self.costs.get(&mark).copied().or(digit.map(|digit| digit as u8))
    }

    /// What a cell means as it is written, if anything.
    pub(super) fn meaning(&self, cell: &str, marks: Marks) -> Option<Meaning> {
        let mark = match rows::number(cell) {
            Some(digit @ ..10) => char::from(b'0' + digit as u8),
            Some(cost) => return Some((None, cost.try_into().ok().filter(|_| self.has_digits)?)),
            None if cell.is_empty() => ' ',
            None if rows::is_infinity(cell) => return self.has_digits.then_some((None, 0)),
            None => match rows::truth(cell) {
                Some(value) => return Some((None, (value != self.wall_value?).into())),
                None => cell.parse().ok()?,
            },
        };
        let (walls, open) = match marks {
            Marks::MovingAi => ("@OTW", "SE.G"),
            Marks::Drawn => ("#", "SE."),
            Marks::Spaces => ("#", "SE. "),
            Marks::Binary if self.has_digits => ("", "SE"),
            // If both were walls, no cell would be open. Beside another open mark, `1` is in doubt.
            Marks::Binary if self.given_cost('0') == Some(0) => {
                ("", if self.costs.values().all(|&cost| cost == 0) { "SE1" } else { "SE" })
            }
            Marks::Binary => ("1", "SE0"),
        };
        let usual = walls.contains(mark).then_some(0).or(open.contains(mark).then_some(1));
        let cost = self.given_cost(mark).or(usual).or(self.places.contains(&mark).then_some(1))?;
        Some((Some(mark), cost))
    }

    /// Why `cell` has no meaning. `others` are the other marks that have none.
    pub(super) fn explain(&self, cell: &str, marks: Marks, others: &[char]) -> String {
        let others = others.iter().map(|other| format!("{other:?}")).join(", ");
        let later = if others.is_empty() { others } else { format!(" (and further on {others})") };
        let expected = match marks {
            Marks::MovingAi => "`.`, `G`, `S` or `E` if open, or `@`, `O`, `T` or `W` for a wall",
            Marks::Drawn => "`.` for an open cell, `#` for a wall, `S` or `E`",
            Marks::Spaces => "`.` or a space for an open cell, `#` for a wall, `S` or `E`",
            Marks::Binary if self.has_digits => "a cost from 1 to 255",
            Marks::Binary if self.names('0') => "a flag for each mark, such as `--open 1`",
            Marks::Binary => "0 for an open cell and 1 for a wall",
        };
        match cell.parse::<char>() {
            _ if self.has_digits && rows::number(cell) == Some(0) => {
                "found 0, which is not a cost; `--wall 0` makes it a wall, and `--open 0` an open cell".into()
            }
            _ if rows::truth(cell).is_some() => {
                "either value could be the wall; pass `--wall true` or `--wall false`".into()
            }
            Ok(mark) => format!(
                "found {mark:?}{later}; expected {expected} (`twisty route` takes other marks \
                 with --wall, --open, --cost and --digits)"
            ),
            Err(_) => "expected one mark or digit for each cell or, with --digits, a cost from 1 to 255 or `inf`".into(),
        }
    }
}

impl Marks {
    pub fn of<'a>(rows: &impl Rows<'a>, legend: &Legend) -> Self {
        let has = |mark| rows.clone().any(|row| row.line.text.contains(mark));
        let has_digit = |row: Row<'_>| row.line.text.contains(|c: char| c.is_ascii_digit());
        // Such as `1.0`, `True` or `inf`.
        let is_value = |it: &str| it.chars().count() > 1 && !is_number(it) && rows::is_cell(it);
        let separated = rows.clone().take(2).filter(|row| row.separator != Separator::Packed);
        let has_values = separated.flat_map(Row::cells).any(is_value);
        match (legend.names(' '), has('.')) {
            (true, _) => Self::Spaces,
            (_, true) if has_values => Self::Binary,
            (_, true) => Self::Drawn,
            _ if !has('#') && (has_values || rows.clone().any(has_digit)) => Self::Binary,
            _ => Self::Spaces,
        }
    }
}
