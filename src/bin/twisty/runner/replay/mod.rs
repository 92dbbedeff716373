//! Records what one or two solvers print, frame by frame, and lets others read it meanwhile.

pub mod animation;
pub mod frame;
mod recording;
mod split;
pub mod viewer;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anstream::adapter::strip_str;
use itertools::Itertools;
use twisty_grids::utils::{Point, printable};

use self::frame::Frame;
use self::recording::Recording;
use self::split::MAX_FRAME_BYTES;
use super::inputs::Input;
use super::solver::{Record, RunOptions, Solver, Status};
use super::views;
use crate::shell::children;
use crate::shell::console::plural;
use crate::shell::exit::Fault;

/// The columns between two frames that stand side by side.
const GAP: usize = 3;

/// One solver, and what it has printed so far.
pub struct Track {
    pub solver: Solver,
    recording: Mutex<Recording>,
    /// How the solver ended, once it has.
    pub outcome: OnceLock<Result<Record, Fault>>,
}

impl Track {
    pub fn new(solver: Solver, folder: &Path) -> io::Result<Self> {
        let recording = Recording::in_folder(folder)?.into();
        Ok(Self { solver, recording, outcome: OnceLock::new() })
    }

    pub fn recording(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A frame, counted from 0. It is empty if there is no such frame.
    pub fn frame(&self, index: usize) -> io::Result<Frame> {
        let printed = self.recording().read(index)?;
        Ok(Frame::parse(&printed))
    }

    /// The solver's name, its frames and how it ended.
    pub fn describe(&self) -> String {
        let ending =
            self.outcome.get().map(|it| it.as_ref().map_or("cannot run".into(), views::outcome));
        let (name, frames) =
            (printable(&self.solver.variant), plural(self.recording().frames, "frame"));
        format!("{name}, {frames}: {}", ending.as_deref().unwrap_or("running; Ctrl-C stops it"))
    }

    /// Whether this frame is known in full, or known not to exist. What a solver would have printed
    /// after it was cut short is not known.
    pub fn is_known(&self, index: usize) -> bool {
        let record = self.outcome.get().and_then(|outcome| outcome.as_ref().ok());
        record.is_some_and(|it| ![Status::Timeout, Status::Stopped].contains(&it.status))
            || index < self.recording().whole_frames
    }

    fn record(&self, input: &Input, timeout: Option<Duration>, after_each: impl Fn()) {
        let run = RunOptions { timeout, ..RunOptions::default() };
        let outcome = self.solver.solve(input, run, &mut |printed| {
            self.recording().add(printed);
            after_each();
        });
        self.recording().finish();
        let refusal = self.recording().refusal.clone();
        let is_interrupted = outcome.as_ref().is_err_and(Fault::is_interruption);
        let reason = refusal.or(is_interrupted.then(|| "Ctrl-C or `q` ended it".into()));
        let stopped = |reason| Ok(self.solver.new_record(input).failing(Status::Stopped, reason));
        self.outcome.get_or_init(|| reason.map_or(outcome, stopped));
    }
}

/// A kind of frame to look for.
pub enum Target {
    /// One in which the two solvers differ.
    Difference,
    Text(String),
}

pub struct Replay {
    /// There are one or two.
    pub tracks: Vec<Track>,
}

impl Replay {
    /// Runs the solvers side by side, and stops them if `meanwhile` returns first.
    pub fn record<T>(
        &self,
        input: &Input,
        timeout: Option<Duration>,
        meanwhile: impl FnOnce() -> T,
    ) -> T {
        // Children can only be stopped all at once, so a solver whose recording is full waits for the other.
        let stop_if_full = || {
            let is_done =
                |it: &Track| it.outcome.get().is_some() || it.recording().refusal.is_some();
            if self.tracks.iter().all(is_done) {
                children::interrupt();
            }
        };
        thread::scope(|scope| {
            for track in &self.tracks {
                scope.spawn(move || track.record(input, timeout, stop_if_full));
            }
            let result = meanwhile();
            children::interrupt();
            result
        })
    }

    pub fn is_running(&self) -> bool {
        self.tracks.iter().any(|track| track.outcome.get().is_none())
    }

    /// How many frames the longer track has so far.
    pub fn frames(&self) -> usize {
        self.tracks.iter().map(|track| track.recording().frames).max().unwrap_or(0)
    }

    /// Whether every solver is past this frame, or has ended.
    pub fn has_reached(&self, index: usize) -> bool {
        self.tracks.iter().all(|it| it.outcome.get().is_some() || index < it.recording().frames)
    }

    /// Whether a frame is of this kind. `None` means that there is no such frame, or none yet.
    pub fn matches(&self, index: usize, target: &Target) -> io::Result<Option<bool>> {
        let is_known = match target {
            Target::Difference => self.tracks.iter().all(|track| track.is_known(index)),
            Target::Text(_) => self.has_reached(index),
        };
        if !is_known || index >= self.frames() {
            return Ok(None);
        }
        let read = |track: &Track| track.recording().read(index);
        let printed: Vec<_> = self.tracks.iter().map(read).try_collect()?;
        let text = |bytes| strip_str(&String::from_utf8_lossy(bytes)).collect::<String>();
        Ok(Some(match target {
            Target::Text(wanted) => printed.iter().any(|bytes| text(bytes).contains(wanted)),
            Target::Difference if printed[0] == printed[1] => false,
            Target::Difference => {
                // Bytes that are not UTF-8 all look alike.
                let invalid = |side: usize| printed[side].utf8_chunks().flat_map(|it| it.invalid());
                invalid(0).ne(invalid(1)) || Frame::parse(&printed[0]) != Frame::parse(&printed[1])
            }
        }))
    }

    /// The cells in which the two solvers' frames differ, by their `x,y` in the grid.
    pub fn differing_points(&self, index: usize) -> io::Result<Vec<Point>> {
        let (left, right) = (self.tracks[0].frame(index)?, self.tracks[1].frame(index)?);
        let top = left.grid_rows().start as i64;
        Ok(left.differences(&right).map(|(x, y)| Point::new(x as i64, y as i64 - top)).collect())
    }

    /// Each solver's frame. Where there are two, their differences are marked.
    pub fn panes(&self, index: usize) -> io::Result<Vec<Frame>> {
        let frames: Vec<_> = self.tracks.iter().map(|it| it.frame(index)).try_collect()?;
        Ok(match &frames[..] {
            [left, right] if self.tracks.iter().all(|track| track.is_known(index)) => {
                vec![left.marked(right), right.marked(left)]
            }
            _ => frames,
        })
    }

    /// The same, side by side in one frame.
    pub fn joined(&self, index: usize) -> io::Result<Frame> {
        let join = |left: Frame, right: Frame| {
            let widest = left.rows.iter().map(|row| frame::width(row)).max().unwrap_or(0);
            // One long line among many must not fill the memory with padding.
            let column = (widest + GAP).min(MAX_FRAME_BYTES / right.rows.len().max(1));
            left.beside(right, column)
        };
        Ok(self.panes(index)?.into_iter().reduce(join).unwrap_or_default())
    }
}
