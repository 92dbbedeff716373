//! The one place that decides whether a run passed.

use std::time::Duration;

use crate::runner::built_in::Judge;
use crate::runner::inputs::input::Input;
use crate::runner::ledger::answers::tidy;
use crate::runner::ledger::letters;
use crate::runner::ledger::{Standing, guesses_name};
use crate::runner::solver::record::{Record, Status};
use crate::runner::worker::program::{Execution, Outcome};
use crate::runner::worker::timing::Timing;
use crate::shell::exit::{Cause, Fault};
use crate::shell::{console, paths};

const OVERFLOW_ADVICE: &str = "Use a wider type. To wrap on purpose, use a method such as \
    `wrapping_add`, or put `overflow-checks = false` under [profile.release] in Cargo.toml.";

/// What a run is judged by.
pub struct Standard<'a> {
    pub input: &'a Input,
    pub timeout: Option<Duration>,
    /// For a part that can have several right answers.
    pub judge: Option<Judge>,
    /// Another variant's record, which decides where nothing else does.
    pub peer: Option<&'a Record>,
}

/// Completes the record of a run, or of the fault that kept the input from being read.
pub fn conclude(
    mut record: Record,
    run: Result<&Execution, &Fault>,
    standard: &Standard<'_>,
) -> Record {
    if let Ok(execution) = run {
        [record.parse, record.solve] = execution.times.clone().map(Timing::of);
        record.peak_bytes = execution.peak_bytes;
        if let Outcome::Answer(answer) = &execution.outcome {
            let answer = tidy(answer);
            (record.letters, record.answer) = (letters::read(&answer), Some(answer));
        }
    }
    (record.status, record.message) = verdict(&record, run, standard);
    record
}

fn verdict(
    record: &Record,
    run: Result<&Execution, &Fault>,
    standard: &Standard<'_>,
) -> (Status, Option<String>) {
    let Standard { input, timeout, judge, peer } = *standard;
    let execution = match run {
        Ok(execution) => execution,
        Err(fault) if fault.cause == Cause::TimedOut => {
            return (Status::Timeout, Some(fault.to_string()));
        }
        Err(fault) => return (Status::BadInput, Some(fault.to_string())),
    };
    let answer = match &execution.outcome {
        Outcome::Answer(answer) => &tidy(answer),
        Outcome::GeneratorFailed(it) => {
            return (Status::BadInput, Some(format!("{}: {it}", input.name)));
        }
        Outcome::SolverFailed(error) => return (Status::Error, Some(error.clone())),
        Outcome::Crashed(cause) if cause.ends_with("with overflow") => {
            return (Status::Panic, Some(format!("{cause}\n{OVERFLOW_ADVICE}")));
        }
        Outcome::Crashed(cause) => return (Status::Panic, Some(cause.clone())),
        Outcome::TimedOut => {
            return (Status::Timeout, Some(console::timed_out(timeout.unwrap_or_default())));
        }
    };
    if let (Some(judge), Ok(text)) = (judge, &input.text) {
        return judge(text, answer)
            .map_or_else(|rule| (Status::Wrong, Some(rule)), |()| (Status::Ok, None));
    }
    match (input.ledger.standing(record.part, answer), peer) {
        (Standing::NotTheAccepted(_) | Standing::NotTheExpected(_), _) => (Status::Wrong, None),
        (Standing::RuledOut(reason), _) => (
            Status::Wrong,
            Some(format!("{reason} (see {})", paths::name(&guesses_name(&input.path)))),
        ),
        (Standing::Unknown, Some(peer)) if peer.plain_answer() != record.plain_answer() => {
            (Status::Disagrees, Some(format!("differs from {}", peer.variant)))
        }
        (Standing::Accepted | Standing::Expected | Standing::Unknown, _) => (Status::Ok, None),
    }
}
