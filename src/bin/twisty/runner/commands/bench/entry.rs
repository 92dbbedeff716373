//! One part's result in the year's table.

use serde_json::json;

use crate::runner::reporter::object;
use crate::runner::solver::Record;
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
        Some(self.record.total().filter(|_| self.record.is_ok())?.median)
    }

    pub fn json(&self) -> serde_json::Value {
        let mut line = json!(self.record);
        line["peak_bytes"] = json!(self.record.peak_bytes);
        if let Some(change) = self.change {
            let old = |Record { answer, parse: parse_ns, solve: solve_ns, .. }: &Record| {
                object!(answer, parse_ns, solve_ns)
            };
            (line["against"], line["change"]) = (json!(self.old.as_ref().map(old)), json!(change));
        }
        line
    }
}
