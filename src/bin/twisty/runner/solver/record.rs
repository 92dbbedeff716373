//! The result of one variant on one input. The table and the JSON are two views of it.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;

use crate::runner::day::Day;
use crate::runner::worker::timing::Timing;
use crate::shell::exit::Exit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Ok,
    Wrong,
    Disagrees,
    BadInput,
    Error,
    Panic,
    Timeout,
    /// `replay` ended it.
    Stopped,
}

impl Status {
    pub fn exit(self) -> Exit {
        match self {
            Self::Ok => Exit::Success,
            Self::BadInput => Exit::BadInput,
            _ => Exit::Failed,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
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
    pub message: Option<String>,
    #[serde(rename = "parse_ns")]
    pub parse: Option<Timing>,
    #[serde(rename = "solve_ns")]
    pub solve: Option<Timing>,
    /// Whether each call was timed in a process of its own, because it leaves state behind.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fresh_processes: bool,
    #[serde(skip)]
    pub peak_bytes: Option<u64>,
    /// Whether a generator gave the solver its input. If not, `parse` is only the cost of a call.
    #[serde(skip)]
    pub has_generator: bool,
    /// The whole process's time.
    #[serde(skip)]
    pub elapsed: Duration,
}

impl Record {
    pub fn is_ok(&self) -> bool {
        self.status == Status::Ok
    }

    pub fn failing(self, status: Status, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()), ..self }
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
