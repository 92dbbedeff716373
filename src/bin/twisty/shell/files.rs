//! Reading files within the limits, and writing them so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use twisty_grids::utils::{MAX_FILE_BYTES, ParseError, memory};

use super::encoding::decode;
use super::exit::Fault;
use super::{console, paths, signals};

/// The most symbolic links that are followed, since they may form a loop. It is Linux's own limit.
const MAX_LINKS: usize = 40;

/// How long a file that another program has open is waited for.
const IN_USE_LIMIT: Duration = Duration::from_secs(2);
const IN_USE_POLL: Duration = Duration::from_millis(10);

static READING_LIMIT: OnceLock<Duration> = OnceLock::new();

/// Bounds every later wait for a pipe or a terminal.
pub fn limit_reading(limit: Duration) {
    READING_LIMIT.get_or_init(|| limit);
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn fault(path: &Path, cause: impl std::fmt::Display) -> Fault {
    Fault::bad_input(format!("{}: {cause}", paths::name(path)))
}

/// A file's bytes. `-` is standard input.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let Some(&limit) = READING_LIMIT.get().filter(|_| is_stdin(path) || !path.is_file()) else {
        return wait_for_bytes(path);
    };
    let (sender, arrival) = mpsc::channel();
    let owned = path.to_owned();
    thread::spawn(move || sender.send(wait_for_bytes(&owned)));
    arrival.recv_timeout(limit).unwrap_or_else(|_| {
        let cause = console::timed_out(limit);
        Err(Fault::timed_out(format!("{}: still waiting for its end; {cause}", paths::name(path))))
    })
}

fn wait_for_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let too_big =
        || fault(path, format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20));
    let (source, size): (Box<dyn Read>, _) = match fs::metadata(path) {
        _ if is_stdin(path) => (Box::new(io::stdin()), 0),
        Ok(about) if about.is_dir() => {
            return Err(fault(path, "this is a folder; expected a file"));
        }
        Ok(about) if about.len() > MAX_FILE_BYTES as u64 => return Err(too_big()),
        Ok(about) => (Box::new(File::open(path).map_err(|error| fault(path, error))?), about.len()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(fault(path, "no such file"));
        }
        Err(error) => return Err(fault(path, error)),
    };
    memory::require(size as usize).map_err(|lack| fault(path, lack))?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| fault(path, error))?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_big()) } else { Ok(bytes) }
}

/// A file's decoded text. `-` is standard input.
pub fn read(path: &Path) -> Result<String, Fault> {
    decode(bytes(path)?).map_err(|error| Fault::in_file(path, &error))
}

/// Whether a file has exactly this text.
pub fn holds(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Reads a file with `parse`, and names the file in any error.
pub fn parse<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, Fault> {
    parse(&read(path)?).map_err(|error| Fault::in_file(path, &error))
}

/// `path` with its symbolic links followed, whether or not a file is there yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(next);
    }
    Err(io::Error::other("its links form a loop"))
}

fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file =
        builder.prefix(".twisty-").tempfile_in(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            // The error's own text names the temporary file.
            kind => kind.into(),
        })?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Fault {
    fault(path, format!("cannot write: {error}"))
}

/// Writes a file atomically. An existing file keeps its permissions, and a link keeps its target.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    signals::uninterrupted(|| replace_now(path, bytes)).map_err(|error| cannot_write(path, &error))
}

/// [`replace`], for a caller that keeps signals off by itself.
pub fn replace_now(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = destination(path)?;
    let file = staged(&target, bytes)?;
    if let Ok(existing) = fs::metadata(&target) {
        if !existing.is_file() || existing.permissions().readonly() {
            return Err(io::Error::other("it is read-only, or not an ordinary file"));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    // `keep` clears Windows' attribute for temporary files.
    let (_, staged) = file.keep()?;
    retry_while_in_use(|| fs::rename(&staged, &target))
        .inspect_err(|_| drop(fs::remove_file(&staged)))
}

/// Does `work` on a file. Windows refuses that while another program has the file open, as a virus
/// scanner has for a moment after each change, so there it is tried again.
pub fn retry_while_in_use<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let start = Instant::now();
    loop {
        let outcome = work();
        let code = outcome.as_ref().err().and_then(io::Error::raw_os_error);
        let is_in_use = cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION));
        if !is_in_use || start.elapsed() > IN_USE_LIMIT {
            return outcome;
        }
        thread::sleep(IN_USE_POLL);
    }
}

/// Deletes a file, and names it in any error.
pub fn remove(path: &Path) -> Result<(), Fault> {
    retry_while_in_use(|| fs::remove_file(path)).map_err(|error| cannot_write(path, &error))
}

/// Creates a folder unless it exists. Gives its absolute path as cargo reports it, with no `..`.
pub fn create_folder(path: &Path) -> Result<PathBuf, Fault> {
    // On Windows, canonicalising gives a form of path that cargo does not report.
    let resolve = |()| if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() };
    fs::create_dir_all(path).and_then(resolve).map_err(|error| cannot_write(path, &error))
}

/// Writes a file and its folders, in place of any that is there.
pub fn put(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    if path.exists() || !create(path, bytes)? { replace(path, bytes) } else { Ok(()) }
}

/// Writes a file, and its folders, unless it exists. Says whether it did.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool, Fault> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut waiting = Some(staged(path, bytes)?);
        retry_while_in_use(|| {
            let file = waiting.take().expect("a failed move hands the file back");
            file.persist_noclobber(path).map_err(|failure| {
                waiting = Some(failure.file);
                failure.error
            })
        })
    };
    match signals::uninterrupted(write) {
        Ok(_) => Ok(true),
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        Err(error) => Err(cannot_write(path, &error)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(windows)] // Other systems replace a file that is open.
    fn a_file_that_is_open_is_waited_for_but_not_for_ever() {
        use std::os::windows::fs::OpenOptionsExt;

        use super::*;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("day1.toml");
        fs::write(&path, "old").unwrap();
        let scanner = File::options().read(true).share_mode(1).open(&path).unwrap();
        assert!(replace(&path, b"lost").is_err() && holds(&path, "old"));
        thread::spawn(move || {
            thread::sleep(IN_USE_LIMIT / 10);
            drop(scanner);
        });
        replace(&path, b"new").unwrap();
        assert!(holds(&path, "new") && folder.path().read_dir().unwrap().count() == 1);
    }
}
