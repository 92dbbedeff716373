//! Writing to a year's `input` folder: inputs, pages, examples and the site's verdicts.

pub mod account;
mod download;
mod examples;
pub mod git;

use std::env;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::day::Day;
use super::inputs::{Input, is_vacant};
use super::ledger::answers::{self, AnswerFile};
use super::ledger::{answers_name, letters};
use super::reporter::object;
use super::site::Site;
use super::year::Year;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

/// One day's files.
pub struct Store<'a> {
    pub year: &'a Year,
    pub day: Day,
    /// Whether each file from the site gets a line under `--json`.
    pub lists_files: bool,
}

impl<'a> Store<'a> {
    /// Only a crate has files to write.
    pub fn new(year: &'a Year, day: Day) -> Result<Self, Fault> {
        if year.root.is_none() {
            year.package()?;
        }
        Ok(Self { year, day, lists_files: false })
    }

    /// The same, but it refuses a day that the site does not have.
    pub fn for_site(year: &'a Year, day: Day) -> Result<Self, Fault> {
        let store = Self::new(year, day.within(year.number)?)?;
        let refusal =
            || Fault::bad_input(format!("day {day} here is this project's own, not the site's"));
        year.special(day).is_none().then_some(store).ok_or_else(refusal)
    }

    pub fn connect(&self) -> Result<Site, Fault> {
        let package = self.year.package()?;
        // Whom the site's owner can ask about these requests: whoever maintains Twisty, or else the user.
        let ours = option_env!("CARGO_PKG_REPOSITORY").map(String::from);
        let contacts = [ours, env::var("TWISTY_CONTACT").ok(), package.repository.clone()];
        let contact = contacts.iter().flatten().map(|it| it.trim()).find(|it| !it.is_empty());
        let site = Site::connect(self.year.number, self.year.timeout, contact)?;
        let reminder = package.our_folder().join(format!("contact-{}", package.fingerprint(())));
        if contact.is_none() && files::create(&reminder, b"").unwrap_or(true) {
            self.year.reporter.note(
                "the site asks tools to name a contact, and may block those that do not; set \
                 TWISTY_CONTACT to your email address, or `repository` in Cargo.toml",
            );
        }
        Ok(site)
    }

    pub fn daily_path(&self) -> PathBuf {
        self.year.inputs.daily_path(self.day)
    }

    /// The day's input and its ledger, as they are now.
    pub fn daily(&self) -> Result<Input, Fault> {
        self.year.inputs.daily(self.day).with_valid_ledger()
    }

    /// Reports a file that comes from the site. People need not hear of one that is `kept` with
    /// nothing more to say.
    fn report(&self, verb: &str, path: &Path, detail: Option<&str>) {
        let Year { number: year, reporter, .. } = self.year;
        if self.lists_files && reporter.is_json {
            let (day, file) = (self.day, paths::name(path));
            let status = if verb == "kept" { verb } else { "fetched" };
            reporter.json(&object!(year, day, file, status));
        } else if let Some(detail) = detail {
            reporter.file(verb, path, detail);
        }
    }

    /// Records the answers that the site accepted, in place of any others.
    fn record(&self, accepted: &[Option<String>; 2]) -> Result<(), Fault> {
        let (path, mut stored) = (answers_name(&self.daily_path()), Vec::new());
        AnswerFile::update(&path, |file| {
            for (part, answer) in by_part(accepted) {
                match file.before.get(part) {
                    Some(recorded) if letters::same(recorded, answer) => continue,
                    Some(recorded) => self.year.reporter.note(format!(
                        "the site accepted {answer} for part {part}, which replaces the recorded {recorded}"
                    )),
                    None => {}
                }
                file.set(part, answer);
                stored.push((part, answer));
            }
        })?;
        self.report_answers(&path, &stored);
        Ok(())
    }

    /// Reports an answer file, and the answers that were `stored` in it.
    fn report_answers(&self, path: &Path, stored: &[(u8, &str)]) {
        let list = stored.iter().map(|(part, answer)| format!("part{part} = {answer}")).join(", ");
        let detail = (!stored.is_empty()).then(|| format!(": {list}"));
        self.report(if stored.is_empty() { "kept" } else { "stored" }, path, detail.as_deref());
    }

    /// Creates an empty input, an empty example and its answer file, unless they are there.
    pub fn create_blanks(&self) -> Result<(), Fault> {
        self.keep_out_of_git()?;
        let example = self.year.inputs.example_path(self.day, "sample");
        let answers = answers_name(&example);
        for (path, text) in [(self.daily_path(), ""), (example, ""), (answers, answers::BLANK)] {
            let verb = if files::create(&path, text.as_bytes())? { "created" } else { "kept" };
            self.year.reporter.file(verb, &path, "");
        }
        Ok(())
    }

    /// Call this before writing the daily input, the page or a local file.
    fn keep_out_of_git(&self) -> Result<(), Fault> {
        git::ignore(&self.year.inputs.folder, self.day, &self.year.reporter)
    }
}

/// Each answer that there is, with its part.
fn by_part(answers: &[Option<String>; 2]) -> impl Iterator<Item = (u8, &str)> {
    (1..).zip(answers).filter_map(|(part, answer)| Some((part, answer.as_deref()?)))
}

/// Writes a file that is vacant, and says whether it was.
fn fill(path: &Path, bytes: &[u8]) -> Result<bool, Fault> {
    if is_vacant(path) { files::put(path, bytes).map(|()| true) } else { Ok(false) }
}
