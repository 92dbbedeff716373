//! Going through the boards of some files, and reporting on each.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use twisty_grids::flow::{Board, GaveUp, Limits, SolveError};

use crate::puzzles::flow::picture;
use crate::puzzles::flow::rules::RulesFlag;
use crate::puzzles::flow::source::{self, Level};
use crate::puzzles::{read_as, timed};
use crate::render::picture::Picture;
use crate::render::terminal::{self, Colors, Screen};
use crate::shell::exit::{Cause, Exit, Fault};
use crate::shell::options::Global;
use crate::shell::output::Output;
use crate::shell::progress::Progress;
use crate::shell::{batch, console, paths, screen};

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardStatus {
    Solved,
    Counted,
    AtLeast,
    Valid,
    Converted,
    Step,
    Complete,
    Mistake,
    Invalid,
    Unsolvable,
    Stuck,
    Timeout,
    TooLarge,
    #[default]
    BadInput,
}

/// The step that a hint names.
#[derive(Serialize)]
pub struct HintStep {
    pub pair: Option<char>,
    pub from: [i64; 2],
    pub to: [i64; 2],
}

/// The result for one board.
#[derive(Default, Serialize)]
pub struct BoardReport {
    pub status: BoardStatus,
    #[serde(flatten)]
    pub step: Option<HintStep>,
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
    /// What to print without `--json`.
    #[serde(skip)]
    pub shown: Option<String>,
    /// What `-o` draws, if that is more than the unsolved board.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

impl BoardReport {
    pub fn new(status: BoardStatus, message: Option<String>) -> Self {
        Self { status, message, ..Self::default() }
    }

    pub fn gave_up(limit: GaveUp) -> Self {
        let status = match limit {
            GaveUp::TooLarge(_) | GaveUp::OutOfMemory => BoardStatus::TooLarge,
            _ => BoardStatus::Timeout,
        };
        Self::new(status, Some(limit.to_string()))
    }

    pub fn unsolved(job: &BoardJob<'_>, error: SolveError) -> Self {
        let advice = match error {
            SolveError::GaveUp(limit) => return Self::gave_up(limit),
            SolveError::Unsolvable(_) if job.board.solves_as_numberlink(&job.limits) => {
                "; it could be solved with cells left empty, with `--rules numberlink`"
            }
            SolveError::Unsolvable(_) => "",
        };
        Self::new(BoardStatus::Unsolvable, Some(job.with_reading(&error.to_string()) + advice))
    }

    /// The report on a file that could not be read.
    pub fn unread(fault: &Fault) -> Self {
        let status = match fault.cause {
            Cause::TimedOut => BoardStatus::Timeout,
            _ => BoardStatus::BadInput,
        };
        Self::new(status, Some(fault.to_string()))
    }

    /// What to write to standard error. With `--json`, that is only bad input.
    fn error(&self, label: &str, global: &Global) -> Option<String> {
        use BoardStatus::{BadInput, Stuck, Timeout, TooLarge, Unsolvable};
        let message = self.message.as_ref()?;
        match self.status {
            BadInput => Some(message.clone()),
            Unsolvable | Stuck | Timeout | TooLarge if !global.json => {
                Some(format!("{label}: {message}"))
            }
            _ => None,
        }
    }

    fn exit(&self) -> Exit {
        use BoardStatus::{AtLeast, BadInput, Complete, Converted, Counted, Solved, Step, Valid};
        match self.status {
            Solved | Counted | AtLeast | Valid | Converted | Step | Complete => Exit::Success,
            BadInput => Exit::BadInput,
            _ => Exit::Failed,
        }
    }
}

/// One board to work on.
pub struct BoardJob<'a> {
    pub board: &'a Board,
    pub level: &'a Level,
    /// Its place in its file, from 1.
    pub number: usize,
    /// Its file, and its number if the file has several.
    pub label: &'a str,
    pub limits: Limits,
    screen: Screen,
    solve_ns: Cell<Option<u64>>,
}

impl BoardJob<'_> {
    /// Runs `work`, and keeps its time for the line of JSON.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, nanoseconds) = timed(work);
        self.solve_ns.set(Some(nanoseconds));
        result
    }

    /// `result`, which says that there is no solution, and how the board was read.
    pub fn with_reading(&self, result: &str) -> String {
        format!("{result} ({})", read_as(&self.board.summary(), self.level.title.as_deref()))
    }

    /// A picture for the terminal, unless that has no colours or is too narrow.
    pub fn in_color(&self, picture: impl FnOnce() -> Picture) -> Option<String> {
        let mut picture = (self.screen.colors != Colors::None).then(picture)?;
        picture.recolor(&self.level.colors);
        let fits = terminal::least_width(&picture) <= self.screen.columns;
        fits.then(|| terminal::draw(&picture, self.screen))
    }

    /// The report for a request that does not fit this board. It has no time.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> BoardReport {
        self.solve_ns.set(None);
        BoardReport::new(BoardStatus::BadInput, Some(format!("{}: {cause}", self.label)))
    }
}

// The boards that a command works on. A doc comment would replace the command's help.
#[derive(clap::Args)]
pub struct Boards {
    /// Files of boards, screenshots or puzz.link addresses; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: RulesFlag,
}

/// What a command uses besides the boards themselves.
#[derive(Clone, Copy, Default)]
pub struct Needs<'a> {
    pub output: Option<&'a Output>,
    /// Whether it looks at the pipes of a level in play.
    pub drawn_pipes: bool,
}

impl Boards {
    /// Prints the report that `work` gives for every board. No failure stops the other boards or
    /// files.
    pub fn for_each(
        &self,
        global: &Global,
        needs: Needs<'_>,
        work: &mut dyn FnMut(&BoardJob<'_>) -> BoardReport,
    ) -> Result<Exit, Fault> {
        let output = needs.output.filter(|output| output.file.is_some());
        // A board may scroll, so there is no limit on its rows.
        let screen = Screen { rows: usize::MAX / 4, ..screen::of_stdout() };
        let mut exit = Exit::Success;
        for path in &self.files {
            let file = paths::name(path);
            let levels =
                source::read(path, self.rules.get()).unwrap_or_else(|it| vec![Level::new(Err(it))]);
            if output.is_some() && self.files.len().max(levels.len()) > 1 {
                return Err(Fault::bad_input(
                    "-o draws one board, but there are several; \
                     `twisty show 14 -i FILE --board N -o PICTURE` draws one of a pack",
                ));
            }
            let progress = Progress::new(levels.len());
            batch::expect(levels.len());
            for (level, number) in levels.iter().zip(1..) {
                let label =
                    if levels.len() > 1 { format!("{file}, board {number}") } else { file.clone() };
                let shown = if needs.drawn_pipes { level.notes.len() } else { usize::MAX };
                for note in level.notes_without_pipes().take(shown) {
                    batch::flush()?;
                    console::note(format!("{label}: {note}"));
                }
                progress.working_on(&label);
                let job = level.board.as_ref().map(|board| {
                    let limits =
                        global.timeout.into_iter().fold(Limits::default(), Limits::with_timeout);
                    BoardJob {
                        board,
                        level,
                        number,
                        label: &label,
                        limits,
                        screen,
                        solve_ns: Cell::default(),
                    }
                });
                let mut report = job.as_ref().map_or_else(|it| BoardReport::unread(it), &mut *work);
                progress.advance(1);
                exit.raise(report.exit());
                if global.json {
                    let solve_ns = job.as_ref().ok().and_then(|job| job.solve_ns.get());
                    let line = JsonLine { file: &file, board: number, report: &report, solve_ns };
                    batch::write(&(console::json(&line) + "\n"))?;
                } else if let Some(shown) = report.shown.take() {
                    batch::write(&(shown + "\n"))?;
                }
                if let Some(error) = report.error(&label, global) {
                    batch::flush()?;
                    console::error(error);
                }
                if let (Some(output), Ok(job)) = (output, &job) {
                    let unsolved = || picture::unsolved(label.clone(), job.board);
                    let mut picture = report.picture.unwrap_or_else(unsolved);
                    picture.recolor(&level.colors);
                    output.save(&picture)?;
                }
            }
            batch::flush()?;
        }
        Ok(exit)
    }
}

/// A board's line of JSON.
#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    board: usize,
    #[serde(flatten)]
    report: &'a BoardReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    solve_ns: Option<u64>,
}
