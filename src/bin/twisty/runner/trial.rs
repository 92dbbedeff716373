//! Trying a part on its examples, as `watch` and `submit` do before they trust its answer.

use itertools::Itertools;

use super::advice;
use super::day::Day;
use super::inputs::input::Input;
use super::session::{Options, Session};
use super::solver::record::{Record, Status};
use super::views::Failures;
use super::worker::program::Solver;
use crate::shell::exit::Fault;
use crate::shell::options::Global;

/// One example, and the record of each of a part's solvers on it.
pub struct Trial {
    pub example: Input,
    pub records: Vec<Record>,
}

/// A day's examples. One whose answers cannot be read is an error, as it might have failed.
pub fn examples(session: &Session, day: Day) -> Result<Vec<Input>, Fault> {
    session.inputs.examples(day)?.into_iter().map(Input::with_valid_ledger).try_collect()
}

/// Runs every one of a part's solvers on each example that has an answer for that part.
pub fn run(
    session: &Session,
    solvers: &[Solver],
    examples: &[Input],
    global: &Global,
) -> Result<Vec<Trial>, Fault> {
    let trial = |example: Input| {
        let records = session.solve_all(
            solvers,
            &example,
            Options::within(example.timeout_or_default(global)),
        )?;
        Ok(Trial { example, records })
    };
    examples.iter().flat_map(|example| example.cases(solvers[0].part)).map(trial).collect()
}

impl Trial {
    pub fn has_passed(&self) -> bool {
        self.records.iter().all(|record| record.status == Status::Ok)
    }

    pub fn is_unconfirmed(&self) -> bool {
        self.records[0].unconfirmed
    }

    /// Reports its failures, with advice.
    pub fn report(
        &self,
        session: &Session,
        solvers: &[Solver],
        failures: &mut Failures,
    ) -> Result<(), Fault> {
        failures.report_all(&self.records);
        advice::give(session, solvers, &self.example, &self.records)
    }
}
