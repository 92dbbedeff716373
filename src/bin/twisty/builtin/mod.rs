//! What the built-in days have beyond their solvers: judges, pictures and shipped inputs.
//! None of it applies to another crate's days.

mod day13;
pub mod day14;
pub mod day15;

use std::num::NonZeroUsize;
use std::path::Path;

use twisty_grids::utils::ParseError;

use crate::exit::Fault;
use crate::picture::Picture;
use crate::runner::day::Day;
use crate::runner::worker;

include!(concat!(env!("OUT_DIR"), "/variants.rs"));

/// The files of the project's `input` folder.
pub const INPUTS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/inputs.rs"));

/// Given an input and an answer, says which rule the answer breaks.
pub type Judge = fn(&str, &str) -> Result<(), String>;

pub struct Extras {
    /// For each part that can have several right answers.
    pub judges: [Option<Judge>; 2],
    pub draw: fn(&Request<'_>) -> Result<Drawn, Fault>,
    /// The part that makes the better picture.
    pub usual_part: u8,
}

pub fn extras(day: Day) -> Option<Extras> {
    match day.0 {
        13 => Some(Extras { judges: [None, None], draw: day13::draw, usual_part: 1 }),
        14 => Some(Extras { judges: [None, Some(day14::judge)], draw: day14::draw, usual_part: 2 }),
        15 => Some(Extras { judges: [None, None], draw: day15::draw, usual_part: 2 }),
        _ => None,
    }
}

/// What a picture should show.
pub struct Request<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub part: u8,
    pub variant: Option<&'a str>,
    /// Which of the input's queries or boards, from 1.
    pub query: NonZeroUsize,
    pub pair: Option<char>,
    /// Only this much of the top left corner.
    pub size: Option<(usize, usize)>,
}

impl Request<'_> {
    fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Fault> {
        parse(self.text).map_err(|error| Fault::in_file(Path::new(self.name), &error))
    }

    /// The one of `items` that was asked for.
    fn pick<'t, T>(&self, items: &'t [T], noun: &str) -> Result<&'t T, Fault> {
        let Self { name, query, .. } = self;
        let missing = || format!("{name} has no {noun} {query}; expected 1 to {}", items.len());
        items.get(query.get() - 1).ok_or_else(|| Fault::bad_input(missing()))
    }
}

/// A picture, which is drawn even where the puzzle has no answer, as it shows why.
pub struct Drawn {
    pub picture: Picture,
    pub failure: Option<String>,
}
