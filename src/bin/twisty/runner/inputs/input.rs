//! One input, with what is known about its answers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::failed_download::is_failed_download;
use crate::runner::ledger::Ledger;
use crate::runner::ledger::answers::{Answers, tidy};
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

/// Gives the text that a file stands for.
pub type Reader = fn(&Path) -> Result<String, Fault>;

#[derive(Clone)]
pub struct Input {
    /// Its name in reports. For a stored input, that starts at `input/`.
    pub name: String,
    /// Its path from the current folder.
    pub path: PathBuf,
    /// Which `[[case]]` of the answer file it stands for, counting from 1.
    pub case: Option<usize>,
    /// Each case and each trial has a clone of its input, so the text is shared.
    pub text: Result<Arc<str>, Fault>,
    pub ledger: Ledger,
    /// What is wrong with the ledger's files, which then count as empty.
    pub ledger_fault: Option<Fault>,
}

/// The file that a user meant for `path`, where that is `day1.txt` and theirs is `day01.txt`.
pub fn padded_twin(path: &Path) -> Option<PathBuf> {
    let rest = path.file_name()?.to_str()?.strip_prefix("day")?;
    let twins = ["day0", "day_0", "day_"].map(|lead| path.with_file_name(format!("{lead}{rest}")));
    twins.into_iter().find(|twin| twin.exists())
}

/// The fault for an input that is `missing`, `empty` or no input at all.
pub fn absent(path: &Path, how: &str) -> Fault {
    let is_daily = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("day"));
    let hint = match padded_twin(path).map(|twin| paths::name(&twin)) {
        Some(twin) => &format!("rename {twin} to this, which is where cargo aoc looks"),
        None if is_daily => "put your puzzle input in this file (`twisty fetch` can download it)",
        None => "put its text in this file",
    };
    files::fault(path, format!("the input is {how}; {hint}"))
}

/// Whether a file is missing or empty. An editor may have put a line end in an empty one.
pub fn is_vacant(path: &Path) -> bool {
    let is_blank = || files::read(path).is_ok_and(|text| text.trim().is_empty());
    path.metadata().map_or(true, |about| about.len() < 16 && is_blank())
}

/// The files that `path` names: itself, or every `.txt` in it if it is a folder.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>, Fault> {
    if files::is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let paths = path.read_dir().and_then(|entries| entries.map_ok(|it| it.path()).try_collect());
    let mut paths: Vec<_> = paths.map_err(|error| files::fault(path, error))?;
    paths.retain(|it| paths::has_extension(it, "txt"));
    paths.sort_unstable();
    let has_none = files::fault(path, "this is a folder with no .txt file");
    if paths.is_empty() { Err(has_none) } else { Ok(paths) }
}

impl Input {
    /// A file named on the command line.
    pub fn named(path: &Path, read: Reader) -> Self {
        let beside =
            |file: &Path| (!files::is_stdin(path) && file.exists()).then(|| files::read(file));
        Self::new(path, path, read(path), beside)
    }

    /// `beside` gives the text of a file beside `path`, if that exists.
    pub fn new(
        name: &Path,
        path: &Path,
        text: Result<String, Fault>,
        beside: impl Fn(&Path) -> Option<Result<String, Fault>>,
    ) -> Self {
        let text = text.and_then(|text| match text.trim() {
            "" => Err(absent(path, "empty")),
            _ if is_failed_download(&text) => {
                Err(absent(path, "an error message or a web page, from a failed download"))
            }
            _ => Ok(Arc::from(text)),
        });
        let ledger = Ledger::read(path, text.as_deref().ok(), beside);
        let (ledger_fault, ledger) = (ledger.as_ref().err().cloned(), ledger.unwrap_or_default());
        Self { name: paths::name(name), path: path.into(), case: None, text, ledger, ledger_fault }
    }

    /// Its name, and which of its cases this is.
    pub fn title(&self) -> String {
        self.case.map_or(self.name.clone(), |case| format!("{}, case {case}", self.name))
    }

    /// Its `[[case]]`s that have an answer for `part`.
    pub fn cases(&self, part: u8) -> impl Iterator<Item = Self> {
        let cases =
            (1..).zip(&self.ledger.answers.cases).filter(move |it| it.1.get(part).is_some());
        cases.map(|(number, it)| Self { case: Some(number), ..self.with_answers(it.clone()) })
    }

    /// This input and its cases, as far as they have an expected answer for `part`.
    pub fn checks(&self, part: u8) -> impl Iterator<Item = Self> {
        self.ledger.expected(part).map(|_| self.clone()).into_iter().chain(self.cases(part))
    }

    /// Whether this input is `text`, apart from surrounding blank lines and trailing spaces.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.as_ref().is_ok_and(|own| tidy(own) == tidy(text))
    }

    pub fn has_answer(&self, part: u8) -> bool {
        self.checks(part).next().is_some()
    }

    /// Whether its answer for `part` was taken from the page, and nobody has confirmed it.
    pub fn is_unconfirmed(&self, part: u8) -> bool {
        self.text.as_ref().is_ok_and(|text| self.ledger.answers.is_unconfirmed(part, text))
    }

    /// Whether it holds what was taken from the page, and nothing of the user's.
    pub fn is_wholly_unconfirmed(&self) -> bool {
        self.text.as_ref().is_ok_and(|text| self.ledger.answers.is_wholly_unconfirmed(text))
    }

    pub fn with_answers(&self, answers: Answers) -> Self {
        Self { ledger: Ledger { answers, ..Ledger::default() }, ..self.clone() }
    }

    /// Another text with this input's settings, and nothing known about its answers.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: Ok(text.into()), ..self.with_answers(self.ledger.answers.settings()) }
    }

    /// A warning, if this is not the input of the account that is logged in.
    pub fn foreign_warning(&self) -> Option<String> {
        let warning = "is not this account's input, which `twisty fetch --force` gets";
        self.ledger.has_foreign_input().then(|| format!("{} {warning}", self.name))
    }

    /// What is wrong with a file that is there and is not empty.
    pub fn content_fault(&self) -> Option<Fault> {
        self.text.as_ref().err().filter(|_| !is_vacant(&self.path)).cloned()
    }

    /// Fails if the ledger's files are broken.
    pub fn with_valid_ledger(mut self) -> Result<Self, Fault> {
        self.ledger_fault.take().map_or(Ok(self), Err)
    }
}
