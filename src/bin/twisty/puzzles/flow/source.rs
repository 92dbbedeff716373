//! Where boards come from: a text file, a screenshot, or an address given in place of a file.

use std::path::Path;

use twisty_grids::utils::decode;

use super::screenshot::{self, Reading, Refusal};
use crate::shell::exit::Fault;
use crate::shell::{files, image, paths};

/// Boards as text, and the colours that their dots had in a screenshot.
pub struct Source {
    pub text: String,
    pub colors: Vec<(char, [u8; 3])>,
}

/// The argument itself, if it is a puzzle's address. Nothing is downloaded.
pub fn link(path: &Path) -> Option<&str> {
    path.to_str()
        .filter(|text| text.contains("/p?") || text.contains("/p.html?"))
        .filter(|_| !path.exists())
}

/// What a file's bytes show, if they are a picture.
pub fn look_at(path: &Path, bytes: &[u8]) -> Result<Option<Result<Reading, Refusal>>, Fault> {
    let pixels = image::is_picture(bytes).then(|| image::decode(bytes, screenshot::MAX_PIXELS));
    let pixels = pixels.transpose().map_err(|cause| files::fault(path, cause))?;
    Ok(pixels.map(|pixels| screenshot::read(&pixels)))
}

pub fn read(path: &Path) -> Result<Source, Fault> {
    let plain = |text| Source { text, colors: Vec::new() };
    if let Some(link) = link(path) {
        return Ok(plain(link.to_owned()));
    }
    let bytes = files::bytes(path)?;
    match look_at(path, &bytes)? {
        None => decode(bytes).map(plain).map_err(|error| Fault::in_file(path, &error)),
        Some(Ok(Reading { board, colors })) => Ok(Source { text: board.to_string(), colors }),
        Some(Err(Refusal { reason, partial: None })) => Err(files::fault(
            path,
            format!("{reason}; type the board instead, under a line `rules: hex` for hexes"),
        )),
        Some(Err(Refusal { reason, .. })) => {
            let name = paths::name(path);
            let name = shlex::try_quote(&name).unwrap_or_default();
            Err(files::fault(
                path,
                format!("{reason}; `twisty flow edit {name}` opens what could be read"),
            ))
        }
    }
}
