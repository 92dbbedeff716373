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

/// What a worker is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Report the year, the variants, the worker's own path and its environment.
    List,
    /// Run a variant, and then go on calling its solver for this long.
    Solve(Duration),
    /// Time the generator and the solver repeatedly, for this long.
    Sample(Duration),
    /// Time the first call of each, and the second.
    Probe,
}

impl Task {
    /// How a worker's command line starts. The variant's id follows. Two paths may follow that, for
    /// the input and the replies, which leaves the standard streams to a debugger.
    pub fn arguments(self) -> [String; 3] {
        let (name, time) = match self {
            Self::List => ("list", Duration::ZERO),
            Self::Solve(time) => ("solve", time),
            Self::Sample(time) => ("sample", time),
            Self::Probe => ("probe", Duration::ZERO),
        };
        [FLAG.into(), name.into(), time.as_millis().to_string()]
    }

    /// The task that a command line starts with.
    pub fn parse(arguments: &[String]) -> Option<Self> {
        let time = Duration::from_millis(arguments.get(2)?.parse().ok()?);
        let tasks = [Self::List, Self::Solve(time), Self::Sample(time), Self::Probe];
        tasks.iter().copied().find(|task| arguments.starts_with(&task.arguments()))
    }
}

/// What a reply is about. A reply is this byte and then a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Year,
    Program,
    /// An id, as `DAY.PART.NAME`.
    Variant,
    /// An environment variable, as `NAME=VALUE`.
    Variable,
    /// Sent at the start and then at intervals, so that the worker notices if nobody listens.
    Alive,
    /// Nanoseconds, with spaces between them.
    GeneratorTimes,
    SolverTimes,
    /// Those of the first call of a stage that was probed.
    PageFaults,
    PeakBytes,
    Answer,
    GeneratorFailed,
    SolverFailed,
    Panicked,
    /// The solver takes the input's text as it is.
    NoGenerator,
    /// A panic has begun, and `Panicked` will follow.
    Panicking,
}
