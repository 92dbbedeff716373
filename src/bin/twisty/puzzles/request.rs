//! What a puzzle is asked to draw, and what it gives back.

use std::path::Path;

use twisty_grids::flow::Rules;
use twisty_grids::utils::ParseError;

use crate::render::picture::Picture;
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::options::Positive;

#[derive(Clone, Copy)]
pub enum PuzzleInput<'a> {
    File(&'a Path),
    Text(&'a str),
}

/// What a picture should show.
pub struct PictureRequest<'a> {
    pub name: &'a str,
    pub input: PuzzleInput<'a>,
    pub part: u8,
    pub variant: Option<&'a str>,
    /// Which of the input's queries or boards, from 1.
    pub query: Positive,
    pub pair: Option<char>,
    /// The rules of every Flow Free board.
    pub rules: Rules,
    /// Only this much of the top left corner.
    pub size: Option<(usize, usize)>,
}

impl PictureRequest<'_> {
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Fault> {
        match self.input {
            PuzzleInput::File(path) => files::parse(path, parse),
            PuzzleInput::Text(text) => {
                parse(text).map_err(|error| Fault::in_file(Path::new(self.name), &error))
            }
        }
    }

    /// The one of `items` that was asked for.
    pub fn pick<'t, T>(&self, items: &'t [T], noun: &str) -> Result<&'t T, Fault> {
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
