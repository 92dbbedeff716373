//! The one table of timings, for a terminal or as Markdown.

use itertools::Itertools;

use crate::runner::day::Day;
use crate::runner::worker::timing::Timing;
use crate::shell::console::{self, ACCENT, BAD, DIM, paint};

const BAR_WIDTH: f64 = 16.0;
/// How two footnotes start. They are read back from users' READMEs, so they must not change.
pub const FRESH_PROCESSES: &str = "Timed in fresh processes, as a call leaves state behind: ";
pub const LEFT_OUT: &str = "The total leaves out ";

/// Rows of a name, some figures and a remark.
pub struct Table {
    columns: &'static [&'static str],
    /// Each row's cells, and whether it shows a failure.
    rows: Vec<(Vec<String>, bool)>,
    pub footnotes: Vec<String>,
}

pub fn time(timing: Option<Timing>) -> String {
    timing.map_or("-".into(), |timing| console::duration(timing.median))
}

pub fn part_name(day: Day, part: u8) -> String {
    format!("day {day} part {part}")
}

pub fn bar(amount: u64, most: u64) -> String {
    "█".repeat((BAR_WIDTH * amount as f64 / most.max(1) as f64).ceil() as usize)
}

/// `text` with nothing that Markdown would take for markup.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| if "\\`*_[]<>|&".contains(c) { format!("\\{c}") } else { c.into() };
    text.chars().map(escaped).collect()
}

impl Table {
    pub fn new(columns: &'static [&'static str]) -> Self {
        Self { columns, rows: Vec::new(), footnotes: Vec::new() }
    }

    pub fn add(&mut self, cells: impl Into<Vec<String>>, is_failure: bool) {
        self.rows.push((cells.into(), is_failure));
    }

    /// Adds a footnote on the parts or variants that were timed in fresh processes.
    pub fn note_state(&mut self, names: impl Iterator<Item = String>) {
        self.add_footnote(FRESH_PROCESSES, names);
    }

    /// Adds a footnote on the parts that failed, each with its status.
    pub fn note_left_out(&mut self, parts: impl Iterator<Item = (String, String)>) {
        self.add_footnote(LEFT_OUT, parts.map(|(name, status)| format!("{name} ({status})")));
    }

    fn add_footnote(&mut self, opening: &str, mut items: impl Iterator<Item = String>) {
        let list = items.join(", ");
        self.footnotes.extend((!list.is_empty()).then(|| format!("{opening}{list}.")));
    }

    pub fn plain(&self) -> String {
        let header = self.columns.iter().map(ToString::to_string).collect_vec();
        let width = |column: usize| {
            let rows = self.rows.iter().map(|row| &row.0).chain([&header]);
            rows.map(|row| row[column].chars().count()).max().unwrap_or(0)
        };
        let last = header.len() - 1;
        let line = |row: &[String]| {
            let figures =
                (1..last).map(|column| format!("{:>1$}", row[column], width(column))).join("  ");
            format!("  {:1$}  {figures}", row[0], width(0))
        };
        let rows = self.rows.iter().map(|(row, is_failure)| match &row[last] {
            remark if remark.is_empty() => line(row).trim_end().to_owned(),
            remark => {
                format!("{}  {}", line(row), paint(if *is_failure { BAD } else { ACCENT }, remark))
            }
        });
        std::iter::once(paint(DIM, line(&header)))
            .chain(rows)
            .chain(self.footnotes.clone())
            .join("\n")
    }

    pub fn markdown(&self) -> String {
        let head = format!(
            "| {} |\n|---|{}---|",
            self.columns.join(" | "),
            "--:|".repeat(self.columns.len() - 2)
        );
        let rows = self
            .rows
            .iter()
            .map(|(row, _)| format!("| {} |", row.iter().map(|it| escape(it)).join(" | ")));
        let footnotes = self.footnotes.iter().map(|note| format!("\n{}", escape(note)));
        std::iter::once(head).chain(rows).chain(footnotes).join("\n")
    }
}
