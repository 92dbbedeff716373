//! Running a day's `#[test]` functions as checks.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use twisty_grids::utils::printable;

use super::day::Day;
use super::inputs::input::DEFAULT_TIMEOUT;
use super::project::source::Module;
use super::project::{Crate, Project, days, library};
use super::session::Session;
use super::solver::record::Status;
use super::views;
use super::worker::execute::supervise;
use crate::shell::children;
use crate::shell::console::{self, BAD, paint, plural};
use crate::shell::exit::Fault;

#[derive(Serialize)]
pub struct TestRecord {
    year: u32,
    pub day: Day,
    /// `None` if the tests do not compile.
    pub test: Option<String>,
    pub status: Status,
    message: Option<String>,
}

impl TestRecord {
    /// Explains a failure on standard error.
    pub fn report(&self) {
        if let Some(message) = &self.message {
            let label = paint(BAD, format!("{}:", self.status.name()));
            let name = printable(self.test.as_deref().unwrap_or("unit tests"));
            let details = views::indent(&views::cut_short(message));
            console::eprint(&format!("{label} day {}, {name}\n{details}", self.day));
        }
    }
}

/// Whether the source shows unit tests for any of these days.
pub fn are_written(session: &Session, chosen: &[Day]) -> bool {
    any_module(session, chosen, |module| module.has_tests)
}

/// Whether it is worth building the tests to find out if the day has some.
pub fn may_exist(session: &Session, day: Day) -> bool {
    any_module(session, &[day], |module| module.has_tests || module.has_macro_made_items)
}

fn any_module(session: &Session, chosen: &[Day], test: fn(&Module) -> bool) -> bool {
    // The built-in days have none, and finding their crate would slow every check.
    let Project::Foreign(user_crate) = &session.project else { return false };
    let source = user_crate.source();
    chosen.iter().any(|&day| days::modules(&source, day).any(test))
}

/// Builds the tests, and runs those of the `chosen` days, each in a process of its own. With a
/// `part`, those that are named for the other part are left out.
pub fn run(
    session: &Session,
    chosen: &[Day],
    part: Option<u8>,
    timeout: Option<Duration>,
) -> Result<Vec<TestRecord>, Fault> {
    let (Some(user_crate), Some(&first)) = (session.project.solutions()?, chosen.first()) else {
        return Ok(Vec::new());
    };
    let year = session.worker.year;
    let Some(program) = library::build_tests(&user_crate, &session.build)? else {
        let message = Some("the crate's unit tests do not compile".into());
        return Ok(vec![TestRecord {
            year,
            day: first,
            test: None,
            status: Status::Error,
            message,
        }]);
    };
    let (source, harness) =
        (user_crate.source(), Harness { session, user_crate: &user_crate, program: &program });
    let ignored = harness.list(&["--ignored"])?;
    let path_of = |name: &str| name.split("::").map(String::from).collect_vec();
    let day_of = |name: &str| {
        let mut path = path_of(name);
        let (function, owners) = (path.pop()?, days::of_item(&source, &path));
        // Where several days share a module, the test's own name may say which it is for.
        let named = owners.iter().find(|day| numbered(&function, &["day"]).contains(&day.0));
        let owners = named.map_or(&owners[..], std::slice::from_ref);
        chosen.iter().copied().find(|day| owners.contains(day))
    };
    let names = harness.list(&[])?.into_iter().filter(|name| !ignored.contains(name)).collect_vec();
    let others =
        names.iter().filter(|name| days::of_item(&source, &path_of(name)).is_empty()).count();
    if others > 0 && session.built_in.is_none() {
        console::note(format!(
            "left out {} outside the days' modules; `cargo test` runs all",
            plural(others, "test")
        ));
    }
    let wanted =
        names.into_iter().filter(|name| part.is_none_or(|part| !is_for_other_part(name, part)));
    let record = |(day, name): (Day, String)| {
        let (status, message) = harness.run(&name, timeout.unwrap_or(DEFAULT_TIMEOUT))?;
        Ok(TestRecord { year, day, test: Some(name), status, message })
    };
    wanted.filter_map(|name| Some((day_of(&name)?, name))).sorted().map(record).collect()
}

/// The numbers that follow any of `labels` in a name, as in `part2`, `part_two` or `Part2`.
fn numbered(name: &str, labels: &[&str]) -> Vec<u8> {
    let chunks = name
        .to_lowercase()
        .chars()
        .chunk_by(|c| (c.is_alphabetic(), c.is_numeric()))
        .into_iter()
        .filter(|(kind, _)| *kind != (false, false))
        .map(|(_, chunk)| chunk.collect::<String>())
        .collect_vec();
    let number = |word: &str| match word {
        "one" => Some(1),
        "two" => Some(2),
        _ => word.parse().ok(),
    };
    let labelled =
        chunks.iter().tuple_windows().filter(|(label, _)| labels.contains(&label.as_str()));
    labelled.filter_map(|(_, word)| number(word)).collect()
}

/// Whether a test's name mentions the other part, and not this one.
fn is_for_other_part(name: &str, part: u8) -> bool {
    let parts = numbered(name, &["part", "pt", "p"]);
    parts.contains(&(3 - part)) && !parts.contains(&part)
}

/// A compiled test program.
struct Harness<'a> {
    session: &'a Session,
    user_crate: &'a Crate,
    program: &'a Path,
}

impl Harness<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new(self.program);
        command
            .current_dir(&self.user_crate.root)
            .envs(self.session.worker.environment.iter().cloned());
        command.env_remove("RUST_TEST_NOCAPTURE");
        command
    }

    fn list(&self, flags: &[&str]) -> Result<Vec<String>, Fault> {
        let output = children::output(self.command().arg("--list").args(flags), &[], u64::MAX)?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Fault::tool(format!("cannot list the unit tests: {}", said.trim())));
        }
        let listing = String::from_utf8_lossy(&output.stdout);
        Ok(listing
            .lines()
            .filter_map(|line| line.strip_suffix(": test"))
            .map(String::from)
            .collect())
    }

    fn run(&self, name: &str, timeout: Duration) -> Result<(Status, Option<String>), Fault> {
        let mut command = self.command();
        command.args(["--exact", name, "--color=never"]);
        let execution =
            supervise(command, "", &mut |_| {}, Some(timeout), Some(children::clock()))?;
        let Some(status) = execution.status else {
            return Ok((Status::Timeout, Some(console::timed_out(timeout))));
        };
        let output = execution.last_output();
        // A test that calls `process::exit(0)` has not passed.
        if status.success() && output.contains("test result: ok. 1 passed") {
            return Ok((Status::Ok, None));
        }
        let captured = output.rsplit_once("\nfailures:").map(|(before, _)| {
            let start = before
                .rfind("panicked at")
                .or(before.rfind(" ----\n").map(|at| at + " ----".len()));
            let lines = before[start.unwrap_or(0)..].trim().lines();
            lines.filter(|line| !line.contains("RUST_BACKTRACE")).join("\n")
        });
        Ok((Status::Wrong, Some(captured.unwrap_or_else(|| execution.crash(status)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_says_so_is_for_the_other_part() {
        for name in ["day1::tests::part2_sample", "test_part_two", "p2", "Part2::a", "pt2_example1"]
        {
            assert!(is_for_other_part(name, 1) && !is_for_other_part(name, 2), "{name}");
        }
        for name in ["day2::sample2", "step2", "part1_and_part2", "part20", "example_2"] {
            assert!(!is_for_other_part(name, 1) && !is_for_other_part(name, 2), "{name}");
        }
    }
}
