//! Listing the files under a folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

/// A file's date and size.
pub type Stamp = (SystemTime, u64);

pub fn stamp(file: &Path) -> Option<Stamp> {
    file.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
}

/// Whether a walk through a user's project should enter this: it is not hidden, or build output.
pub fn is_own_work(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.is_hidden() && entry.file_name() != "target"
}

/// The files under `folder` that have one of `extensions`, in order. Links are followed.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_own_work).flatten();
    let paths = entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path);
    paths
        .filter(|path| path.extension().is_some_and(|has| extensions.iter().any(|&it| has == it)))
        .collect()
}
