//! Where boards come from: a text file, a screenshot, or an address given in place of a file.

use std::path::Path;

use twisty_grids::flow::{self, Board, PackEntry, Position, Rules};

use super::screenshot::{self, Reading, Refusal};
use crate::raster;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{files, options, paths};

/// One board of a source.
pub struct Level {
    /// A broken board does not hide the others in its file.
    pub board: Result<Board, Fault>,
    /// The board with its pipes, if any are drawn.
    pub drawn: Option<Position>,
    /// How the text was read, where it could have meant another board.
    pub notes: Vec<String>,
    pub title: Option<String>,
    /// The colour of each mark in a screenshot.
    pub colors: Vec<(char, [u8; 3])>,
}

impl Level {
    pub fn new(board: Result<Board, Fault>) -> Self {
        Self { board, drawn: None, notes: Vec::new(), title: None, colors: Vec::new() }
    }

    /// The notes for a command that uses only the board.
    pub fn notes_without_pipes(&self) -> impl Iterator<Item = &str> {
        let ignored = "the pipes already drawn are ignored; `twisty flow hint` goes on from them";
        self.notes.iter().map(String::as_str).chain(self.drawn.as_ref().map(|_| ignored))
    }
}

enum Contents {
    Text(String),
    Screenshot(Reading),
}

/// The argument itself, if it is a puzzle's address. Nothing is downloaded.
pub fn link(path: &Path) -> Option<&str> {
    path.to_str()
        .filter(|text| text.contains("/p?") || text.contains("/p.html?"))
        .filter(|_| !path.exists())
}

/// What a file's bytes show, if they are a picture.
pub fn look_at(
    path: &Path,
    bytes: &[u8],
    rules: Rules,
) -> Result<Option<Result<Reading, Refusal>>, Fault> {
    let pixels = raster::is_picture(bytes).then(|| raster::decode(bytes, screenshot::MAX_PIXELS));
    let pixels = pixels.transpose().map_err(|cause| files::fault(path, cause))?;
    Ok(pixels.map(|pixels| screenshot::read(&pixels, rules)))
}

/// The boards of a file or an address, with `rules` added to each.
pub fn read(path: &Path, rules: Rules) -> Result<Vec<Level>, Fault> {
    match contents(path, rules)? {
        Contents::Text(text) => parse(path, &text, rules),
        Contents::Screenshot(Reading { board, drawn, colors }) => {
            Ok(vec![Level { drawn, colors, ..Level::new(Ok(board)) }])
        }
    }
}

/// The boards of a text. Errors name `path`.
pub fn parse(path: &Path, text: &str, rules: Rules) -> Result<Vec<Level>, Fault> {
    let located = |error| Fault::in_file(path, &error);
    let level = |(entry, drawn): (PackEntry, _)| Level {
        board: entry.board.map_err(located),
        drawn,
        notes: entry.notes,
        title: entry.title,
        colors: Vec::new(),
    };
    Ok(flow::read_positions(text, rules).map_err(located)?.into_iter().map(level).collect())
}

/// A source as day 14's input, since the runner gives solvers only text.
pub fn text(path: &Path) -> Result<String, Fault> {
    Ok(match contents(path, Rules::default())? {
        Contents::Text(text) => text,
        Contents::Screenshot(reading) => reading.board.to_string(),
    })
}

fn contents(path: &Path, rules: Rules) -> Result<Contents, Fault> {
    if let Some(link) = link(path) {
        return Ok(Contents::Text(link.to_owned()));
    }
    let bytes = files::bytes(path)?;
    let Some(reading) = look_at(path, &bytes, rules)? else {
        return decode(bytes).map(Contents::Text).map_err(|error| Fault::in_file(path, &error));
    };
    reading.map(Contents::Screenshot).map_err(|Refusal { reason, partial }| {
        let name = options::quoted(&paths::name(path));
        let advice = match partial {
            Some(_) => &format!("`twisty flow edit {name}` opens what could be read"),
            None => "type the board instead, under a line `rules: hex` for hexes",
        };
        files::fault(path, format!("{reason}; {advice}"))
    })
}
