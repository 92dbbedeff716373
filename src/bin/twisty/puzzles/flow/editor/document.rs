//! The file that a board is edited in, which may hold other boards too.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use twisty_grids::flow::{self, Board, PackEntry};

use super::comments;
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

    /// The file, unless it is another program's, which must not be written in our format. And the
    /// board, unless it is yet to be added.
    pub fn open(path: &Path, index: usize) -> Result<(Option<Self>, Option<Board>), Fault> {
        let document = Self { path: path.to_owned(), index, file: TextFile::open_or_new(path)? };
        let pack = document.pack(&document.file.text)?;
        let (is_native, board) = match pack.get(index) {
            Some(entry) => {
                let board = entry.board.as_ref().map_err(|error| Fault::in_file(path, error))?;
                (entry.is_native, Some(board.clone()))
            }
            None if index == pack.len() => (pack.iter().all(|entry| entry.is_native), None),
            None => {
                let name = paths::name(path);
                return Err(Fault::bad_input(format!(
                    "{name} has no board {}; expected 1 to {}",
                    index + 1,
                    pack.len() + 1
                )));
            }
        };
        Ok((is_native.then_some(document), board))
    }

    fn pack(&self, text: &str) -> Result<Vec<PackEntry>, Fault> {
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        flow::read_pack(text, flow::Rules::default())
            .map_err(|error| Fault::in_file(&self.path, &error))
    }

    /// Writes `board` over its old lines, and leaves every other line as it was.
    pub fn save(&mut self, board: &Board) -> Result<(), Fault> {
        let extension = self.path.extension().unwrap_or_default();
        if ["png", "jpg", "jpeg", "svg"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return Err(Fault::bad_input("a board is saved as text, so end its name in .txt"));
        }
        let (old, drawn) = (self.pack(&self.file.text)?, board.to_string());
        let mut lines = self.file.text.lines().collect_vec();
        let (start, end) = old.get(self.index).map_or((lines.len(), lines.len()), |entry| {
            (entry.lines.start() - 1, *entry.lines.end())
        });
        // Without its size line, a board needs blank lines to stand apart from its neighbours.
        let touches_previous = self.index > 0 && *old[self.index - 1].lines.end() == start;
        let touches_next =
            old.get(self.index + 1).is_some_and(|next| *next.lines.start() == end + 1);
        let new = touches_previous
            .then_some("")
            .into_iter()
            .chain(comments::carry_over(&lines[start..end], &drawn))
            .chain(touches_next.then_some(""));
        lines.splice(start..end, new);
        let text = lines.join("\n") + "\n";

        let spelled = |pack: Vec<PackEntry>| {
            pack.into_iter()
                .map(|entry| entry.board.ok().map(|board| board.to_string()))
                .collect_vec()
        };
        let mut expected = spelled(old);
        expected.splice(self.index..expected.len().min(self.index + 1), [Some(drawn.clone())]);
        if spelled(self.pack(&text)?) != expected {
            return Err(Fault::bad_input("the plain format would not mix with this file's layout"));
        }
        let mut file = self.file.clone();
        file.text = text;
        file.save(&self.path)?;
        self.file = file;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pretty_assertions::assert_eq;

    use super::*;

    fn saved_over(pack: &str, index: usize) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, pack).unwrap();
        Document::open(file.path(), index)
            .unwrap()
            .0
            .unwrap()
            .save(&"R.R".parse().unwrap())
            .unwrap();
        fs::read_to_string(&file).unwrap()
    }

    #[test]
    fn saving_leaves_the_rest_of_a_pack_alone() {
        let pack = "\u{feff}Level one\r\nA_A\r\n\r\n# easy\r\nBB\r\n\r\n7 0 7\r\n";
        assert_eq!(saved_over(pack, 1), pack.replace("BB", "R.R"));
        assert_eq!(
            saved_over("2 1\nAA\n2 1\nBB\n2 1\nCC\n0 0\n", 1),
            "2 1\nAA\n\nR.R\n\n2 1\nCC\n0 0\n"
        );
        assert_eq!(saved_over("AA", 1), "AA\n\nR.R\n");
    }

    #[test]
    fn a_comment_between_rows_is_kept_and_a_row_with_a_hole_is_not() {
        assert_eq!(saved_over("A . .\n# a note\n# . A\n", 0), "R.R\n# a note\n");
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
        let (file, board) = (tempfile::NamedTempFile::new().unwrap(), "RR".parse().unwrap());
        let mut opened = Document::open(file.path(), 0).unwrap().0.unwrap();
        fs::write(&file, "BB\n").unwrap();
        assert!(opened.save(&board).is_err());
        assert!(Document::create(file.path().to_owned()).save(&board).is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "BB\n");
    }
}
