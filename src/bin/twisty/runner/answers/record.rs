//! The result of one variant on one input. The table and the JSON are two views of it.

use serde::{Serialize, Serializer};

use crate::runner::day::Day;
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
    pub status: Status,
    pub answer: Option<String>,
    pub expected: Option<String>,
    pub message: Option<String>,
    #[serde(rename = "parse_ns", serialize_with = "median")]
    pub parse: Option<Timing>,
    #[serde(rename = "solve_ns", serialize_with = "median")]
    pub solve: Option<Timing>,
}

impl Record {
    /// The generator's time and the solver's together.
    pub fn total(&self) -> Option<Timing> {
        Some(self.parse?.plus(self.solve?))
    }
}

#[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
fn median<S: Serializer>(timing: &Option<Timing>, serializer: S) -> Result<S::Ok, S::Error> {
    timing.map(|timing| timing.median).serialize(serializer)
}
