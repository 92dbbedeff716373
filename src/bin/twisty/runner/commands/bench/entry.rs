//! One part's result in the year's table.

use serde::Serialize;

use crate::runner::reporter::{Object, object};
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

    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            record: &'a Record,
            #[serde(flatten)]
            further: Object,
        }
        let against = self.old.as_ref().map(|Record { answer, parse, solve, .. }| {
            let [parse_ns, solve_ns] = [parse, solve].map(|it| it.map(|timing| timing.median));
            object!(answer, parse_ns, solve_ns)
        });
        let (peak_bytes, change) = (self.record.peak_bytes, self.change);
        let further = if change.is_some() {
            object!(peak_bytes, against, change)
        } else {
            object!(peak_bytes)
        };
        Line { record: &self.record, further }
    }
}
