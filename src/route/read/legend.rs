//! What a map's marks mean.

use std::collections::BTreeMap;

/// What a map's marks mean, beyond the usual ones. The default adds nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Legend {
    costs: BTreeMap<char, u8>,
    places: Vec<char>,
    has_digits: bool,
}

/// Which marks a map has without being told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usual {
    MovingAi,
    /// `.` and `#`
    Drawn,
    /// `#`, with spaces for floor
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

    /// The digits 1 to 9 are their own costs.
    pub fn digits(self) -> Self {
        Self { has_digits: true, ..self }
    }

    /// This mark names a place, such as a route's end. It is open unless it has another meaning.
    pub fn place(mut self, mark: char) -> Self {
        self.places.push(mark);
        self
    }

    /// Whether the mark was given a meaning.
    pub(super) fn names(&self, mark: char) -> bool {
        self.told(mark).is_some() || self.places.contains(&mark)
    }

    pub(super) fn told(&self, mark: char) -> Option<u8> {
        let digit = mark.to_digit(10).filter(|&digit| self.has_digits && digit > 0);
        self.costs.get(&mark).copied().or(digit.map(|digit| digit as u8))
    }

    pub(super) fn meaning(&self, mark: char, usual: Usual) -> Option<u8> {
        let is_inverted = self.told('0') == Some(0) || self.told('1') == Some(1);
        let usually = match (usual, mark) {
            (Usual::MovingAi, '@' | 'O' | 'T' | 'W') | (Usual::Drawn | Usual::Spaces, '#') => {
                Some(0)
            }
            (_, 'S' | 'E')
            | (Usual::MovingAi, '.' | 'G')
            | (Usual::Drawn | Usual::Spaces, '.')
            | (Usual::Spaces, ' ') => Some(1),
            (Usual::Binary, '0' | '1') if !self.has_digits => {
                Some(u8::from((mark == '1') == is_inverted))
            }
            _ => None,
        };
        self.told(mark).or(usually).or(self.places.contains(&mark).then_some(1))
    }
}

impl Usual {
    pub fn expected(self) -> &'static str {
        match self {
            Self::MovingAi => {
                "`.`, `G`, `S` or `E` for an open cell, or `@`, `O`, `T` or `W` for a wall"
            }
            Self::Drawn => "`.` for an open cell, `#` for a wall, `S` or `E`",
            Self::Spaces => "a space for an open cell, `#` for a wall, `S` or `E`",
            Self::Binary => "0 for an open cell and 1 for a wall",
        }
    }
}
