//! What a puzzle is asked to draw, and what it gives back.

use std::path::Path;

use twisty_grids::utils::ParseError;

use super::flow::rules::RulesFlag;
use crate::render::picture::Picture;
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::options::{self, Positive};

#[derive(Clone, Copy)]
pub enum PuzzleInput<'a> {
    File(&'a Path),
    Text(&'a str),
}

// The flags of `show` that a puzzle reads. A doc comment would replace the command's help.
#[derive(clap::Args)]
pub struct PictureFlags {
    /// Draw only this many cells of the top left corner
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    pub size: Option<(usize, usize)>,
    /// The search to draw
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Which of day 15's queries or day 14's boards, from 1
    #[arg(long, visible_alias = "board", value_name = "N", default_value = "1")]
    pub query: Positive,
    /// The pair whose wave is drawn in part 1 of day 14 [default: the first]
    #[arg(long, value_name = "MARK")]
    pub pair: Option<char>,
    #[command(flatten)]
    pub rules: RulesFlag,
}

/// What a picture should show.
pub struct PictureRequest<'a> {
    pub name: &'a str,
    pub input: PuzzleInput<'a>,
    pub part: u8,
    pub flags: &'a PictureFlags,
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
        let (name, query) = (self.name, self.flags.query.get());
        let missing = || format!("{name} has no {noun} {query}; expected 1 to {}", items.len());
        items.get(query - 1).ok_or_else(|| Fault::bad_input(missing()))
    }
}

/// A picture, which is drawn even where the puzzle has no answer, as it shows why.
pub struct Drawn {
    pub picture: Picture,
    pub failure: Option<String>,
}
