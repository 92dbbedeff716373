//! Reading files within the limits, and writing them so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;
use twisty_grids::utils::{MAX_FILE_BYTES, ParseError, decode};

use super::exit::Fault;
use super::paths;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn fault(path: &Path, cause: impl std::fmt::Display) -> Fault {
    Fault::bad_input(format!("{}: {cause}", paths::name(path)))
}

fn bytes(path: &Path) -> Result<Vec<u8>, Fault> {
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
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| fault(path, error))?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_big()) } else { Ok(bytes) }
}

/// A file's text, clean. `-` is standard input.
pub fn read(path: &Path) -> Result<String, Fault> {
    decode(bytes(path)?).map_err(|error| Fault::in_file(path, &error))
}

/// Reads a file with `parse`, and names the file in any error.
pub fn parse<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, Fault> {
    parse(&read(path)?).map_err(|error| Fault::in_file(path, &error))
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
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Writes a file whole or not at all, keeping the permissions and the target of one that exists.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let write = || {
        let target = fs::canonicalize(path).unwrap_or(path.to_owned());
        let file = staged(&target, bytes)?;
        if let Ok(existing) = fs::metadata(&target) {
            if !existing.is_file() || existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only, or not an ordinary file"));
            }
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| fault(path, format!("cannot write: {error}")))
}

/// Writes a file, and its folders, unless it exists. Says whether it did.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool, Fault> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        staged(path, bytes)?.persist_noclobber(path).map_err(|failure| failure.error)
    };
    match write() {
        Ok(_) => Ok(true),
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        Err(error) => Err(fault(path, format!("cannot write: {error}"))),
    }
}

/// A text to change and write back with the encoding and line ends that it came in.
#[derive(Clone, Default)]
pub struct TextFile {
    pub text: String,
    /// The bytes on disk, or `None` for a file that is not there yet.
    saved: Option<Vec<u8>>,
}

impl TextFile {
    pub fn open_or_new(path: &Path) -> Result<Self, Fault> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let saved = bytes(path)?;
        let text = decode(saved.clone()).map_err(|error| Fault::in_file(path, &error))?;
        Ok(Self { text, saved: Some(saved) })
    }

    /// Refuses if the file is no longer as it was read.
    pub fn save(&mut self, path: &Path) -> Result<(), Fault> {
        if path.exists() && self.saved != Some(bytes(path)?) {
            return Err(fault(
                path,
                if self.saved.is_some() { "changed since it was opened" } else { "already exists" },
            ));
        }
        let before = self.saved.as_deref().unwrap_or_default();
        let text = if before.contains(&b'\r') {
            self.text.replace('\n', "\r\n")
        } else {
            self.text.clone()
        };
        let marked = format!("\u{feff}{text}");
        let encoded = match before {
            [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
            _ => text.into_bytes(),
        };
        replace(path, &encoded)?;
        self.saved = Some(encoded);
        Ok(())
    }
}
