//! One part's result in the year's table.

use serde::{Serialize, Serializer};

use crate::runner::solver::record::{Record, Status};
use crate::runner::worker::timing::Change;

pub struct Entry {
    pub record: Record,
    /// The same part at the old revision, if that has it.
    pub old: Option<Record>,
    /// Set whenever there is an old revision.
    pub change: Option<Change>,
}

impl Entry {
    /// The nanoseconds that count toward the total. A part that failed has none.
    pub fn time(&self) -> Option<u64> {
        Some(self.record.total().filter(|_| self.record.status == Status::Ok)?.median)
    }
}

pub fn total(entries: &[Entry]) -> u64 {
    entries.iter().filter_map(Entry::time).sum()
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    record: &'a Record,
    peak_bytes: Option<u64>,
    #[serde(flatten)]
    comparison: Option<Comparison<'a>>,
}

#[derive(Serialize)]
struct Comparison<'a> {
    against: Option<Old<'a>>,
    change: &'static str,
}

#[derive(Serialize)]
struct Old<'a> {
    answer: Option<&'a str>,
    parse_ns: Option<u64>,
    solve_ns: Option<u64>,
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let against = self.old.as_ref().map(|old| Old {
            answer: old.answer.as_deref(),
            parse_ns: old.parse.map(|timing| timing.median),
            solve_ns: old.solve.map(|timing| timing.median),
        });
        let comparison = self.change.map(|change| Comparison { against, change: change.name() });
        Line { record: &self.record, peak_bytes: self.record.peak_bytes, comparison }
            .serialize(serializer)
    }
}
