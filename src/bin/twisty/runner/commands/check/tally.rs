//! Printing and counting the results of a check.

use itertools::Itertools;
use twisty_grids::utils::printable;

use crate::runner::day::Day;
use crate::runner::solver::record::{Record, Status};
use crate::runner::unit_tests::TestRecord;
use crate::runner::views::{self, Failures};
use crate::shell::console::{self, BAD, BOLD, DIM, GOOD, paint, plural};
use crate::shell::exit::{Exit, Fault};

#[derive(Default)]
pub struct Tally {
    is_json: bool,
    failures: Failures,
    passed: usize,
    failed: usize,
    /// Parts that have a solver and no expected answer.
    unchecked: usize,
    /// Runs that gave an answer to record, which neither pass nor fail.
    unjudged: usize,
}

impl Tally {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, ..Self::default() }
    }

    pub fn has_run(&self) -> bool {
        self.passed + self.failed + self.unjudged > 0
    }

    /// Takes one part's records on one input.
    pub fn add(&mut self, records: &[Record]) -> Result<(), Fault> {
        let failed = records.iter().filter(|record| record.status != Status::Ok).collect_vec();
        let (first, variants) = (&records[0], plural(records.len(), "variant"));
        let (mark, detail) = match (failed.is_empty(), first.expected.is_some()) {
            (true, true) => (paint(GOOD, "✓"), variants),
            (true, false) => ("·".into(), variants + ", no expected answer"),
            (false, _) => (
                paint(BAD, "✗"),
                failed.iter().map(|it| format!("{} {}", it.variant, it.status.name())).join(", "),
            ),
        };
        console::print(if self.is_json {
            records.iter().map(console::json).join("\n")
        } else {
            format!("{mark} {}  {}  ({detail})", views::heading(first), printable(&first.source()))
        })?;
        self.failures.report_all(records);
        self.failed += failed.len();
        *(if first.expected.is_some() { &mut self.passed } else { &mut self.unjudged }) +=
            records.len() - failed.len();
        Ok(())
    }

    /// Takes one day's unit tests.
    pub fn add_tests(&mut self, records: &[&TestRecord]) -> Result<Exit, Fault> {
        let failed_before = self.failed;
        for record in records {
            let (count, mark) = match record.status {
                Status::Ok => (&mut self.passed, paint(GOOD, "✓")),
                _ => (&mut self.failed, paint(BAD, "✗")),
            };
            *count += 1;
            console::print(if self.is_json {
                console::json(record)
            } else {
                let name = printable(record.test.as_deref().unwrap_or("the tests do not compile"));
                format!("{mark} {}  {name}", paint(BOLD, format!("Day {}, test  ", record.day)))
            })?;
            record.report();
        }
        Ok(if self.failed > failed_before { Exit::Failed } else { Exit::Success })
    }

    pub fn add_unchecked(&mut self, day: Day, part: u8) -> Result<(), Fault> {
        self.unchecked += 1;
        let line =
            paint(DIM, format!("· Day {day}, part {part}  unchecked: it has no expected answer"));
        if self.is_json {
            console::eprint(&line);
            return Ok(());
        }
        Ok(console::print(line)?)
    }

    pub fn print_summary(&self, exit: Exit) -> Result<(), Fault> {
        let Self { passed, failed, unchecked, .. } = *self;
        if !self.is_json && passed + failed > 0 {
            let unchecked =
                if unchecked > 0 { format!(", {unchecked} unchecked") } else { String::new() };
            let besides = if failed == 0 && exit != Exit::Success {
                ", but see the errors above"
            } else {
                ""
            };
            let style = if exit == Exit::Success { GOOD } else { BAD };
            console::print(paint(
                style,
                format!("{passed} passed, {failed} failed{unchecked}{besides}"),
            ))?;
        }
        Ok(())
    }
}
