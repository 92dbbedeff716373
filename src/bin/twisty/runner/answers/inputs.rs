//! Where a day's inputs are.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use twisty_grids::utils::decode;

use super::expected::Answers;
use crate::runner::built_in::Embedded;
use crate::runner::day::Day;
use crate::runner::project::{Project, registry};
use crate::shell::exit::Fault;
use crate::shell::files;
use crate::shell::paths;

/// One input, read.
pub struct Input {
    /// Its path, as reports show it.
    pub name: String,
    pub text: Result<String, Fault>,
    pub answers: Answers,
    /// What is wrong with its answers file, which then counts as empty.
    pub answers_fault: Option<Fault>,
}

/// A year's inputs. Their names are relative to the folder that holds `input`.
pub struct Inputs {
    year: u32,
    /// The folder that holds `input`, or `None` for the inputs built into this program.
    home: Option<PathBuf>,
    embedded: Embedded,
}

impl Inputs {
    /// The nearest inputs, from the current folder up to the crate's root. Failing that they belong
    /// at the root, or with no crate they are the `embedded` ones.
    pub fn find(project: &Project, year: u32, embedded: Embedded) -> Self {
        let fallback = project.root();
        let root = if let Project::Elsewhere(root) = project { root.as_deref() } else { fallback };
        let here = std::env::current_dir().unwrap_or_default();
        let upward = || {
            here.ancestors().take_while(|folder| root.is_none_or(|root| folder.starts_with(root)))
        };
        let home = upward().find(|folder| folder.join(format!("input/{year}")).is_dir());
        let home = home.or(fallback).or(Some(&*here).filter(|here| here.join("input").is_dir()));
        Self { year, home: home.map(Path::to_owned), embedded }
    }

    pub fn are_built_in(&self) -> bool {
        self.home.is_none()
    }

    pub fn daily(&self, day: Day) -> String {
        format!("input/{}/day{day}.txt", self.year)
    }

    pub fn examples_folder(&self, day: Day) -> String {
        format!("input/{}/examples/day{day}", self.year)
    }

    /// The inputs of a day that have an answers file: the examples, then the daily one.
    pub fn with_answers(&self, day: Day) -> Vec<String> {
        let folder = self.examples_folder(day);
        let examples = match &self.home {
            Some(home) => {
                let paths = registry::files(&home.join(&folder), &["toml"]);
                paths
                    .iter()
                    .filter_map(|path| path.strip_prefix(home).ok())
                    .map(paths::name)
                    .collect_vec()
            }
            None => self.embedded.iter().map(|&(name, _)| name.to_owned()).collect(),
        };
        let examples = examples.iter().filter(|name| Path::new(name).starts_with(&folder));
        let names =
            examples.filter_map(|name| Some(format!("{}.txt", name.strip_suffix(".toml")?)));
        names
            .chain(Some(self.daily(day)).filter(|daily| self.exists(&answers_name(daily))))
            .collect()
    }

    /// Where a named file is on disk, if it is not built in.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(paths::relative(&self.home.as_ref()?.join(name)))
    }

    fn exists(&self, name: &str) -> bool {
        self.path(name).map_or_else(|| self.built_in(name).is_some(), |path| path.exists())
    }

    pub fn read(&self, name: &str) -> Input {
        let path = self.path(name).unwrap_or(name.into());
        let read = |name: &str| match self.path(name) {
            Some(path) => files::read(&path),
            None => decode(self.built_in(name).unwrap_or_default().to_vec())
                .map_err(|error| Fault::in_file(&path, &error)),
        };
        let text = if self.exists(name) { read(name) } else { Err(absent(&path, "missing")) };
        let answers = answers_name(name);
        Input::new(name.to_owned(), &path, text, self.exists(&answers).then(|| read(&answers)))
    }

    fn built_in(&self, name: &str) -> Option<&'static [u8]> {
        self.embedded.iter().find(|&&(known, _)| known == name).map(|&(_, bytes)| bytes)
    }
}

pub fn answers_name(input: &str) -> String {
    paths::name(&Path::new(input).with_extension("toml"))
}

fn absent(path: &Path, how: &str) -> Fault {
    let is_daily = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("day"));
    let hint = if is_daily { " (`cargo aoc input` can download it)" } else { "" };
    Fault::bad_input(format!(
        "{}: the input is {how}; put the puzzle's text in this file{hint}",
        paths::name(path)
    ))
}

impl Input {
    /// A file named on the command line.
    pub fn named(path: &Path) -> Self {
        let answers = path.with_extension("toml");
        let has_answers = !files::is_stdin(path) && answers != path && answers.exists();
        Self::new(
            paths::name(path),
            path,
            files::read(path),
            has_answers.then(|| files::read(&answers)),
        )
    }

    fn new(
        name: String,
        path: &Path,
        text: Result<String, Fault>,
        answers: Option<Result<String, Fault>>,
    ) -> Self {
        let text = text.and_then(|text| {
            if text.trim().is_empty() { Err(absent(path, "empty")) } else { Ok(text) }
        });
        let parse = |text: String| {
            Answers::parse(&text)
                .map_err(|error| Fault::in_file(&path.with_extension("toml"), &error))
        };
        match answers.map(|text| text.and_then(parse)).transpose() {
            Ok(answers) => {
                Self { name, text, answers: answers.unwrap_or_default(), answers_fault: None }
            }
            Err(fault) => {
                Self { name, text, answers: Answers::default(), answers_fault: Some(fault) }
            }
        }
    }
}
