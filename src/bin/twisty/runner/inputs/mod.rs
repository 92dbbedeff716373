//! Where a year's inputs, examples and pages are.

mod failed_download;
mod input;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

pub use self::failed_download::is_failed_download;
pub use self::input::{Input, Reader, files_at, is_vacant, padded_twin};
use super::day::Day;
use super::ledger::{answers_name, guesses_name};
use super::page::Page;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

/// Files by their names, such as `input/2016/day13.txt`.
pub type Embedded = &'static [(&'static str, &'static [u8])];

/// A year's files. Their paths start at the current folder.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The folder that holds `input`.
    home: PathBuf,
    /// `input/YEAR`.
    pub folder: PathBuf,
    /// Files that are read in place of those on disk.
    pub embedded: Option<Embedded>,
}

impl Inputs {
    /// The inputs under `home`, whether or not there are any yet.
    pub fn at(home: &Path, year: u32) -> Self {
        let home = paths::relative(home);
        Self { folder: home.join(format!("input/{year}")), home, embedded: None }
    }

    /// The nearest inputs that exist, from the current folder up to any `root`.
    pub fn nearest(root: Option<&Path>, year: u32) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        let upward = here.ancestors().take_while(|it| root.is_none_or(|root| it.starts_with(root)));
        upward.map(|home| Self::at(home, year)).find(|inputs| inputs.folder.is_dir())
    }

    pub fn daily_path(&self, day: Day) -> PathBuf {
        self.folder.join(format!("day{day}.txt"))
    }

    pub fn example_path(&self, day: Day, name: &str) -> PathBuf {
        self.folder
            .join(format!("examples/day{day}/{}.txt", name.strip_suffix(".txt").unwrap_or(name)))
    }

    pub fn page_path(&self, day: Day) -> PathBuf {
        self.folder.join(format!("pages/day{day}.html"))
    }

    pub fn daily(&self, day: Day) -> Input {
        self.read(&self.daily_path(day))
    }

    /// Whether a day's input has an answer file or a guesses file.
    pub fn has_ledger(&self, day: Day) -> bool {
        [answers_name, guesses_name].iter().any(|name| name(&self.daily_path(day)).exists())
    }

    /// The puzzle's page as `fetch` saved it, if it has.
    pub fn page(&self, day: Day) -> Result<Option<Page>, Fault> {
        Ok(self.text(&self.page_path(day)).transpose()?.map(|html| Page::read(&html)))
    }

    /// A day's examples: one for each text, and for each answer file that lacks its text.
    pub fn examples(&self, day: Day) -> Result<Vec<Input>, Fault> {
        let texts = self.example_files(day)?.into_iter().filter(|it| is_example_file(it));
        Ok(texts.map(|it| it.with_extension("txt")).unique().map(|it| self.read(&it)).collect())
    }

    /// The other files among a day's examples, apart from what editors and systems leave behind.
    pub fn stray_files(&self, day: Day) -> Result<Vec<String>, Fault> {
        let strays = self.example_files(day)?.into_iter().filter(|it| !is_example_file(it));
        let names = strays.map(|path| paths::name(self.name(&path)));
        Ok(names.filter(|name| !name.ends_with('~') && !name.contains("/.")).collect())
    }

    pub fn example_files(&self, day: Day) -> Result<Vec<PathBuf>, Fault> {
        let folders = [day.to_string(), format!("{:02}", day.0)].into_iter().dedup();
        let folders = folders.map(|day| self.folder.join(format!("examples/day{day}")));
        let mut found = Vec::new();
        for folder in folders {
            let embedded = self.embedded.into_iter().flatten().map(|file| PathBuf::from(file.0));
            found.extend(embedded.filter(|path| path.starts_with(&folder)));
            let walk = WalkDir::new(&folder).follow_links(true).sort_by_file_name();
            for entry in walk.into_iter().take_while(|_| folder.is_dir()) {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => {}
                    Ok(entry) => found.push(entry.into_path()),
                    Err(error) if error.loop_ancestor().is_some() => {}
                    // A link to nowhere is reported when it is read.
                    Err(error) => match error.path().filter(|it| it.is_symlink() && !it.exists()) {
                        Some(link) => found.push(link.to_owned()),
                        None => return Err(files::fault(&folder, error)),
                    },
                }
            }
        }
        Ok(found)
    }

    pub fn read(&self, path: &Path) -> Input {
        let text = self.text(path).unwrap_or_else(|| Err(input::absent(path, "missing")));
        Input::new(self.name(path), path, text, |file| self.text(file))
    }

    fn name<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.home).unwrap_or(path)
    }

    /// A file's text, if it exists.
    fn text(&self, path: &Path) -> Option<Result<String, Fault>> {
        let Some(embedded) = self.embedded else { return path.exists().then(|| files::read(path)) };
        let (_, bytes) = embedded.iter().find(|(name, _)| Path::new(name) == path)?;
        Some(decode(bytes.to_vec()).map_err(|error| Fault::in_file(path, &error)))
    }
}

fn is_example_file(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "txt" || end == "toml")
}

/// Checks the name under which an example is to be stored. A path could lead to any other file.
pub fn example_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    let is_name =
        text.starts_with(|c: char| c.is_alphanumeric() || c == '_') && text.chars().all(is_plain);
    is_name.then(|| text.into()).ok_or("expected a name such as `small`, not a path")
}
