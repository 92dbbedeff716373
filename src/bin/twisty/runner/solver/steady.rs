//! Finding out whether an answer changes between runs, as when it depends on a `HashSet`'s order.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Record, Solver, Status};
use crate::runner::inputs::Input;
use crate::shell::exit::Fault;

pub const CHANGES: &str = "the answer changes between runs";

/// The time for the further runs of all of a part's variants.
const BUDGET: Duration = Duration::from_millis(900);
/// An answer with two equally likely values then goes unnoticed about once in a million tries.
const MOST_REPEATS: u32 = 20;

/// Gets an answer from `first_run`, and from as many further processes as fit in this solver's share
/// of the budget. The part has this many `variants`. A run that `is_timed` has the machine to itself.
pub fn solve(
    solver: &Solver,
    input: &Input,
    timeout: Option<Duration>,
    variants: usize,
    is_timed: bool,
    first_run: impl FnOnce() -> Result<Record, Fault>,
) -> Result<Record, Fault> {
    let (again, budget) = (|| solver.solve_quietly(input, timeout), BUDGET / variants as u32);
    // A solver that is too slow to repeat gets a second run beside the first, unless there are other
    // variants to confirm its answer.
    let (first, beside) = thread::scope(|scope| {
        let (running, end) = mpsc::channel::<()>();
        let is_slow = move || end.recv_timeout(budget / 2) == Err(RecvTimeoutError::Timeout);
        let beside = scope.spawn(move || (variants == 1 && !is_timed && is_slow()).then(again));
        let first = first_run();
        drop(running);
        (first, beside.join().expect("running a solver does not panic"))
    });
    // Two runs at once may fight over memory or a file, so the failure of one says nothing.
    let (first, beside) = (first?, beside.transpose()?.filter(|record| record.answer.is_some()));
    let first = if first.answer.is_none() && beside.is_some() { again()? } else { first };
    let repeats = (1..=MOST_REPEATS).take_while(|&count| count * first.elapsed < budget);
    let others = beside.map(Ok).into_iter().chain(repeats.map(|_| again()));
    for other in others.take_while(|_| first.is_ok()) {
        let Record { answer, message, status, .. } = other?;
        if status != Status::Timeout && answer != first.answer {
            let message =
                format!("{CHANGES}; another run gave: {}", answer.or(message).unwrap_or_default());
            return Ok(first.clone().failing(Status::Disagrees, message));
        }
    }
    Ok(first)
}

pub fn has_changed(record: &Record) -> bool {
    record.message.as_ref().is_some_and(|message| message.starts_with(CHANGES))
}
