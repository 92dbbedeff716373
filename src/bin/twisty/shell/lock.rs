//! Makes one `twisty` wait for another that works on the same files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use fs4::FileExt;
use same_file::Handle;

use super::exit::Fault;
use super::files;

/// The system's lock on a file named `*.twisty-lock`, held until this is dropped. The system
/// releases it if the program is killed, so a leftover file blocks nobody.
pub struct Lock {
    path: PathBuf,
    _locked: Handle,
}

impl Lock {
    /// Waits for the lock that guards `path`, and creates the folder that holds it.
    pub fn acquire(path: &Path) -> Result<Self, Fault> {
        Self::take(path, FileExt::lock).map_err(|error| files::cannot_write(path, &error))
    }

    /// The lock, unless somebody holds it.
    pub fn if_free(path: &Path) -> Result<Option<Self>, Fault> {
        match Self::take(path, |file| Ok(FileExt::try_lock(file)?)) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            taken => taken.map(Some).map_err(|error| files::cannot_write(path, &error)),
        }
    }

    fn take(guarded: &Path, lock: fn(&File) -> io::Result<()>) -> io::Result<Self> {
        guarded.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut path = files::destination(guarded)?.into_os_string();
        path.push(".twisty-lock");
        loop {
            let open = || File::options().create(true).append(true).read(true).open(&path);
            let file = files::retry_while_in_use(open)?;
            lock(&file)?;
            // The last holder removes the file, and a lock on a removed file excludes nobody.
            let locked = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == locked) {
                return Ok(Self { path: path.into(), _locked: locked });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
