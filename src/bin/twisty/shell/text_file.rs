//! Changing a user's text file, which keeps the encoding and the line ends that it came in.

use std::path::Path;

use itertools::Itertools;
use twisty_grids::utils::decode;

use super::exit::Fault;
use super::files;
use super::lock::Lock;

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
        let saved = files::bytes(path)?;
        let text = decode(saved.clone()).map_err(|error| Fault::in_file(path, &error))?;
        Ok(Self { text, saved: Some(saved) })
    }

    /// Refuses if the file is no longer as it was read.
    pub fn save(&mut self, path: &Path) -> Result<(), Fault> {
        if path.exists() && self.saved != Some(files::bytes(path)?) {
            let cause =
                if self.saved.is_some() { "changed since it was opened" } else { "already exists" };
            return Err(files::fault(path, cause));
        }
        let encoded = self.encoded();
        files::replace(path, &encoded)?;
        self.saved = Some(encoded);
        Ok(())
    }

    /// Reads, changes and writes a file, while any other `twisty` that would do so waits.
    pub fn update(
        path: &Path,
        change: impl FnOnce(&str) -> Result<String, Fault>,
    ) -> Result<(), Fault> {
        let _lock = Lock::acquire(path)?;
        let mut file = Self::open_or_new(path)?;
        let text = change(&file.text)?;
        if text == file.text {
            return Ok(());
        }
        file.text = text;
        files::replace(path, &file.encoded())
    }

    fn encoded(&self) -> Vec<u8> {
        let before = self.saved.as_deref().unwrap_or_default();
        let utf16 = |read: fn([u8; 2]) -> u16, write: fn(u16) -> [u8; 2]| {
            let units = before.as_chunks().0.iter().copied().map(read).collect_vec();
            let text = styled_like(&String::from_utf16_lossy(&units), &self.text);
            text.encode_utf16().flat_map(write).collect()
        };
        match before {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => {
                utf16(u16::from_le_bytes, u16::to_le_bytes)
            }
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                utf16(u16::from_be_bytes, u16::to_be_bytes)
            }
            _ => styled_like(&String::from_utf8_lossy(before), &self.text).into_bytes(),
        }
    }
}

/// `new` with the byte-order mark of `old`. The lines before and after the change keep their own
/// ends, and the others get that of the first line.
fn styled_like(old: &str, new: &str) -> String {
    let body = old.trim_start_matches('\u{feff}');
    let old_lines = body
        .split_inclusive(['\n', '\r'])
        .map(|line| line.split_at(line.trim_end_matches(['\n', '\r']).len()))
        .coalesce(
            |a, b| if a.1 == "\r" && b == ("", "\n") { Ok((a.0, "\r\n")) } else { Err((a, b)) },
        )
        .collect_vec();
    let usual = old_lines.first().map(|line| line.1).filter(|end| !end.is_empty()).unwrap_or("\n");
    let new_lines = new.split_inclusive('\n').collect_vec();

    let mut styled = old[..old.len() - body.len()].to_owned();
    for (index, line) in new_lines.iter().enumerate() {
        let text = line.trim_end_matches('\n');
        let from_the_end = (index + old_lines.len()).checked_sub(new_lines.len());
        let same = [Some(index), from_the_end]
            .into_iter()
            .filter_map(|index| old_lines.get(index?))
            .find(|old| old.0 == text && !old.1.is_empty());
        styled += text;
        if line.ends_with('\n') {
            styled += same.map_or(usual, |old| old.1);
        }
    }
    styled
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_change_keeps_the_encoding_and_every_line_end() {
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec();
        let encodings: [fn(&str) -> Vec<u8>; 3] = [|text| text.into(), little, big];
        let changes = [
            ("a\r\nb\nc\r\n", "a\r\nb\nnew\r\nc\r\n"),
            ("\u{feff}a\rb\rc", "\u{feff}a\rb\rnew\rc"),
            // In UTF-16 this letter has the byte of a carriage return.
            ("ab\nč\nc\n", "ab\nč\nnew\nc\n"),
        ];
        for (encode, (before, after)) in encodings.iter().cartesian_product(changes) {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, encode(before)).unwrap();
            TextFile::update(file.path(), |text| Ok(text.replace('c', "new\nc"))).unwrap();
            assert_eq!(fs::read(&file).unwrap(), encode(after), "{before:?}");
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
