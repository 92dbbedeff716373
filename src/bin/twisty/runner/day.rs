//! A day of an event.

use std::fmt;
use std::str::FromStr;

use crate::shell::exit::Fault;

/// A day from 1 to 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Day(pub u8);

impl Day {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=25).map(Self)
    }

    /// The last day of a year's event, which has one part.
    pub fn last_of(year: u32) -> Self {
        Self(if year >= 2025 { 12 } else { 25 })
    }

    /// Refuses a day past the end of a year's event.
    pub fn within(self, year: u32) -> Result<Self, Fault> {
        let last = Self::last_of(year);
        (self <= last)
            .then_some(self)
            .ok_or_else(|| Fault::bad_input(format!("the event of {year} has {last} days")))
    }

    /// How many answers the day has.
    pub fn parts(self, year: u32) -> u8 {
        if self == Self::last_of(year) { 1 } else { 2 }
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.to_ascii_lowercase().trim_start_matches("day").parse().ok();
        let day = number.filter(|day| (1..=25).contains(day)).map(Self);
        day.ok_or("expected a day from 1 to 25, as in 13 or day13 (a file goes after -i)")
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An argument that names one day, or a range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Days {
    One(Day),
    /// Those of these days that exist, both ends included.
    Range(Day, Day),
}

impl Days {
    pub fn iter(self) -> impl Iterator<Item = Day> {
        let (Self::One(first @ last) | Self::Range(first, last)) = self;
        (first.0..=last.0).map(Day)
    }
}

impl FromStr for Days {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((first, last)) = text.split_once('-') else { return text.parse().map(Self::One) };
        let (first, last) = (first.parse()?, last.parse()?);
        (first <= last).then_some(Self::Range(first, last)).ok_or("a range goes upward, as in 1-5")
    }
}

impl fmt::Display for Days {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(day) => day.fmt(f),
            Self::Range(first, last) => write!(f, "{first}-{last}"),
        }
    }
}
