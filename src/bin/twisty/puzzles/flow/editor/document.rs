//! The file that a board is edited in, which may hold other boards too.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use twisty_grids::flow::{self, Board, PackEntry};

use crate::shell::exit::Fault;
use crate::shell::paths;
use crate::shell::text_file::TextFile;

pub struct Document {
    pub path: PathBuf,
    /// The board's place in the file, from 0.
    pub index: usize,
    file: TextFile,
}

impl Document {
    /// A file that must not exist yet.
    pub fn create(path: PathBuf) -> Self {
        Self { path, index: 0, file: TextFile::default() }
    }

    /// Returns the document, unless saving over it would lose something, and the board at `index`,
    /// unless it is yet to be added.
    pub fn open(path: &Path, index: usize) -> Result<(Option<Self>, Option<Board>), Fault> {
        let document = Self { path: path.to_owned(), index, file: TextFile::open_or_new(path)? };
        let pack = document.pack(&document.file.text)?;
        let (number, last) = (index + 1, pack.len() + 1);
        if number > last {
            let cause =
                format!("{} has no board {number}; expected 1 to {last}", paths::name(path));
            return Err(Fault::bad_input(cause));
        }
        let board = pack.get(index).map(|entry| entry.board.clone()).transpose();
        let board = board.map_err(|error| Fault::in_file(path, &error))?;
        // A new board may only be added after boards that could all be written.
        let affected = pack.get(index..=index).unwrap_or(&pack);
        let is_writable = affected.iter().all(|entry| entry.replaceable_lines.is_some());
        Ok((is_writable.then_some(document), board))
    }

    fn pack(&self, text: &str) -> Result<Vec<PackEntry>, Fault> {
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let pack = flow::read_positions(text, flow::Rules::default());
        let pack = pack.map_err(|error| Fault::in_file(&self.path, &error))?;
        Ok(pack.into_iter().map(|(entry, _)| entry).collect())
    }

    /// Writes `board` over its old lines, and leaves every other line as it was.
    pub fn save(&mut self, board: &Board) -> Result<(), Fault> {
        if ["png", "jpg", "jpeg", "svg", "webp"]
            .iter()
            .any(|it| paths::has_extension(&self.path, it))
        {
            return Err(Fault::bad_input("a board is saved as text, so end its name in .txt"));
        }
        let before = &self.file.text;
        let (old, drawn) = (self.pack(before)?, board.to_string());
        let text = match old.get(self.index).and_then(|entry| entry.replaceable_lines.as_deref()) {
            Some(numbers) => replace_lines(before, numbers, &drawn),
            None if old.is_empty() => format!("{before}{drawn}\n"),
            None => format!("{}\n\n{drawn}\n", before.strip_suffix('\n').unwrap_or(before)),
        };

        let spelled = |entry: PackEntry| entry.board.ok().map(|board| board.to_string());
        let mut expected = old.into_iter().map(spelled).collect_vec();
        expected.splice(self.index..expected.len().min(self.index + 1), [Some(drawn)]);
        if self.pack(&text)?.into_iter().map(spelled).ne(expected) {
            return Err(Fault::bad_input("this would change how the rest of the file is read"));
        }
        self.file.save(&self.path, text)
    }
}

/// `text` with the lines of `new` in place of the lines with these `numbers`, which are sorted.
/// Titles and comments stay between the same rows.
fn replace_lines(text: &str, numbers: &[usize], new: &str) -> String {
    let is_rules = |line: &&str| line.trim_start().to_lowercase().starts_with("rules");
    let (mut new, mut lines) = (new.lines().peekable(), Vec::new());
    for (line, number) in text.lines().zip(1..) {
        if numbers.binary_search(&number).is_err() {
            lines.push(line);
            continue;
        }
        // A title may stand between the rules and the rows, but not between two rows.
        lines.extend(new.next_if(is_rules));
        let is_wall = line.contains(',') && line.trim_start().to_lowercase().starts_with("wall");
        if numbers.last() == Some(&number) {
            lines.extend(new.by_ref());
        } else if !is_rules(&line) && !is_wall {
            lines.extend(new.next());
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pretty_assertions::assert_eq;

    use super::*;

    fn saved_over(pack: &str, index: usize) -> String {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&file, pack).unwrap();
        Document::open(&file, index).unwrap().0.unwrap().save(&"R.R".parse().unwrap()).unwrap();
        fs::read_to_string(&file).unwrap()
    }

    #[test]
    fn saving_leaves_the_rest_of_a_pack_alone() {
        let pack = "\u{feff}Level one\r\nA_A\r\n\r\n# easy\r\nBB\r\n\r\n7 0 7\r\n";
        assert_eq!(saved_over(pack, 1), pack.replace("BB", "R.R"));
        assert_eq!(saved_over("AA", 1), "AA\n\nR.R\n");
    }

    #[test]
    fn titles_and_comments_are_kept_and_a_row_with_a_hole_is_not() {
        assert_eq!(saved_over("rules: numberlink\nLevel 7\nA.A\nBB.\n", 0), "Level 7\nR.R\n");
        assert_eq!(saved_over("A . .\n# a note\n# . A\n", 0), "R.R\n# a note\n");
    }

    #[test]
    fn a_level_in_play_opens_by_its_dots_and_is_not_saved_over() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&file, "R─_R\n").unwrap();
        let (document, board) = Document::open(&file, 0).unwrap();
        assert_eq!(board.unwrap().to_string(), "R..R");
        assert!(document.is_none());
    }

    #[test]
    fn text_is_not_saved_under_a_picture_s_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.PNG");
        assert!(Document::create(path.clone()).save(&"RR".parse().unwrap()).is_err());
        assert!(!path.exists());
    }

    #[test]
    fn saving_never_loses_what_somebody_else_wrote() {
        let (file, board) =
            (tempfile::NamedTempFile::new().unwrap().into_temp_path(), "RR".parse().unwrap());
        let mut opened = Document::open(&file, 0).unwrap().0.unwrap();
        fs::write(&file, "BB\n").unwrap();
        assert!(opened.save(&board).is_err());
        assert!(Document::create(file.to_path_buf()).save(&board).is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "BB\n");
    }
}
