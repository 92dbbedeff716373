//! Where a day's inputs are.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use walkdir::WalkDir;

use super::expected::Answers;
use crate::runner::built_in::{Embedded, Reader};
use crate::runner::day::Day;
use crate::runner::project::Project;
use crate::shell::encoding::decode;
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::{console, files, paths};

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

    /// Says so when the inputs are not the user's.
    pub fn announce(&self) {
        if self.are_built_in() {
            console::note(
                "there is no input/ folder here, so these are the inputs built into twisty",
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

    /// A day's examples that have an answers file. Each file that is passed over gets a note.
    pub fn examples(&self, day: Day) -> Result<Vec<PathBuf>, Fault> {
        let usual = self.examples_folder(day);
        let padded = usual.with_file_name(format!("day{:02}", day.0));
        let mut names = Vec::new();
        for folder in [usual, padded].iter().dedup() {
            names.extend(self.files_in(folder)?);
        }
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
        Ok(answered.map(|name| name.with_extension("txt")).collect())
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

    pub fn read(&self, name: &Path) -> Input {
        let path = self.path(name).unwrap_or(name.into());
        let read = |name: &Path| match self.path(name) {
            Some(path) => files::read(&path),
            None => decode(self.built_in(name).unwrap_or_default())
                .map_err(|error| Fault::in_file(&path, &error)),
        };
        let text = if self.exists(name) { read(name) } else { Err(absent(&path, "missing")) };
        let answers = answers_name(name);
        Input::new(name, &path, text, self.exists(&answers).then(|| read(&answers)))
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

pub fn answers_name(input: &Path) -> PathBuf {
    input.with_extension("toml")
}

/// The file that a user meant for `path`, where that is `day1.txt` and theirs is `day01.txt`.
pub fn padded_twin(path: &Path) -> Option<PathBuf> {
    let rest = path.file_name()?.to_str()?.strip_prefix("day")?;
    let twins = ["day0", "day_0", "day_"].map(|lead| path.with_file_name(format!("{lead}{rest}")));
    twins.into_iter().find(|twin| twin.exists())
}

fn absent(path: &Path, how: &str) -> Fault {
    let is_daily = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("day"));
    let hint = match padded_twin(path) {
        Some(twin) => {
            format!("rename {} to this, which is where cargo aoc looks", paths::name(&twin))
        }
        None if is_daily => {
            "put the puzzle's text in this file (`twisty fetch` can download it)".into()
        }
        None => "put the puzzle's text in this file".into(),
    };
    files::fault(path, format!("the input is {how}; {hint}"))
}

impl Input {
    /// A file named on the command line.
    pub fn named(path: &Path, read: Reader) -> Self {
        let answers = answers_name(path);
        let has_answers = !files::is_stdin(path) && answers != path && answers.exists();
        Self::new(path, path, read(path), has_answers.then(|| files::read(&answers)))
    }

    fn new(
        name: &Path,
        path: &Path,
        text: Result<String, Fault>,
        answers: Option<Result<String, Fault>>,
    ) -> Self {
        let text = text.and_then(|text| {
            if text.trim().is_empty() { Err(absent(path, "empty")) } else { Ok(text) }
        });
        let parse = |text: String| {
            Answers::parse(&text).map_err(|error| Fault::in_file(&answers_name(path), &error))
        };
        let (answers, answers_fault) = match answers.map(|text| text.and_then(parse)).transpose() {
            Ok(answers) => (answers.unwrap_or_default(), None),
            Err(fault) => (Answers::default(), Some(fault)),
        };
        Self { name: paths::name(name), text, answers, answers_fault }
    }

    /// The files that `path` names: itself, or every `.txt` in it if it is a folder.
    pub fn all_in(path: &Path) -> Result<Vec<PathBuf>, Fault> {
        if files::is_stdin(path) || !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let paths =
            entries.map_err(|error| files::fault(path, error))?.into_iter().map(|it| it.path());
        let texts =
            paths.filter(|it| it.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")));
        let texts = texts.sorted().collect_vec();
        if texts.is_empty() {
            Err(files::fault(path, "this is a folder with no .txt file"))
        } else {
            Ok(texts)
        }
    }

    /// Another text with this input's parameters, and with no expected answers.
    pub fn with_text(&self, text: &str) -> Self {
        let mut answers = self.answers.clone();
        answers.forget(1);
        answers.forget(2);
        Self { name: self.name.clone(), text: Ok(text.into()), answers, answers_fault: None }
    }

    /// The time allowed on this input: what the command line says, or else its answers file.
    pub fn timeout(&self, global: &Global) -> Option<Duration> {
        global.timeout.or(self.answers.timeout)
    }

    /// The same for the commands that run every variant, which always have a limit.
    pub fn timeout_or_default(&self, global: &Global) -> Duration {
        self.timeout(global).unwrap_or(Duration::from_secs(15))
    }

    /// Tells of a broken answers file, and returns the exit code that this calls for.
    pub fn report_answers_fault(&self) -> Exit {
        self.answers_fault.as_ref().map(Fault::report).unwrap_or_default()
    }
}
