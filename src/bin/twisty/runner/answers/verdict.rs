//! The one place that decides whether a run passed.

use std::time::Duration;

use super::expected::tidy;
use super::input::Input;
use super::ledger::{Standing, guesses_name};
use super::letters;
use super::record::{Record, Status};
use crate::runner::built_in::Judge;
use crate::runner::worker::execute::Execution;
use crate::runner::worker::timing::Timing;
use crate::runner::worker::transcript::Outcome;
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
    if let Some(execution) = run.ok().filter(|it| it.status.is_some_and(|status| status.success()))
    {
        let transcript = &execution.transcript;
        [record.parse, record.solve] = transcript.times.clone().map(Timing::of);
        record.peak_bytes = transcript.peak_bytes;
        if let Some(Outcome::Answer(answer)) = &transcript.outcome {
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
    let Some(exit_status) = execution.status else {
        return (Status::Timeout, Some(console::timed_out(timeout.unwrap_or_default())));
    };
    let Some(answer) = &record.answer else {
        let (status, message) =
            match execution.transcript.outcome.as_ref().filter(|_| exit_status.success()) {
                Some(Outcome::GeneratorFailed(error)) => {
                    (Status::BadInput, format!("{}: {error}", input.name))
                }
                Some(Outcome::SolverFailed(error)) => (Status::Error, error.clone()),
                _ => (Status::Panic, execution.crash(exit_status)),
            };
        let is_overflow = status == Status::Panic && message.ends_with("with overflow");
        return (
            status,
            Some(if is_overflow { format!("{message}\n{OVERFLOW_ADVICE}") } else { message }),
        );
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
