//! A year's parts beside those of an old revision.

use super::entry::Entry;
use crate::runner::views::table::{self, Table};
use crate::runner::worker::timing::Change;
use crate::shell::console::{duration, word};

pub fn table(entries: &[Entry]) -> Table {
    let mut table = Table::new(&["part", "old", "new", "ratio", ""]);
    let ratio = |new: u64, old: u64| format!("{:.2}×", new.max(1) as f64 / old.max(1) as f64);
    let old_time = |entry: &Entry| entry.old.as_ref().filter(|old| old.answer.is_some())?.total();
    for entry @ Entry { record, change, .. } in entries {
        let (name, old) = (table::part_name(record.day, record.part), old_time(entry));
        let remark = if record.is_ok() { word(change) } else { word(record.status) };
        table.left_out.extend((!record.is_ok()).then(|| format!("{name} ({remark})")));
        table.fresh_processes.extend(record.fresh_processes.then(|| name.clone()));
        let ratio =
            record.total().zip(old).map_or("-".into(), |(new, old)| ratio(new.median, old.median));
        let cells = [name, table::time(old), table::time(record.total()), ratio, remark];
        table.add(cells, !record.is_ok() || *change == Some(Change::Slower));
    }
    let both = entries.iter().filter_map(|entry| Some((entry.time()?, old_time(entry)?.median)));
    if let Some((new, old)) = both.reduce(|a, b| (a.0 + b.0, a.1 + b.1)) {
        let cells =
            ["total of both".into(), duration(old), duration(new), ratio(new, old), String::new()];
        table.add(cells, false);
    }
    table
}
