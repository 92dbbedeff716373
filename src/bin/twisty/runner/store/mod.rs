//! Writing to a year's `input` folder: inputs, pages, examples and the site's verdicts.

pub mod accepted;
mod download;
mod examples;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use twisty_grids::utils::printable;

use super::built_in::BuiltIn;
use super::day::Day;
use super::inputs::Inputs;
use super::inputs::input::Input;
use super::page::Page;
use super::project::{Crate, Project, worker};
use crate::shell::exit::Fault;
use crate::shell::{console, files, paths};

const GITIGNORE: &str = "\
# The site asks that inputs and puzzle text are not published. Examples and answers can go in.
/*/day*.txt
/*/pages/
*.twisty-lock
";

/// A crate's inputs for one year of the site.
pub struct Store {
    pub inputs: Inputs,
    /// Where to keep what is only worth remembering to spare the site a request.
    cache: PathBuf,
    /// The days that the crate has, but the site does not.
    not_on_the_site: &'static [Day],
    pub reporting: Reporting,
}

/// How changes to files are reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reporting {
    Lines,
    Json,
    /// Standard output is kept for the command's own JSON.
    StandardError,
}

#[derive(Serialize)]
struct Line<'a> {
    year: u32,
    day: Day,
    file: String,
    status: &'a str,
}

/// The puzzle's page as `fetch` saved it, if it has.
pub fn saved_page(inputs: &Inputs, day: Day) -> Result<Option<Page>, Fault> {
    let path = inputs.path(&inputs.page(day)).filter(|path| path.exists());
    path.map(|path| Ok(Page::read(&files::read(&path)?))).transpose()
}

impl Store {
    /// The project's crate, and its store.
    pub fn open(project: &Project, built_in: BuiltIn) -> Result<(Crate, Self), Fault> {
        let user_crate = project.solutions()?.ok_or_else(|| {
            Fault::bad_input(
                "this command works in a crate that uses aoc-runner; `twisty init` makes one",
            )
        })?;
        let inputs = Inputs::find(project, worker::year(&user_crate)?, &[]);
        let cache = user_crate.our_folder().join(format!("site-{}", user_crate.fingerprint(())));
        let not_on_the_site =
            if matches!(project, Project::Checkout(_)) { built_in.invented } else { &[] };
        Ok((user_crate, Self { not_on_the_site, ..Self::new(inputs, cache) }))
    }

    pub fn new(inputs: Inputs, cache: PathBuf) -> Self {
        Self { inputs, cache, not_on_the_site: &[], reporting: Reporting::Lines }
    }

    /// Refuses a day that the site does not have.
    pub fn admit(&self, day: Day) -> Result<Day, Fault> {
        if self.not_on_the_site.contains(&day) {
            return Err(Fault::bad_input(format!(
                "day {day} here is this project's own, not the site's"
            )));
        }
        day.within(self.inputs.year)
    }

    pub fn path(&self, name: &Path) -> PathBuf {
        self.inputs.path(name).expect("a crate's inputs are on disk")
    }

    /// A day's input and its ledger, as they are now.
    pub fn daily(&self, day: Day) -> Result<Input, Fault> {
        self.inputs.read(&self.inputs.daily(day)).with_valid_ledger()
    }

    /// Whether this is the first call for `topic` in this crate.
    pub fn is_first_mention(&self, topic: &str) -> bool {
        files::create(&self.cache.join(topic), b"").unwrap_or(true)
    }

    /// Reports what was done to a file, for people.
    pub fn announce(&self, verb: &str, path: &Path, detail: &str) -> Result<(), Fault> {
        let line = printable(&format!("{verb:7} {}{detail}", paths::name(&paths::relative(path))));
        match self.reporting {
            Reporting::Lines => console::print(line)?,
            Reporting::Json | Reporting::StandardError => console::eprint(&line),
        }
        Ok(())
    }

    /// Reports one of a day's files that comes from the site. People need not hear of one that is
    /// `kept` with nothing more to say.
    fn report(&self, day: Day, verb: &str, path: &Path, detail: Option<&str>) -> Result<(), Fault> {
        if self.reporting == Reporting::Json {
            let status = if verb == "kept" { verb } else { "fetched" };
            let line = Line { year: self.inputs.year, day, file: paths::name(path), status };
            return Ok(console::print(console::json(&line))?);
        }
        detail.map_or(Ok(()), |detail| self.announce(verb, path, detail))
    }

    /// Keeps daily inputs and pages out of git. Call it before writing anything under `input`.
    pub fn ignore_inputs(&self) -> Result<(), Fault> {
        let path = self.path("input/.gitignore".as_ref());
        if path.symlink_metadata().is_err() && files::create(&path, GITIGNORE.as_bytes())? {
            self.announce("created", &path, ", which keeps your inputs out of git")?;
        }
        Ok(())
    }

    /// Creates an input, an example or an answer file, unless it is there.
    pub fn create(&self, name: &Path, text: &str) -> Result<(), Fault> {
        self.ignore_inputs()?;
        let path = self.path(name);
        self.announce(
            if files::create(&path, text.as_bytes())? { "created" } else { "kept" },
            &path,
            "",
        )
    }
}

/// Whether a file is missing or empty. An editor may have put a line end in an empty one.
fn is_vacant(path: &Path) -> bool {
    fs::metadata(path).map_or(true, |about| {
        about.len() < 16 && files::read(path).is_ok_and(|it| it.trim().is_empty())
    })
}

/// Writes a file that is vacant, and says whether it was.
fn fill(path: &Path, bytes: &[u8]) -> Result<bool, Fault> {
    if files::create(path, bytes)? {
        return Ok(true);
    }
    is_vacant(path)
        .then(|| files::replace(path, bytes))
        .transpose()
        .map(|written| written.is_some())
}
