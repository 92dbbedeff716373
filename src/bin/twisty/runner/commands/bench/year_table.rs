//! A year's timings by day. They can be read back from Markdown, so that a README keeps the rows
//! that were not measured again.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::entry::Entry;
use crate::runner::day::Day;
use crate::runner::solver::Status;
use crate::runner::views::table::{self, Table};
use crate::shell::console::{duration, word};

const COLUMNS: &[&str] = &["day", "generator", "part 1", "part 2", "memory", "total", "share", ""];
pub const GRAND_TOTAL: &str = "All years: ";

#[derive(Default)]
pub struct YearTable(BTreeMap<(Day, u8), Part>);

#[derive(Clone)]
struct Part {
    /// Its timing, or the status with which it failed.
    result: Result<Timed, String>,
    peak_bytes: Option<u64>,
    fresh_processes: bool,
}

/// Times are in nanoseconds.
#[derive(Clone)]
struct Timed {
    /// Empty for the default one.
    variant: String,
    generator: u64,
    solver: u64,
}

fn total<'a>(parts: impl IntoIterator<Item = &'a Part>) -> u64 {
    parts.into_iter().flat_map(|part| &part.result).map(|it| it.generator + it.solver).sum()
}

fn memory<'a>(parts: impl IntoIterator<Item = &'a Part>) -> String {
    let peak = parts.into_iter().filter_map(|part| part.peak_bytes).max();
    peak.map_or("-".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6))
}

pub fn grand_total(years: &BTreeMap<u32, YearTable>) -> String {
    format!("{GRAND_TOTAL}{}", duration(total(years.values().flat_map(|year| year.0.values()))))
}

impl YearTable {
    pub fn extend(&mut self, entries: &[Entry]) {
        for entry in entries {
            let record = &entry.record;
            let both = record.parse.zip(record.solve).filter(|_| record.status == Status::Ok);
            let timed = both.map(|(generator, solver)| Timed {
                variant: Some(record.variant.clone())
                    .filter(|it| it != "default")
                    .unwrap_or_default(),
                generator: generator.median,
                solver: solver.median,
            });
            let result = timed.ok_or_else(|| word(record.status));
            let part = Part {
                result,
                peak_bytes: record.peak_bytes,
                fresh_processes: record.fresh_processes,
            };
            self.0.insert((record.day, record.part), part);
        }
    }

    pub fn has_timings(&self) -> bool {
        self.0.values().any(|part| part.result.is_ok())
    }

    /// Takes in newer results. A part whose input is missing or bad says nothing about the code, so
    /// it replaces nothing.
    pub fn merge(&mut self, newer: &Self) {
        let has_run =
            |part: &Part| !part.result.as_ref().is_err_and(|it| *it == word(Status::BadInput));
        self.0.extend(
            newer.0.iter().filter(|(_, it)| has_run(it)).map(|(&key, it)| (key, it.clone())),
        );
    }

    pub fn table(&self) -> Table {
        let parts_of = |day| self.0.range((day, 1)..=(day, 2)).map(|(_, part)| part);
        let days = self.0.keys().map(|&(day, _)| day).dedup().collect_vec();
        let slowest = days.iter().map(|&day| total(parts_of(day))).max().unwrap_or(0);
        let (mut table, all) = (Table::new(COLUMNS), total(self.0.values()));
        for day in days {
            let part = |part| match self.0.get(&(day, part)).map(|it| &it.result) {
                None => "-".into(),
                Some(Err(status)) => status.clone(),
                Some(Ok(it)) => format!("{} {}", it.variant, duration(it.solver)).trim().into(),
            };
            let generator = parts_of(day).flat_map(|it| &it.result).map(|it| it.generator).sum1();
            let sum = total(parts_of(day));
            let cells = [
                day.to_string(),
                generator.map_or("-".into(), duration),
                part(1),
                part(2),
                memory(parts_of(day)),
                generator.map_or("-".into(), |_| duration(sum)),
                format!("{:.0}%", 100.0 * sum as f64 / all.max(1) as f64),
                table::bar(sum, slowest),
            ];
            table.add(cells, parts_of(day).any(|part| part.result.is_err()));
        }
        let last = ["total", "", "", "", &memory(self.0.values()), &duration(all), "", ""];
        table.add(last.map(String::from), false);
        let named = || self.0.iter().map(|(&(day, part), it)| (table::part_name(day, part), it));
        table
            .note_left_out(named().filter_map(|(name, it)| Some((name, it.result.clone().err()?))));
        table.note_state(named().filter(|(_, it)| it.fresh_processes).map(|(name, _)| name));
        table
    }

    /// Reads what [`YearTable::table`] gave as Markdown. `None` if any line is something else.
    pub fn parse(markdown: &str) -> Option<Self> {
        let cells = |line: &str| {
            let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
            Some(inside.split('|').map(|cell| cell.trim().replace('\\', "")).collect_vec())
        };
        let (mut lines, mut year) = (markdown.lines(), Self::default());
        cells(lines.next()?).filter(|header| header == COLUMNS)?;
        for line in lines.skip(1) {
            let [day, generator, first, second, memory, _, _, _] = &cells(line)?[..] else {
                return None;
            };
            if day == "total" {
                continue;
            }
            // The row has only the sum of both parts' generators.
            let timed = [first, second].into_iter().filter(|it| split_time(it).is_some()).count();
            let generator = split_time(generator).map_or(0, |(_, time)| time / timed.max(1) as u64);
            let megabytes = memory.strip_suffix(" MB").and_then(|it| it.parse::<f64>().ok());
            for (part, cell) in [(1, first), (2, second)].into_iter().filter(|(_, it)| *it != "-") {
                let timed =
                    split_time(cell).map(|(variant, solver)| Timed { variant, generator, solver });
                let (result, peak_bytes) =
                    (timed.ok_or_else(|| cell.clone()), megabytes.map(|it| (it * 1e6) as u64));
                year.0.insert(
                    (day.parse().ok()?, part),
                    Part { result, peak_bytes, fresh_processes: false },
                );
            }
        }
        Some(year)
    }

    /// Takes in a paragraph below the table, and says whether it is one of the table's footnotes.
    pub fn read_footnote(&mut self, paragraph: &str) -> bool {
        let names = paragraph.strip_prefix(table::FRESH_PROCESSES);
        for (&(day, part), it) in &mut self.0 {
            it.fresh_processes |= names.is_some_and(|it| it.contains(&table::part_name(day, part)));
        }
        !paragraph.contains('\n') && (names.is_some() || paragraph.starts_with(table::LEFT_OUT))
    }
}

/// The variant and the nanoseconds of a cell such as `Fast 1.20 ms`.
fn split_time(cell: &str) -> Option<(String, u64)> {
    let mut words = cell.rsplitn(3, ' ');
    let unit = words.next()?;
    let size = ["ns", "µs", "ms", "s"].iter().position(|&it| it == unit)?;
    let amount = words.next()?.parse().ok().filter(|it: &f64| (0.0..1e6).contains(it))?;
    let nanoseconds = (amount * 1000_f64.powi(size as i32)).round() as u64;
    Some((words.next().unwrap_or_default().into(), nanoseconds))
}
