//! A program that cargo built, under a name that no later build replaces.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::lock::Lock;

/// Copies `program`, and returns the copy's path with the lock that reserves it.
///
/// Copies are numbered, and the first one that nobody holds is replaced. So commands that are killed
/// leave no more copies behind than ever ran at once.
pub fn make(program: &Path) -> Result<(PathBuf, Lock), Fault> {
    let name = program.file_name().unwrap_or_default().display();
    let paths = (0..).map(|number| program.with_file_name(format!("twisty-{number}-{name}")));
    let mut free =
        paths.filter_map(|it| Lock::if_free(&it).map(|lock| Some((it, lock?))).transpose());
    let (path, lock) = free.next().expect("the numbers never end")?;
    _ = fs::remove_file(&path);
    // Cargo unlinks a program before it builds the next, so a link is as good as a copy. But Windows
    // cannot unlink a program while it runs under any of its names.
    if cfg!(windows) || fs::hard_link(program, &path).is_err() {
        files::retry_while_in_use(|| fs::copy(program, &path))
            .map_err(|error| files::cannot_write(&path, &error))?;
    }
    Ok((path, lock))
}
