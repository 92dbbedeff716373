//! Running a day's `#[test]` functions as checks.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::Serialize;

use super::day::Day;
use super::project::{Crate, cargo, days, library, private_copy};
use super::solver::Status;
use super::worker::execute::supervise;
use super::year::{DEFAULT_TIMEOUT, Year};
use crate::shell::children;
use crate::shell::console::{self, plural};
use crate::shell::exit::Fault;
use crate::shell::lock::Lock;

const DO_NOT_COMPILE: &str = "the unit tests do not compile (`watch` and `submit` take --no-tests)";

#[derive(Serialize)]
pub struct TestRecord {
    year: u32,
    pub day: Day,
    /// `None` if the tests do not compile.
    pub test: Option<String>,
    pub status: Status,
    pub message: Option<String>,
}

/// A year's unit tests. They are built when the first day needs them.
pub struct UnitTests<'a> {
    year: &'a Year,
    /// Tests that are named for the other part are left out.
    part: Option<u8>,
    /// `None` inside if they do not compile.
    harness: OnceLock<Option<Harness>>,
}

/// A compiled test program.
struct Harness {
    program: PathBuf,
    _reservation: Lock,
    /// Those that are not ignored.
    tests: Vec<Test>,
}

struct Test {
    name: String,
    days: Vec<Day>,
    /// Set once it has run.
    status: OnceLock<Status>,
}

impl<'a> UnitTests<'a> {
    pub fn new(year: &'a Year, part: Option<u8>) -> Self {
        Self { year, part, harness: OnceLock::new() }
    }

    /// The tests, if the source shows that it is worth building them for a day.
    pub fn if_any(year: &'a Year, day: Day, part: Option<u8>) -> Result<Option<Self>, Fault> {
        let source = year.root.as_ref().map(|_| year.package()).transpose()?.map(Crate::source);
        let mut modules = source.into_iter().flat_map(|source| days::modules(source, day));
        Ok(modules.any(|it| it.has_tests || it.has_macro_made_items).then(|| Self::new(year, part)))
    }

    /// Runs those of a day's tests that no other day has run, each in a process of its own.
    /// That they do not compile is said only once.
    pub fn run(&self, day: Day) -> Result<Vec<TestRecord>, Fault> {
        let year = self.year.number;
        let record = |test, (status, message)| TestRecord { year, day, test, status, message };
        if self.harness.get().is_none() && self.year.root.is_some() {
            let built = self.build()?;
            if self.harness.get_or_init(|| built).is_none() {
                return Ok(vec![record(None, (Status::Error, Some(DO_NOT_COMPILE.into())))]);
            }
        }
        let Some(Some(harness)) = self.harness.get() else { return Ok(Vec::new()) };
        let is_wanted = |name| self.part.is_none_or(|part| !is_for_other_part(name, part));
        let own = harness.tests.iter().filter(|it| it.days.contains(&day) && is_wanted(&it.name));
        let run = |Test { name, status, .. }: &Test| {
            let outcome =
                self.run_one(&harness.program, name).inspect(|it| _ = status.set(it.0))?;
            Ok(record(Some(name.clone()), outcome))
        };
        own.filter(|test| test.status.get().is_none()).map(run).collect()
    }

    /// Why the tests that have run speak against a day's answers, if they do.
    pub fn doubt(&self, day: Day) -> Option<&'static str> {
        let Some(harness) = self.harness.get()? else { return Some(DO_NOT_COMPILE) };
        let own = harness.tests.iter().filter(|test| test.days.contains(&day));
        let mut statuses = own.filter_map(|test| test.status.get());
        statuses.any(|&status| status != Status::Ok).then_some("a unit test fails")
    }

    fn build(&self) -> Result<Option<Harness>, Fault> {
        let (Year { build, reporter, .. }, package) = (self.year, self.year.package()?);
        // No other command may replace the program before it is copied.
        let _lock = Lock::acquire(&package.our_folder().join(package.fingerprint("tests")))?;
        let Some(built) = library::build_tests(package, build, reporter)? else { return Ok(None) };
        let (program, reservation) = private_copy::make(&built)?;
        let ignored = self.list(&program, &["--ignored"])?;
        let with_days = |name: String| {
            let mut path = name.split("::").map(String::from).collect_vec();
            let (function, days) =
                (path.pop().unwrap_or_default(), days::of_item(package.source(), &path));
            // Where several days share a module, the test's own name may say which it is for.
            let named = days.iter().find(|day| numbered(&function, &["day"]).contains(&day.0));
            let days = named.map(|&day| vec![day]).unwrap_or(days);
            Test { name, days, status: OnceLock::new() }
        };
        let names = self.list(&program, &[])?.into_iter().filter(|name| !ignored.contains(name));
        let tests = names.sorted().map(with_days).collect_vec();
        let others = tests.iter().filter(|test| test.days.is_empty()).count();
        if others > 0 {
            let others = plural(others, "test");
            reporter.note(format!(
                "left out {others} outside the days' modules; `cargo test` runs all"
            ));
        }
        Ok(Some(Harness { program, _reservation: reservation, tests }))
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.year.root.clone().unwrap_or_default());
        command.envs(self.year.environment.iter().cloned()).env_remove("RUST_TEST_NOCAPTURE");
        command
    }

    fn list(&self, program: &Path, flags: &[&str]) -> Result<Vec<String>, Fault> {
        let output =
            children::output(self.command(program).arg("--list").args(flags), &[], u64::MAX)?;
        if !output.status.success() {
            return Err(cargo::failure("cannot list the unit tests", &output));
        }
        let listing = String::from_utf8_lossy(&output.stdout);
        Ok(listing.lines().filter_map(|it| Some(it.strip_suffix(": test")?.into())).collect())
    }

    fn run_one(&self, program: &Path, name: &str) -> Result<(Status, Option<String>), Fault> {
        let (mut command, timeout) =
            (self.command(program), self.year.timeout.unwrap_or(DEFAULT_TIMEOUT));
        command.args(["--exact", name, "--color=never"]);
        let run =
            supervise(command, "", &mut |_| {}, Some(timeout), Some(children::clock()), None)?;
        let Some(status) = run.status else {
            return Ok((Status::Timeout, Some(console::timed_out(timeout))));
        };
        let output = run.last_output();
        // A test that calls `process::exit(0)` has not passed.
        if status.success() && output.contains("test result: ok. 1 passed") {
            return Ok((Status::Ok, None));
        }
        let captured = output.rsplit_once("\nfailures:").map(|(before, _)| {
            let after_heading = before.rfind(" ----\n").map(|at| at + " ----".len());
            let start = before.rfind("panicked at").or(after_heading).unwrap_or(0);
            before[start..].trim().lines().filter(|it| !it.contains("RUST_BACKTRACE")).join("\n")
        });
        Ok((Status::Wrong, Some(captured.unwrap_or_else(|| run.crash(status)))))
    }
}

/// The numbers that follow any of `labels` in a name, as in `part2`, `part_two` or `Part2`.
fn numbered(name: &str, labels: &[&str]) -> Vec<u8> {
    let lower = name.to_lowercase();
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
    let chunks = lower.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).flat_map(str::from_utf8);
    let number = |word: &str| match word {
        "one" => Some(1),
        "two" => Some(2),
        _ => word.parse().ok(),
    };
    let words = chunks.filter(|chunk| chunk.starts_with(char::is_alphanumeric));
    let labelled = words.tuple_windows().filter(|(label, _)| labels.contains(label));
    labelled.filter_map(|(_, word)| number(word)).collect()
}

/// Whether a test's name mentions the other part, and not this one.
fn is_for_other_part(name: &str, part: u8) -> bool {
    let parts = numbered(name, &["part", "pt", "p"]);
    parts.contains(&(3 - part)) && !parts.contains(&part)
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
