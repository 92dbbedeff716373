//! Anything that answers for a text, and the one place that decides whether its answer is right.

pub mod measure;
pub mod outside;
mod record;
pub mod steady;

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use self::record::{Record, Status};
use super::day::Day;
use super::inputs::Input;
use super::ledger::answers::tidy;
use super::ledger::{guesses_name, letters};
use super::worker::execute::Listener;
use super::worker::program::{Execution, Job, Outcome, Tool, Worker};
use super::worker::protocol::Task;
use super::worker::timing::Timing;
use crate::shell::exit::{Cause, Fault};
use crate::shell::{console, paths};

const OVERFLOW_ADVICE: &str = "Use a wider type. To wrap on purpose, use a method such as \
    `wrapping_add`, or put `overflow-checks = false` under [profile.release] in Cargo.toml.";

/// Does a job in a process of its own.
pub type Program = dyn Fn(Job<'_>, Listener<'_>) -> Result<Execution, Fault> + Send + Sync;

/// Given an input and an answer, says which rule the answer breaks.
pub type Judge = fn(&str, &str) -> Result<(), String>;

/// One way to solve one part.
#[derive(Clone)]
pub struct Solver {
    pub year: u32,
    pub day: Day,
    pub part: u8,
    /// Its name in reports.
    pub variant: String,
    /// `None` for a part that has expected answers and no code.
    pub program: Option<Arc<Program>>,
    /// For a part that can have several right answers.
    pub judge: Option<Judge>,
    /// For a second opinion, the flag that adds it to a command, and that flag's value.
    pub flag: Option<(&'static str, String)>,
}

/// How to make one run.
#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    pub timeout: Option<Duration>,
    /// How long to go on calling the solver after its answer.
    pub repeat: Duration,
    pub under: Option<Tool<'a>>,
}

impl Solver {
    /// The default variant, with no code yet.
    pub fn unwritten(year: u32, day: Day, part: u8) -> Self {
        Self { year, day, part, variant: "default".into(), program: None, judge: None, flag: None }
    }

    /// A worker's variants by day and part, with the one that `run` uses first.
    pub fn all_of(worker: Worker) -> Vec<Self> {
        let worker = Arc::new(worker);
        let solver = |id: &String| {
            let (day, part, name) = id.split('.').collect_tuple()?;
            let mut solver = Self::unwritten(worker.year, day.parse().ok()?, part.parse().ok()?);
            if name == "default" && worker.ids.contains(&format!("{day}.{part}.")) {
                solver.variant = "default (named)".into();
            } else if !name.is_empty() {
                solver.variant = name.into();
            }
            let rank =
                (solver.day, solver.part, !name.is_empty(), !name.eq_ignore_ascii_case("default"));
            let (worker, id) = (Arc::clone(&worker), id.clone());
            solver.program =
                Some(Arc::new(move |job, listener| worker.execute(&id, job, listener)));
            Some((rank, solver))
        };
        worker.ids.iter().filter_map(solver).sorted_by_key(|it| it.0).map(|it| it.1).collect()
    }

    /// Whether it is somebody else's program, which is timed only as a whole process.
    pub fn is_outside(&self) -> bool {
        matches!(self.flag, Some((outside::FLAG, _)))
    }

    pub fn title(&self) -> String {
        format!("day {}, part {}, {}", self.day, self.part, self.variant)
    }

    /// A record of this solver on an input, with no result yet.
    pub fn new_record(&self, input: &Input) -> Record {
        let Self { year, day, part, .. } = *self;
        Record {
            year,
            day,
            part,
            variant: self.variant.clone(),
            input: input.name.clone(),
            case: input.case,
            expected: input.ledger.expected(part).map(String::from),
            unconfirmed: input.is_unconfirmed(part),
            ..Record::default()
        }
    }

    /// Runs once, and judges the answer.
    pub fn solve(
        &self,
        input: &Input,
        run: RunOptions<'_>,
        listener: Listener<'_>,
    ) -> Result<Record, Fault> {
        let (&Self { day, part, .. }, mut record) = (self, self.new_record(input));
        let (program, text) = match (&self.program, &input.text) {
            (Some(program), Ok(text)) => (program, text),
            (None, _) => {
                let message = format!(
                    "this part has an expected answer but no solver; write #[aoc(day{day}, part{part})], \
                     and see that its module has a `mod` line"
                );
                return Ok(record.failing(Status::Error, message));
            }
            (_, Err(fault)) if fault.cause == Cause::TimedOut => {
                return Ok(record.failing(Status::Timeout, fault));
            }
            (_, Err(fault)) => return Ok(record.failing(Status::BadInput, fault)),
        };
        let (timeout, start) =
            (run.timeout.map(|it| it.saturating_add(run.repeat)), Instant::now());
        let (task, env) = (Task::Solve(run.repeat), &input.ledger.answers.env);
        let execution = program(Job { task, text, env, timeout, under: run.under }, listener)?;
        (record.elapsed, record.peak_bytes) = (start.elapsed(), execution.peak_bytes);
        record.has_generator = execution.has_generator;
        [record.parse, record.solve] = execution.times.map(Timing::of);
        Ok(match execution.outcome {
            Outcome::Answer(answer) => self.judged(record, input, text, &tidy(&answer)),
            Outcome::GeneratorFailed(error) => {
                record.failing(Status::BadInput, format!("{}: {}", input.name, plainly(&error)))
            }
            Outcome::SolverFailed(error) => record.failing(Status::Error, plainly(&error)),
            Outcome::Crashed(cause) if cause.ends_with("with overflow") => {
                record.failing(Status::Panic, format!("{cause}\n{OVERFLOW_ADVICE}"))
            }
            Outcome::Crashed(cause) => record.failing(Status::Panic, cause),
            Outcome::TimedOut => {
                record.failing(Status::Timeout, console::timed_out(run.timeout.unwrap_or_default()))
            }
        })
    }

    /// The same, with its printing dropped.
    pub fn solve_quietly(&self, input: &Input, timeout: Option<Duration>) -> Result<Record, Fault> {
        self.solve(input, RunOptions { timeout, ..RunOptions::default() }, &mut |_| {})
    }

    fn judged(&self, record: Record, input: &Input, text: &str, answer: &str) -> Record {
        let record =
            Record { letters: letters::read(answer), answer: Some(answer.into()), ..record };
        if let Some(judge) = self.judge {
            let Err(rule) = judge(text, answer) else { return record };
            return record.failing(Status::Wrong, rule);
        }
        let (ledger, part) = (&input.ledger, self.part);
        let is_expected = record.expected.as_ref().map(|expected| letters::same(expected, answer));
        if is_expected == Some(true) || ledger.accepted(part) == Some(&letters::typed(answer)) {
            record
        } else if let Some(ruled_out) = ledger.ruled_out(part, answer) {
            let file = paths::name(&guesses_name(&input.path));
            record.failing(Status::Wrong, format!("{} (see {file})", ruled_out.reason))
        } else if is_expected.is_some() {
            Record { status: Status::Wrong, ..record }
        } else {
            record
        }
    }
}
/// A solver's error, with the macros' own words for a `None` replaced.
fn plainly(error: &str) -> &str {
    match error {
        "runner produce no value" => "the part returned `None`, so it has no answer",
        "generator produce no value" => "the generator returned `None`",
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_unnamed_variant_comes_first_and_then_one_named_default() {
        let ids = ["1.1.Fast", "1.1.default", "1.1.", "1.2.Fast", "1.2.default"].map(String::from);
        let solvers = Solver::all_of(Worker { ids: ids.into(), ..Worker::default() });
        let names = solvers.into_iter().map(|solver| solver.variant).join(", ");
        assert_eq!(names, "default, default (named), Fast, default, Fast");
    }
}
