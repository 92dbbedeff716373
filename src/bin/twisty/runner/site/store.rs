//! Putting what the site gave among a year's inputs. What the user wrote is never replaced.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use twisty_grids::utils::printable;

use super::client::Client;
use crate::runner::answers::expected;
use crate::runner::answers::inputs::{Inputs, answers_name};
use crate::runner::built_in::BuiltIn;
use crate::runner::day::Day;
use crate::runner::page::Page;
use crate::runner::project::{self, Crate, Project};
use crate::shell::exit::{Exit, Fault};
use crate::shell::{children, console, files, paths};

/// How many of an example's lines are shown.
const SHOWN_LINES: usize = 8;

/// A crate's inputs for one year of the site.
pub struct Store {
    pub user_crate: Crate,
    pub inputs: Inputs,
    /// The days that the crate has, but the site does not.
    not_on_the_site: &'static [Day],
    /// Whether standard output is kept for JSON.
    pub is_quiet: bool,
}

impl Store {
    pub fn open(project: &Project, built_in: BuiltIn) -> Result<Self, Fault> {
        let user_crate = project.solutions()?.ok_or_else(|| {
            Fault::bad_input("this command works in a crate that uses aoc-runner; step into one")
        })?;
        Ok(Self {
            inputs: Inputs::find(project, project::worker::year(&user_crate)?, &[]),
            user_crate,
            not_on_the_site: if matches!(project, Project::Checkout(_)) {
                built_in.invented
            } else {
                &[]
            },
            is_quiet: false,
        })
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

    pub fn tell(&self, verb: &str, path: &Path, detail: &str) -> Result<(), Fault> {
        let line = printable(&format!("{verb:7} {}{detail}", paths::name(path)));
        if self.is_quiet {
            console::tell(&line);
            return Ok(());
        }
        Ok(console::print(line)?)
    }

    /// Downloads a day's input, unless it is there.
    pub fn fetch_input(&self, client: &Client, day: Day) -> Result<(), Fault> {
        let path = self.path(&self.inputs.daily(day));
        if !is_vacant(&path) || !fill(&path, &client.input(day)?)? {
            return self.tell("kept", &path, "");
        }
        self.tell("fetched", &path, "")?;
        let told = self
            .user_crate
            .our_folder()
            .join(format!("told-of-git-{}", self.user_crate.fingerprint(())));
        if !told.exists() && git_would_publish(&path) {
            console::note(
                "git would publish this input, which the site asks you not to do; \
                 add `input/` to .gitignore",
            );
            files::create(&told, b"")?;
        }
        Ok(())
    }

    /// Stores a page's examples and accepted answers.
    pub fn take_page(&self, page: &Page, day: Day) -> Result<Exit, Fault> {
        let mut exit = Exit::Success;
        for part in (1..=2).take(page.parts) {
            let mut examples = page.examples.iter().enumerate();
            let found = examples.find_map(|(index, it)| {
                Some((index, &it.text, it.answers[usize::from(part) - 1].as_ref()?))
            });
            let Some((index, text, answer)) = found else {
                let folder = paths::name(&self.inputs.examples_folder(day));
                console::note(format!(
                    "no example of part {part} can be told for sure; you can add one in {folder}"
                ));
                continue;
            };
            let name = if index == 0 { "sample" } else { "part2" };
            self.take_example(&self.path(&self.inputs.example(day, name)), part, text, answer)?;
        }
        if self.inputs.year < 2020 && !page.examples.is_empty() {
            console::note("pages before 2020 mark their examples poorly, so check what was taken");
        }
        for (part, answer) in (1..).zip(&page.accepted) {
            if let Some(answer) = answer {
                let path = self.path(&answers_name(&self.inputs.daily(day)));
                exit.raise(
                    self.take_answer(&path, part, answer)
                        .err()
                        .map_or(Exit::Success, |it| it.report()),
                );
            }
        }
        Ok(exit)
    }

    fn take_example(&self, path: &Path, part: u8, text: &str, answer: &str) -> Result<(), Fault> {
        if fill(path, text.as_bytes())? {
            let more = text.lines().count().checked_sub(SHOWN_LINES + 1);
            let lines = text.lines().take(SHOWN_LINES).map(|line| line.chars().take(100).collect());
            let lines = lines.chain(more.map(|left| format!("… and {} more lines", left + 1)));
            self.tell(
                "fetched",
                path,
                &lines.map(|line: String| format!("\n        {line}")).join(""),
            )?;
        } else if expected::tidy(&files::read(path)?) != expected::tidy(text) {
            // The page's answer is not the answer to the user's text.
            return self.tell(
                "kept",
                path,
                &format!(", which is not the page's example of part {part}"),
            );
        }
        if let Err(fault) = self.take_answer(&answers_name(path), part, answer) {
            console::note(fault);
        }
        Ok(())
    }

    pub fn take_answer(&self, path: &Path, part: u8, answer: &str) -> Result<(), Fault> {
        if expected::record(path, part, answer)? {
            self.tell("stored", path, &format!(": part{part} = {answer}"))?;
        }
        Ok(())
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

fn git_would_publish(path: &Path) -> bool {
    let mut git = Command::new("git");
    // It exits with 0 for an ignored file, and with 128 outside a repository.
    children::output(git.args(["check-ignore", "--quiet", "--"]).arg(path), &[], u64::MAX)
        .is_ok_and(|output| output.status.code() == Some(1))
}
