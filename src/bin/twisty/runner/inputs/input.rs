//! One input, with what is known about its answers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use crate::runner::built_in::Reader;
use crate::runner::ledger::Ledger;
use crate::runner::ledger::answers::{Answers, tidy};
use crate::shell::exit::{Exit, Fault};
use crate::shell::options::Global;
use crate::shell::{files, paths};

/// How long a variant or a test may take in the commands that run them all.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Input {
    /// Its name in reports. For a stored input, that starts at `input/`.
    pub name: String,
    /// Its path from the current folder.
    pub path: PathBuf,
    /// Which `[[case]]` of the answer file it stands for, counting from 1.
    pub case: Option<usize>,
    pub text: Result<String, Fault>,
    pub ledger: Ledger,
    /// What is wrong with the ledger's files, which then count as empty.
    pub answers_fault: Option<Fault>,
}

/// The file that a user meant for `path`, where that is `day1.txt` and theirs is `day01.txt`.
pub fn padded_twin(path: &Path) -> Option<PathBuf> {
    let rest = path.file_name()?.to_str()?.strip_prefix("day")?;
    let twins = ["day0", "day_0", "day_"].map(|lead| path.with_file_name(format!("{lead}{rest}")));
    twins.into_iter().find(|twin| twin.exists())
}

/// The fault for an input that is `missing` or `empty`.
pub fn absent(path: &Path, how: &str) -> Fault {
    let is_daily = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("day"));
    let hint = match padded_twin(path) {
        Some(twin) => {
            format!("rename {} to this, which is where cargo aoc looks", paths::name(&twin))
        }
        None if is_daily => {
            "put your puzzle input in this file (`twisty fetch` can download it)".into()
        }
        None => "put the example's text in this file".into(),
    };
    files::fault(path, format!("the input is {how}; {hint}"))
}

impl Input {
    /// A file named on the command line.
    pub fn named(path: &Path, read: Reader) -> Self {
        let beside = |file: &Path| {
            (!files::is_stdin(path) && file != path && file.exists()).then(|| files::read(file))
        };
        Self::new(path, path, read(path), beside)
    }

    /// `beside` gives the text of a file beside `path`, if that exists.
    pub fn new(
        name: &Path,
        path: &Path,
        text: Result<String, Fault>,
        beside: impl Fn(&Path) -> Option<Result<String, Fault>>,
    ) -> Self {
        let text = text
            .and_then(|it| if it.trim().is_empty() { Err(absent(path, "empty")) } else { Ok(it) });
        let ledger = Ledger::read(path, text.as_deref().ok(), beside);
        let (answers_fault, ledger) = (ledger.as_ref().err().cloned(), ledger.unwrap_or_default());
        Self { name: paths::name(name), path: path.into(), case: None, text, ledger, answers_fault }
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

    /// This input and its `[[case]]`s, as far as they have an expected answer for `part`.
    pub fn cases(&self, part: u8) -> Vec<Self> {
        let cases = (1..).zip(&self.ledger.answers.cases).filter(|(_, it)| it.get(part).is_some());
        let cases = cases.map(|(number, answers)| Self {
            case: Some(number),
            ..self.with_answers(answers.clone())
        });
        self.ledger.expected(part).map(|_| self.clone()).into_iter().chain(cases).collect()
    }

    /// Whether this input is `text`, apart from surrounding blank lines and trailing spaces.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.as_ref().is_ok_and(|own| tidy(own) == tidy(text))
    }

    pub fn has_answer(&self, part: u8) -> bool {
        self.ledger.expected(part).is_some()
            || self.ledger.answers.cases.iter().any(|it| it.get(part).is_some())
    }

    /// Whether its answer for `part` was taken from the page, and nobody has confirmed it.
    pub fn is_unconfirmed(&self, part: u8) -> bool {
        self.text.as_ref().is_ok_and(|text| self.ledger.answers.is_unconfirmed(part, text))
    }

    fn with_answers(&self, answers: Answers) -> Self {
        let (name, path, text) = (self.name.clone(), self.path.clone(), self.text.clone());
        let ledger = Ledger { answers, ..Ledger::default() };
        Self { name, path, case: self.case, text, ledger, answers_fault: None }
    }

    /// The same text and settings, with nothing known about the answers.
    pub fn without_answers(&self) -> Self {
        self.with_answers(self.ledger.answers.settings())
    }

    /// Another text with this input's settings.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: Ok(text.into()), ..self.without_answers() }
    }

    /// The variables for the solver's environment.
    pub fn env(&self) -> impl Iterator<Item = (String, String)> {
        self.ledger.answers.env.iter().cloned()
    }

    /// The time allowed on this input: what the command line says, or else its answer file.
    pub fn timeout(&self, global: &Global) -> Option<Duration> {
        global.timeout.or(self.ledger.answers.timeout)
    }

    /// The same for the commands that run every variant, which always have a limit.
    pub fn timeout_or_default(&self, global: &Global) -> Duration {
        self.timeout(global).unwrap_or(DEFAULT_TIMEOUT)
    }

    /// Reports a broken answer file, and returns the exit code that this calls for.
    pub fn report_answers_fault(&self) -> Exit {
        self.answers_fault.as_ref().map(Fault::report).unwrap_or_default()
    }

    /// Fails if the answer file is broken.
    pub fn with_valid_ledger(mut self) -> Result<Self, Fault> {
        self.answers_fault.take().map_or(Ok(self), Err)
    }
}
