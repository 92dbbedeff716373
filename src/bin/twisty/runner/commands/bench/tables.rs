//! The year as a table: by day, or by part beside an old revision.

use itertools::Itertools;

use super::entry::{Entry, total};
use crate::runner::answers::record::{Record, Status};
use crate::runner::answers::table::{self, Table};
use crate::runner::worker::timing::{Change, Timing};
use crate::shell::console::duration;

pub fn year(entries: &[Entry]) -> Table {
    let days = entries.chunk_by(|a, b| a.record.day == b.record.day).collect_vec();
    let (slowest, all) = (days.iter().map(|day| total(day)).max().unwrap_or(0), total(entries));
    let mut table =
        Table::new(&["day", "generator", "part 1", "part 2", "memory", "total", "share", ""]);
    for day in days {
        let part = |part| match day.iter().map(|entry| &entry.record).find(|it| it.part == part) {
            None => "-".into(),
            Some(record) if record.status != Status::Ok => record.status.name().into(),
            Some(record) if record.variant == "default" => table::time(record.solve),
            Some(record) => format!("{} {}", record.variant, table::time(record.solve)),
        };
        let counted = day.iter().filter(|entry| entry.time().is_some());
        let generator = counted.filter_map(|entry| entry.record.parse).reduce(Timing::plus);
        let sum = generator.map_or("-".into(), |_| duration(total(day)));
        let share = format!("{:.0}%", 100.0 * total(day) as f64 / all.max(1) as f64);
        let name = day[0].record.day.to_string();
        let cells = [
            name,
            table::time(generator),
            part(1),
            part(2),
            memory(day),
            sum,
            share,
            table::bar(total(day), slowest),
        ];
        table.add(cells, day.iter().any(|entry| entry.time().is_none()));
    }
    table.add(
        ["total", "", "", "", &memory(entries), &duration(all), "", ""].map(String::from),
        false,
    );
    with_footnotes(table, entries)
}

pub fn changes(entries: &[Entry]) -> Table {
    let mut table = Table::new(&["part", "old", "new", "ratio", ""]);
    let ratio = |new: u64, old: u64| format!("{:.2}×", new.max(1) as f64 / old.max(1) as f64);
    let old_time = |entry: &Entry| entry.old.as_ref().filter(|old| old.answer.is_some())?.total();
    for entry in entries {
        let (record, change) = (&entry.record, entry.change.unwrap_or(Change::New));
        let both = record.total().zip(old_time(entry));
        let remark = if record.status == Status::Ok { change.name() } else { record.status.name() };
        let ratio = both.map_or("-".into(), |(new, old)| ratio(new.median, old.median));
        let cells = [
            name(record),
            table::time(old_time(entry)),
            table::time(record.total()),
            ratio,
            remark.into(),
        ];
        table.add(cells, record.status != Status::Ok || change == Change::Slower);
    }
    let both = entries.iter().filter_map(|entry| Some((entry.time()?, old_time(entry)?.median)));
    if let Some((new, old)) = both.reduce(|a, b| (a.0 + b.0, a.1 + b.1)) {
        table.add(
            ["total of both".into(), duration(old), duration(new), ratio(new, old), String::new()],
            false,
        );
    }
    with_footnotes(table, entries)
}

fn name(record: &Record) -> String {
    format!("day {} part {}", record.day, record.part)
}

fn memory(entries: &[Entry]) -> String {
    let peak = entries.iter().filter_map(|entry| entry.record.peak_bytes).max();
    peak.map_or("-".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6))
}

fn with_footnotes(mut table: Table, entries: &[Entry]) -> Table {
    let failed = entries.iter().filter(|entry| entry.time().is_none()).map(|entry| &entry.record);
    let failed =
        failed.map(|record| format!("{} ({})", name(record), record.status.name())).join(", ");
    if !failed.is_empty() {
        table.footnotes.push(format!("The total leaves out {failed}."));
    }
    table.note_state(entries.iter().map(|entry| &entry.record), name);
    table
}
