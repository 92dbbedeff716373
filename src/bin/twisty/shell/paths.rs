//! Paths as people read them.

use std::path::{Path, PathBuf};

/// A path as reports show it: on one line, with forward slashes.
pub fn name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace('\n', "\\n")
}

/// Whether a file's name has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// `path` from the current folder, if it is inside that.
pub fn relative(path: &Path) -> PathBuf {
    path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path).to_owned()
}
