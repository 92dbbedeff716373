//! A year's parts beside those of an old revision.

use super::entry::Entry;
use crate::runner::solver::Record;
use crate::runner::views::table::{self, Table};
use crate::runner::worker::timing::Change;
use crate::shell::console::{duration, word};

pub fn table(entries: &[Entry]) -> Table {
    let mut table = Table::new(&["part", "old", "new", "ratio", ""]);
    let ratio = |new: u64, old: u64| format!("{:.2}×", new.max(1) as f64 / old.max(1) as f64);
    let old_time = |entry: &Entry| entry.old.as_ref().filter(|old| old.answer.is_some())?.total();
    for entry in entries {
        let (record, change) = (&entry.record, entry.change.unwrap_or(Change::New));
        let both = record.total().zip(old_time(entry));
        let remark = if record.is_ok() { word(change) } else { word(record.status) };
        let ratio = both.map_or("-".into(), |(new, old)| ratio(new.median, old.median));
        let cells = [
            name(record),
            table::time(old_time(entry)),
            table::time(record.total()),
            ratio,
            remark,
        ];
        table.add(cells, !record.is_ok() || change == Change::Slower);
    }
    let both = entries.iter().filter_map(|entry| Some((entry.time()?, old_time(entry)?.median)));
    if let Some((new, old)) = both.reduce(|a, b| (a.0 + b.0, a.1 + b.1)) {
        table.add(
            ["total of both".into(), duration(old), duration(new), ratio(new, old), String::new()],
            false,
        );
    }
    let records = || entries.iter().map(|entry| &entry.record);
    let failed = records().filter(|record| !record.is_ok());
    table.note_left_out(failed.map(|record| (name(record), word(record.status))));
    table.note_state(records().filter(|record| record.fresh_processes).map(name));
    table
}

fn name(record: &Record) -> String {
    table::part_name(record.day, record.part)
}
