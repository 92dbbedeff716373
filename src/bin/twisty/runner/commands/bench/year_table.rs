//! A year's timings, with a row for each day. Rows are text, so that a README keeps those that were
//! not timed again.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::entry::Entry;
use crate::runner::day::Day;
use crate::runner::views::table::{self, Table};
use crate::shell::console::{duration, word};

pub const COLUMNS: &[&str] =
    &["day", "generator", "part 1", "part 2", "memory", "total", "share", ""];
pub const GRAND_TOTAL: &str = "All years: ";

pub type Rows = BTreeMap<Day, Row>;

#[derive(Clone)]
pub struct Row {
    /// The first six of [`COLUMNS`]. The share and the bar depend on the other rows.
    pub cells: [String; 6],
    pub total_ns: u64,
    /// For each part, whether it was timed in fresh processes.
    pub fresh_processes: [bool; 2],
}

impl Row {
    /// From the entries of one day.
    pub fn of(entries: &[Entry]) -> Self {
        let records = || entries.iter().map(|entry| &entry.record);
        let parts = [1, 2].map(|part| records().find(|record| record.part == part));
        let [first, second] = parts.map(|record| match record {
            None => "-".into(),
            Some(it) if !it.is_ok() => word(it.status),
            Some(it) if it.variant == "default" => table::time(it.solve),
            Some(it) => format!("{} {}", it.variant, table::time(it.solve)),
        });
        let generators =
            records().filter(|it| it.is_ok()).filter_map(|it| Some(it.parse?.median)).sum1();
        let total = entries.iter().filter_map(Entry::time).sum1();
        let [generators, sum] = [generators, total].map(|time| time.map_or("-".into(), duration));
        let peak = records().filter_map(|record| record.peak_bytes).max();
        let memory = peak.map_or("-".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6));
        Self {
            cells: [entries[0].record.day.to_string(), generators, first, second, memory, sum],
            total_ns: total.unwrap_or(0),
            fresh_processes: parts.map(|record| record.is_some_and(|it| it.fresh_processes)),
        }
    }

    /// Each part that failed, with its status. A status is one word, and a time has a unit.
    pub fn failures(&self) -> impl Iterator<Item = (u8, &String)> {
        (1..).zip(&self.cells[2..4]).filter(|(_, cell)| *cell != "-" && !cell.contains(' '))
    }
}

pub fn total(rows: &Rows) -> u64 {
    rows.values().map(|row| row.total_ns).sum()
}

pub fn grand_total(years: &BTreeMap<u32, Rows>) -> String {
    format!("{GRAND_TOTAL}{}", duration(years.values().map(total).sum()))
}

pub fn table(rows: &Rows) -> Table {
    let (mut table, all) = (Table::new(COLUMNS), total(rows));
    let slowest = rows.values().map(|row| row.total_ns).max().unwrap_or(0);
    for (&day, row) in rows {
        let share = format!("{:.0}%", 100.0 * row.total_ns as f64 / all.max(1) as f64);
        let cells = [&row.cells[..], &[share, table::bar(row.total_ns, slowest)]].concat();
        table.add(cells, row.failures().next().is_some());
        let failure = |(part, status)| format!("{} ({status})", table::part_name(day, part));
        table.left_out.extend(row.failures().map(failure));
        let fresh = (1..).zip(row.fresh_processes).filter(|it| it.1);
        table.fresh_processes.extend(fresh.map(|(part, _)| table::part_name(day, part)));
    }
    // Of two amounts with one decimal, the longer is the larger.
    let memory = rows.values().map(|row| &*row.cells[4]).max_by_key(|cell| (cell.len(), *cell));
    let last = ["total", "", "", "", memory.unwrap_or("-"), &duration(all), "", ""];
    table.add(last.map(String::from), false);
    table
}
