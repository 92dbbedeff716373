//! What the runner and a worker say to each other.
//!
//! The request is the worker's command line. Replies go to standard error in frames, mixed with
//! whatever the solver prints, so there is no file to fill a disk or to leave behind.
//!
//! Like `serve.rs`, this file is also compiled with the user's Rust, which may be old.

use std::time::Duration;

/// The first argument of a worker.
pub const FLAG: &str = "--twisty-worker";
/// A frame is this mark, a piece of a reply in hexadecimal, and a newline. An empty frame ends the
/// reply.
pub const MARK: &[u8] = b"\0\x01twisty\x02";
/// A frame is short enough to be written in one piece, whatever other threads print.
pub const FRAME_BYTES: usize = 240;

/// What a worker is to do. The input is its standard input, unless a file is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// Report the year, the variants, the worker's own path and its environment.
    List,
    /// Run a variant, and then go on calling its solver for `repeat`.
    Solve { id: &'a str, repeat: Duration },
    /// The same with files for the input and the replies, which leaves the terminal to a debugger.
    SolveFile { id: &'a str, repeat: Duration, input: &'a str, replies: &'a str },
    /// Time the generator and the solver repeatedly.
    Sample { id: &'a str, time: Duration },
    /// Time the first call of each, and the second.
    Probe { id: &'a str },
}

impl<'a> Request<'a> {
    pub fn arguments(self) -> Vec<String> {
        let millis = |time: Duration| time.as_millis().to_string();
        let words = |words: &[&str]| [FLAG].iter().chain(words).map(|&it| it.into()).collect();
        match self {
            Self::List => words(&["list"]),
            Self::Solve { id, repeat } => words(&["solve", id, &millis(repeat)]),
            Self::SolveFile { id, repeat, input, replies } => {
                words(&["solve", id, &millis(repeat), input, replies])
            }
            Self::Sample { id, time } => words(&["sample", id, &millis(time)]),
            Self::Probe { id } => words(&["probe", id]),
        }
    }

    pub fn parse(arguments: &[&'a str]) -> Option<Self> {
        let millis = |text: &str| text.parse().ok().map(Duration::from_millis);
        Some(match *arguments {
            [FLAG, "list"] => Self::List,
            [FLAG, "solve", id, repeat] => Self::Solve { id, repeat: millis(repeat)? },
            [FLAG, "solve", id, repeat, input, replies] => {
                Self::SolveFile { id, repeat: millis(repeat)?, input, replies }
            }
            [FLAG, "sample", id, time] => Self::Sample { id, time: millis(time)? },
            [FLAG, "probe", id] => Self::Probe { id },
            _ => return None,
        })
    }
}

/// One thing that a worker reports. Times are in nanoseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Year(u32),
    Program(String),
    /// An id, as `DAY.PART.NAME`.
    Variant(String),
    /// An environment variable, as `NAME=VALUE`.
    Variable(String),
    /// Sent at the start and then at intervals, so that the worker notices if nobody listens.
    Alive,
    GeneratorTimes(Vec<u64>),
    SolverTimes(Vec<u64>),
    /// Those of the first call of a stage that was probed.
    PageFaults(u64),
    PeakBytes(u64),
    Answer(String),
    GeneratorFailed(String),
    SolverFailed(String),
    Panicked(String),
}

impl Reply {
    pub fn encode(&self) -> String {
        let list = |times: &[u64]| times.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        match self {
            Self::Year(year) => format!("year={year}"),
            Self::Program(path) => format!("program={path}"),
            Self::Variant(id) => format!("variant={id}"),
            Self::Variable(variable) => format!("variable={variable}"),
            Self::Alive => "alive=".into(),
            Self::GeneratorTimes(times) => format!("generator-times={}", list(times)),
            Self::SolverTimes(times) => format!("solver-times={}", list(times)),
            Self::PageFaults(faults) => format!("page-faults={faults}"),
            Self::PeakBytes(bytes) => format!("peak-bytes={bytes}"),
            Self::Answer(answer) => format!("answer={answer}"),
            Self::GeneratorFailed(error) => format!("generator-failed={error}"),
            Self::SolverFailed(error) => format!("solver-failed={error}"),
            Self::Panicked(message) => format!("panicked={message}"),
        }
    }

    pub fn decode(text: &str) -> Option<Self> {
        let (kind, value) = text.split_once('=')?;
        let list = || value.split(' ').map(|time| time.parse().ok()).collect::<Option<_>>();
        Some(match kind {
            "year" => Self::Year(value.parse().ok()?),
            "program" => Self::Program(value.into()),
            "variant" => Self::Variant(value.into()),
            "variable" => Self::Variable(value.into()),
            "alive" => Self::Alive,
            "generator-times" => Self::GeneratorTimes(list()?),
            "solver-times" => Self::SolverTimes(list()?),
            "page-faults" => Self::PageFaults(value.parse().ok()?),
            "peak-bytes" => Self::PeakBytes(value.parse().ok()?),
            "answer" => Self::Answer(value.into()),
            "generator-failed" => Self::GeneratorFailed(value.into()),
            "solver-failed" => Self::SolverFailed(value.into()),
            "panicked" => Self::Panicked(value.into()),
            _ => return None,
        })
    }
}
