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
#[derive(Default)]
pub struct Table {
    columns: Vec<&'static str>,
    /// Each row's cells, and whether it shows a failure.
    rows: Vec<(Vec<String>, bool)>,
    pub footnote: Option<&'static str>,
    /// The parts that failed, each with its status.
    pub left_out: Vec<String>,
    /// The parts or variants that were timed in fresh processes.
    pub fresh_processes: Vec<String>,
}

pub fn time(timing: Option<Timing>) -> String {
    timing.map_or("-".into(), |timing| console::duration(timing.median))
}

pub fn spread(timing: Option<Timing>) -> String {
    let Some(Timing { median, spread }) = timing else { return "-".into() };
    spread.map_or("1 run".into(), |it| format!("±{:.0}%", 100.0 * it as f64 / median.max(1) as f64))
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
    pub fn new(columns: &[&'static str]) -> Self {
        Self { columns: columns.into(), ..Self::default() }
    }

    /// Leaves out each column of figures that has only dashes.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (1..self.columns.len() - 1).rev() {
            if self.rows.iter().all(|(cells, _)| cells[column] == "-") {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|(cells, _)| drop(cells.remove(column)));
            }
        }
        self
    }

    pub fn add(&mut self, cells: impl Into<Vec<String>>, is_failure: bool) {
        self.rows.push((cells.into(), is_failure));
    }

    fn footnotes(&self) -> impl Iterator<Item = String> {
        let lists = [(LEFT_OUT, &self.left_out), (FRESH_PROCESSES, &self.fresh_processes)];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(opening, names)| format!("{opening}{}.", names.join(", ")));
        self.footnote.map(String::from).into_iter().chain(lists)
    }

    pub fn plain(&self) -> String {
        let header = (self.columns.iter().map(ToString::to_string).collect_vec(), false);
        let rows = || std::iter::once(&header).chain(&self.rows);
        let width =
            |column: usize| rows().map(|row| row.0[column].chars().count()).max().unwrap_or(0);
        let line = |(cells, is_failure): &(Vec<String>, bool)| {
            let (remark, cells) = cells.split_last().expect("a table has columns");
            let figures =
                (1..cells.len()).map(|at| format!("  {:>1$}", cells[at], width(at))).join("");
            let line = format!("  {:1$}{figures}", cells[0], width(0));
            let style = if *is_failure { BAD } else { ACCENT };
            if remark.is_empty() {
                line.trim_end().into()
            } else {
                format!("{line}  {}", paint(style, remark))
            }
        };
        let lines = self.rows.iter().map(line).chain(self.footnotes());
        std::iter::once(paint(DIM, line(&header))).chain(lines).join("\n")
    }

    /// With `has_markup`, the first column is Markdown already.
    pub fn markdown(&self, has_markup: bool) -> String {
        let (titles, figures) = (self.columns.join(" | "), "--:|".repeat(self.columns.len() - 2));
        let cell =
            |(at, it): (_, &String)| if has_markup && at == 0 { it.clone() } else { escape(it) };
        let rows = self
            .rows
            .iter()
            .map(|row| format!("\n| {} |", row.0.iter().enumerate().map(cell).join(" | ")));
        let footnotes = self.footnotes().map(|note| format!("\n\n{}", escape(&note)));
        format!("| {titles} |\n|---|{figures}---|{}", rows.chain(footnotes).join(""))
    }
}
