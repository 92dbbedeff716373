//! Reading a user's TOML file into a value, and changing it so that its comments stay.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml_edit::DocumentMut;
use twisty_grids::utils::ParseError;

use super::exit::Fault;
use super::files;
use super::text_file::TextFile;

/// An error at the byte `offset` of a whole `text`.
pub fn located(text: &str, offset: usize, cause: &str) -> ParseError {
    let before = text.get(..offset).unwrap_or(text);
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    ParseError::new(before.matches('\n').count() + 1, line, before.len() - start, cause)
}

/// Reads the `text` of the file at `path`.
pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Fault> {
    toml_edit::de::from_str(text).map_err(|error| {
        let cause =
            error.message().replace("unknown field", "unknown key").replace("a map", "a table");
        let cause = cause.replace("number overflowed", "too large; put it in quotes");
        Fault::in_file(path, &located(text, error.span().map_or(0, |span| span.start), &cause))
    })
}

/// Changes a file under its lock, and says whether it differs. `change` is also given what the file
/// said before. A file that is missing counts as empty.
pub fn edit<T: DeserializeOwned>(
    path: &Path,
    change: impl FnOnce(&mut DocumentMut, T),
) -> Result<bool, Fault> {
    TextFile::update(path, |text| {
        let before = parse(path, text)?;
        let mut document: DocumentMut = text.parse().map_err(|it| files::fault(path, it))?;
        if document.is_empty() && !text.trim().is_empty() {
            // Keep a file's opening comments above its first key.
            document.decor_mut().set_prefix(format!("{}\n", text.trim_end()));
            document.set_trailing("");
        }
        let unchanged = document.to_string();
        change(&mut document, before);
        Ok(Some(document.to_string()).filter(|it| *it != unchanged).unwrap_or(text.into()))
    })
}
