//! The result of one variant on one input. The table and the JSON are two views of it.

use std::fmt::Display;
use std::path::PathBuf;

use serde::{Serialize, Serializer};

use crate::runner::day::Day;
use crate::runner::inputs::input::Input;
use crate::runner::ledger::{answers_name, guesses_name};
use crate::runner::worker::program::Solver;
use crate::runner::worker::timing::Timing;
use crate::shell::exit::Exit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    Wrong,
    Disagrees,
    BadInput,
    Error,
    Panic,
    Timeout,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Disagrees => "disagrees",
            Self::BadInput => "bad-input",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Timeout => "timeout",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Ok => Exit::Success,
            Self::BadInput => Exit::BadInput,
            _ => Exit::Failed,
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Record {
    pub year: u32,
    pub day: Day,
    pub part: u8,
    pub variant: String,
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<usize>,
    pub status: Status,
    pub answer: Option<String>,
    /// What the answer spells, if it is drawn in block letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub letters: Option<String>,
    pub expected: Option<String>,
    /// Whether the expected answer was taken from the page, and nobody has confirmed it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
    /// The file that holds the expected answer.
    #[serde(skip)]
    pub expected_in: PathBuf,
    pub message: Option<String>,
    #[serde(rename = "parse_ns", serialize_with = "median")]
    pub parse: Option<Timing>,
    #[serde(rename = "solve_ns", serialize_with = "median")]
    pub solve: Option<Timing>,
    /// Whether each call was timed in a process of its own, because it leaves state behind.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fresh_processes: bool,
    #[serde(skip)]
    pub peak_bytes: Option<u64>,
}

impl Record {
    /// The record of a solver that has not run yet.
    pub fn new(year: u32, solver: &Solver, input: &Input) -> Self {
        let expected = input.ledger.expected(solver.part);
        let is_users = expected == input.ledger.answers.get(solver.part);
        Self {
            year,
            day: solver.day,
            part: solver.part,
            variant: solver.variant.clone(),
            input: input.name.clone(),
            case: input.case,
            status: Status::Ok,
            answer: None,
            letters: None,
            expected: expected.map(str::to_owned),
            unconfirmed: input.is_unconfirmed(solver.part),
            expected_in: if is_users {
                answers_name(&input.path)
            } else {
                guesses_name(&input.path)
            },
            message: None,
            parse: None,
            solve: None,
            fresh_processes: false,
            peak_bytes: None,
        }
    }

    pub fn failing(self, status: Status, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()), ..self }
    }

    /// The input's name, and which of its cases this is.
    pub fn source(&self) -> String {
        self.case.map_or(self.input.clone(), |case| format!("{}, case {case}", self.input))
    }

    /// The answer as it would be typed into the site.
    pub fn plain_answer(&self) -> Option<&str> {
        self.letters.as_deref().or(self.answer.as_deref())
    }

    /// The generator's time and the solver's together.
    pub fn total(&self) -> Option<Timing> {
        Some(self.parse?.plus(self.solve?))
    }
}

#[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
fn median<S: Serializer>(timing: &Option<Timing>, serializer: S) -> Result<S::Ok, S::Error> {
    timing.map(|timing| timing.median).serialize(serializer)
}
