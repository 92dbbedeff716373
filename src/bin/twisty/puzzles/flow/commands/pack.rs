//! Going through the boards of some files, and reporting on each.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use twisty_grids::flow::{Board, GaveUp, Limits, Rules, SolveError};

use crate::puzzles::flow::source::{self, Level};
use crate::puzzles::timing;
use crate::shell::console;
use crate::shell::exit::{Cause, Exit, Fault};
use crate::shell::options::Global;
use crate::shell::paths;
use crate::shell::progress::Progress;

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Solved,
    Counted,
    AtLeast,
    Valid,
    Converted,
    Invalid,
    Unsolvable,
    Stuck,
    Timeout,
    TooLarge,
    #[default]
    BadInput,
}

/// What became of one board.
#[derive(Default, Serialize)]
pub struct Verdict {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paths: Option<BTreeMap<char, Vec<[i64; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solve_ns: Option<u64>,
    /// The result for people.
    #[serde(skip)]
    pub shown: Option<String>,
}

impl Verdict {
    pub fn new(status: Status, message: Option<String>) -> Self {
        Self { status, message, ..Self::default() }
    }

    pub fn gave_up(limit: GaveUp) -> Self {
        let status = if limit == GaveUp::Timeout { Status::Timeout } else { Status::TooLarge };
        Self::new(status, Some(limit.to_string()))
    }

    pub fn unsolved(job: &Job<'_>, error: SolveError) -> Self {
        let advice = match error {
            SolveError::GaveUp(limit) => return Self::gave_up(limit),
            SolveError::Unsolvable(_) if job.board.solves_as_numberlink(&job.limits) => {
                "; it could be solved with cells left empty, with `--rules numberlink`"
            }
            SolveError::Unsolvable(_) => "",
        };
        Self::new(Status::Unsolvable, Some(format!("{error}{advice}")))
    }

    /// The verdict on a file that could not be read.
    pub fn unread(fault: &Fault) -> Self {
        let status =
            if fault.cause == Cause::TimedOut { Status::Timeout } else { Status::BadInput };
        Self::new(status, Some(fault.to_string()))
    }

    fn exit(&self) -> Exit {
        match self.status {
            Status::Solved
            | Status::Counted
            | Status::AtLeast
            | Status::Valid
            | Status::Converted => Exit::Success,
            Status::BadInput => Exit::BadInput,
            Status::Invalid
            | Status::Unsolvable
            | Status::Stuck
            | Status::Timeout
            | Status::TooLarge => Exit::Failed,
        }
    }
}

/// One board's turn.
pub struct Job<'a> {
    pub board: &'a Board,
    /// Its place in its file, from 1.
    pub number: usize,
    /// Its file, and its number if the file has several.
    pub label: &'a str,
    pub limits: Limits,
    /// The colours of a screenshot's dots.
    pub colors: &'a [(char, [u8; 3])],
}

impl Job<'_> {
    /// The verdict for a request that does not fit this board.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> Verdict {
        Verdict::new(Status::BadInput, Some(format!("{}: {cause}", self.label)))
    }
}

/// Runs `work`, and returns a verdict's `solve_ns` too.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Option<u64>) {
    let (result, nanoseconds) = timing::timed(work);
    (result, Some(nanoseconds))
}

/// Reports `judge`'s verdict on every board. No failure stops the other boards or files.
pub fn for_each_board(
    paths: &[PathBuf],
    rules: Rules,
    global: &Global,
    mut judge: impl FnMut(Job<'_>) -> Verdict,
) -> Result<Exit, Fault> {
    #[derive(Serialize)]
    struct Line<'a> {
        file: &'a str,
        board: usize,
        #[serde(flatten)]
        verdict: &'a Verdict,
    }
    let mut exit = Exit::Success;
    for path in paths {
        let file = paths::name(path);
        let levels = source::read(path, rules).unwrap_or_else(|fault| {
            vec![Level { board: Err(fault), notes: Vec::new(), colors: Vec::new() }]
        });
        let progress = Progress::new(levels.len());
        for (Level { board, notes, colors }, number) in levels.iter().zip(1..) {
            let label =
                if levels.len() > 1 { format!("{file}, board {number}") } else { file.clone() };
            for note in notes {
                console::note(format!("{label}: {note}"));
            }
            progress.working_on(&label);
            let limits = global.timeout.into_iter().fold(Limits::default(), Limits::with_timeout);
            let verdict = match board {
                Ok(board) => judge(Job { board, number, label: &label, limits, colors }),
                Err(fault) => Verdict::unread(fault),
            };
            progress.advance(1);
            exit.raise(verdict.exit());
            if global.json {
                console::print(console::json(&Line {
                    file: &file,
                    board: number,
                    verdict: &verdict,
                }))?;
            } else if let Some(shown) = &verdict.shown {
                console::print(shown)?;
            }
            match (&verdict.message, verdict.status) {
                (Some(message), Status::BadInput) => console::error(message),
                (None, _) | (_, Status::AtLeast | Status::Invalid) => {}
                (Some(message), _) if !global.json => console::error(format!("{label}: {message}")),
                _ => {}
            }
        }
    }
    Ok(exit)
}
