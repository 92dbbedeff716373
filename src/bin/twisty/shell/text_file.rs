//! Changes a user's text file. It is written in UTF-8, and keeps its line ends.

use std::path::Path;

use itertools::Itertools;

use super::encoding::decode;
use super::exit::Fault;
use super::files;
use super::lock::Lock;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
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
        let saved = files::bytes(path)?;
        let text = decode(saved.clone()).map_err(|error| Fault::in_file(path, &error))?;
        Ok(Self { text, saved: Some(saved) })
    }

    /// Writes `text`, but refuses if the file is no longer as it was read.
    pub fn save(&mut self, path: &Path, text: String) -> Result<(), Fault> {
        if path.exists() && self.saved != Some(files::bytes(path)?) {
            let cause =
                if self.saved.is_some() { "changed since it was opened" } else { "already exists" };
            return Err(files::fault(path, cause));
        }
        self.write(path, text)
    }

    /// Reads, changes and writes a file, while any other `twisty` that would do so waits. Says
    /// whether it changed.
    pub fn update(
        path: &Path,
        change: impl FnOnce(&str) -> Result<String, Fault>,
    ) -> Result<bool, Fault> {
        let _lock = Lock::acquire(path)?;
        let mut file = Self::open_or_new(path)?;
        let text = change(&file.text)?;
        if text == file.text { Ok(false) } else { file.write(path, text).map(|()| true) }
    }

    /// If the write fails, this still describes the file as it was.
    fn write(&mut self, path: &Path, text: String) -> Result<(), Fault> {
        let saved = self.saved.as_deref().unwrap_or_default();
        let mark = if saved.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { &[] };
        let lines = with_line_ends_of(&encoding_rs::UTF_8.decode(saved).0, &text);
        let encoded = [mark, lines.as_bytes()].concat();
        files::replace(path, &encoded)?;
        *self = Self { text, saved: Some(encoded) };
        Ok(())
    }
}

/// `new`, where the lines before and after the change end as they did in `old`. The changed lines
/// end as the first line does.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let old_lines = old
        .split_inclusive(['\n', '\r'])
        .map(|line| line.split_at(line.trim_end_matches(['\n', '\r']).len()))
        .coalesce(
            |a, b| if a.1 == "\r" && b == ("", "\n") { Ok((a.0, "\r\n")) } else { Err((a, b)) },
        )
        .collect_vec();
    let usual = old_lines.first().map(|line| line.1).filter(|end| !end.is_empty()).unwrap_or("\n");
    let new_lines = new.split_inclusive('\n').collect_vec();

    let styled = |(index, &line): (usize, &&str)| {
        let from_the_end = (index + old_lines.len()).checked_sub(new_lines.len());
        let mut old = [index].into_iter().chain(from_the_end).filter_map(|at| old_lines.get(at));
        let same = old.find(|(text, end)| line.strip_suffix('\n') == Some(text) && !end.is_empty());
        line.replace('\n', same.map_or(usual, |old| old.1))
    };
    new_lines.iter().enumerate().map(styled).collect()
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_change_keeps_every_line_end_and_is_written_in_utf_8() {
        let utf16 = "\u{feff}a\r\nc\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        for (before, after) in [
            ("a\r\nb\nc\r\n".as_bytes(), "a\r\nb\nnew\r\nc\r\n"),
            ("\u{feff}a\rb\rc".as_bytes(), "\u{feff}a\rb\rnew\rc"),
            (&utf16, "a\r\nnew\r\nc\r\n"),
        ] {
            let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
            fs::write(&file, before).unwrap();
            TextFile::update(&file, |text| Ok(text.replace('c', "new\nc"))).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), after);
        }
    }

    #[test]
    fn changes_at_the_same_time_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        fs::write(path.with_extension("twisty-lock"), "left by a program that was killed").unwrap();
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| TextFile::update(&path, |text| Ok(format!("{text}x"))).unwrap());
            }
        });
        assert_eq!(fs::read_to_string(&path).unwrap(), "xxxxxxxx");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
