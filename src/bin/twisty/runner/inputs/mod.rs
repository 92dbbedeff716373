//! Where a day's inputs are.

pub mod input;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use crate::runner::built_in::Embedded;
use crate::runner::day::Day;
use crate::runner::inputs::input::{Input, absent};
use crate::runner::ledger::{answers_name, guesses_name};
use crate::runner::project::Project;
use crate::shell::encoding::decode;
use crate::shell::exit::Fault;
use crate::shell::{console, files, paths};

/// A year's inputs. Their names are relative to the folder that holds `input`.
#[derive(Clone)]
pub struct Inputs {
    pub year: u32,
    /// The folder that holds `input`, or `None` for the inputs built into this program.
    home: Option<PathBuf>,
    embedded: Embedded,
}

impl Inputs {
    /// The nearest inputs, from the current folder up to the crate's root. Failing that they belong
    /// at the root, or with no crate they are the `embedded` ones.
    pub fn find(project: &Project, year: u32, embedded: Embedded) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let fallback = project.root();
        let root = if let Project::Elsewhere(root) = project { root.as_deref() } else { fallback };
        let mut upward =
            here.ancestors().take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
        let home = upward.find(|folder| folder.join(format!("input/{year}")).is_dir());
        let home = home.or(fallback).or(Some(&*here).filter(|here| here.join("input").is_dir()));
        Self { year, home: home.map(Path::to_owned), embedded }
    }

    pub fn are_built_in(&self) -> bool {
        self.home.is_none()
    }

    /// The inputs under `home`, whether or not there are any yet.
    pub fn at(home: &Path, year: u32) -> Self {
        Self { year, home: Some(home.to_owned()), embedded: &[] }
    }

    /// Prints a note if these are the inputs built into this program.
    pub fn announce(&self) {
        if self.are_built_in() {
            console::note(
                "there is no crate of solutions here and no input/ folder, so these are the days and \
                 inputs built into twisty",
            );
        }
    }

    pub fn daily(&self, day: Day) -> PathBuf {
        format!("input/{}/day{day}.txt", self.year).into()
    }

    pub fn examples_folder(&self, day: Day) -> PathBuf {
        format!("input/{}/examples/day{day}", self.year).into()
    }

    pub fn example(&self, day: Day, name: &str) -> PathBuf {
        self.examples_folder(day).join(format!("{}.txt", name.strip_suffix(".txt").unwrap_or(name)))
    }

    /// The saved text of a day's puzzle.
    pub fn page(&self, day: Day) -> PathBuf {
        format!("input/{}/pages/day{day}.html", self.year).into()
    }

    /// Every file among a day's examples.
    pub fn example_files(&self, day: Day) -> Result<Vec<PathBuf>, Fault> {
        let usual = self.examples_folder(day);
        let padded = usual.with_file_name(format!("day{:02}", day.0));
        [usual, padded].iter().dedup().map(|folder| self.files_in(folder)).flatten_ok().collect()
    }

    /// A day's examples, with or without answers.
    pub fn example_texts(&self, day: Day) -> Result<Vec<Input>, Fault> {
        let is_text = |name: &&PathBuf| name.extension().is_some_and(|it| it == "txt");
        Ok(self.example_files(day)?.iter().filter(is_text).map(|name| self.read(name)).collect())
    }

    /// A day's examples that have an answer file. Each file that is passed over gets a note.
    pub fn examples(&self, day: Day) -> Result<Vec<Input>, Fault> {
        let names = self.example_files(day)?;
        let has = |name: &Path, extension| name.extension().is_some_and(|it| it == extension);
        for name in &names {
            let shown = paths::name(name);
            let is_litter = shown.ends_with('~') || shown.contains("/.") && !has(name, "txt");
            if has(name, "txt") && !names.contains(&answers_name(name)) {
                let answers = paths::name(&answers_name(name));
                console::note(format!("{shown} is not checked: put `part1 = ANSWER` in {answers}"));
            } else if !has(name, "txt") && !has(name, "toml") && !is_litter {
                console::note(format!("{shown} is not checked: an example's name ends in .txt"));
            }
        }
        let answered = names.iter().filter(|name| has(name, "toml"));
        Ok(answered.map(|name| self.read(&name.with_extension("txt"))).collect())
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Fault> {
        let Some(home) = &self.home else {
            let names = self.embedded.iter().map(|(name, _)| PathBuf::from(name));
            return Ok(names.filter(|name| name.starts_with(folder)).collect());
        };
        if !home.join(folder).is_dir() {
            return Ok(Vec::new());
        }
        let mut names = Vec::new();
        for entry in WalkDir::new(home.join(folder)).follow_links(true).sort_by_file_name() {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A link to nowhere is reported when it is read.
                Err(error) => match error.path().filter(|it| it.is_symlink() && !it.exists()) {
                    Some(link) => link.to_owned(),
                    None => return Err(files::fault(folder, error)),
                },
            };
            names.push(path.strip_prefix(home).unwrap_or(&path).to_owned());
        }
        Ok(names)
    }

    /// Where a named file is on disk, if it is not built in.
    pub fn path(&self, name: &Path) -> Option<PathBuf> {
        Some(paths::relative(&self.home.as_ref()?.join(name)))
    }

    pub fn exists(&self, name: &Path) -> bool {
        self.path(name).map_or_else(|| self.built_in(name).is_some(), |path| path.exists())
    }

    /// Whether the daily input has an answer file or a guesses file.
    pub fn has_ledger(&self, day: Day) -> bool {
        self.exists(&answers_name(&self.daily(day))) || self.exists(&guesses_name(&self.daily(day)))
    }

    pub fn read(&self, name: &Path) -> Input {
        let path = self.path(name).unwrap_or(name.into());
        let read = |file: &Path| match self.home {
            Some(_) => file.exists().then(|| files::read(file)),
            None => {
                self.built_in(file).map(|it| decode(it).map_err(|it| Fault::in_file(file, &it)))
            }
        };
        Input::new(name, &path, read(&path).unwrap_or_else(|| Err(absent(&path, "missing"))), read)
    }

    fn built_in(&self, name: &Path) -> Option<&'static [u8]> {
        self.embedded.iter().find(|(known, _)| Path::new(known) == name).map(|&(_, bytes)| bytes)
    }
}

/// Checks the name under which an example is to be stored. A path could lead to any other file.
pub fn example_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    let is_name =
        text.starts_with(|c: char| c.is_alphanumeric() || c == '_') && text.chars().all(is_plain);
    is_name.then(|| text.into()).ok_or("expected a name such as `small`, not a path")
}
