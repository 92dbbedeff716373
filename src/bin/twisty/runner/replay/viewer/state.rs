//! Which frame is shown, and how that changes with time.

use std::io;
use std::time::{Duration, Instant};

use crate::runner::replay::{Replay, Target};

/// How long a search may go on before the screen and the keys get a turn.
const SLICE: Duration = Duration::from_millis(15);

/// While this is the notice, the view has its cursor on the first such cell.
pub const DIFFERENT: &str = "The marked cells differ.";

/// What goes on until the next key. Each waits for frames that are still to be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Still,
    GoingTo(usize),
    /// From this frame, since then.
    Playing(usize, Instant),
    /// The next frame to look at, and the step to the one after it.
    Seeking(usize, isize),
    Quitting,
}

pub struct Viewer<'a> {
    pub replay: &'a Replay,
    /// The frame that is shown, from 0.
    pub index: usize,
    pub motion: Motion,
    pub fps: u16,
    /// A frame's number that is being typed, or a `/` and a text to find.
    pub typed: String,
    /// What was last looked for.
    pub target: Option<Target>,
    /// Whether the cells that changed since the frame before are marked.
    pub marks_changes: bool,
    pub notice: &'static str,
}

impl<'a> Viewer<'a> {
    /// At the first frame, and on its way to the first difference if there are two solvers.
    pub fn new(replay: &'a Replay, fps: u16) -> Self {
        let target = (replay.tracks.len() > 1).then_some(Target::Difference);
        let motion = if target.is_some() { Motion::Seeking(0, 1) } else { Motion::Still };
        let (typed, notice) = (String::new(), "");
        Self { replay, index: 0, motion, fps, typed, target, marks_changes: true, notice }
    }

    pub fn step(&mut self, frames: isize) {
        self.motion = Motion::GoingTo(self.index.saturating_add_signed(frames));
    }

    pub fn play(&mut self) {
        let is_at_end = !self.replay.is_running() && self.index + 1 == self.replay.frames();
        self.motion = Motion::Playing(if is_at_end { 0 } else { self.index }, Instant::now());
    }

    /// Looks for `target`, or the last one, forwards if `step` is 1 and backwards if it is -1.
    pub fn seek(&mut self, target: Option<Target>, step: isize) {
        self.target = target.or(self.target.take());
        self.motion = Motion::Seeking(self.index.wrapping_add_signed(step), step);
    }

    /// Carries on with the motion, and says whether there is more to do at once.
    pub fn advance(&mut self) -> io::Result<bool> {
        // Asked first, so that no frame can come between the count and the solver's end.
        let (is_running, now) = (self.replay.is_running(), Instant::now());
        let last = self.replay.frames().saturating_sub(1);
        while let (Motion::Seeking(next, step), Some(target)) = (self.motion, &self.target) {
            let is_text = matches!(target, Target::Text(_));
            (self.motion, self.notice) = match self.replay.matches(next, target)? {
                Some(true) if is_text => (Motion::GoingTo(next), ""),
                Some(true) => (Motion::GoingTo(next), DIFFERENT),
                Some(false) => (Motion::Seeking(next.wrapping_add_signed(step), step), ""),
                None if is_running && step > 0 => return Ok(false),
                None if is_text => (Motion::Still, "Did not find that text from here."),
                None => (Motion::Still, "Found no difference from here."),
            };
            if now.elapsed() > SLICE {
                return Ok(true);
            }
        }
        let wanted = match self.motion {
            Motion::GoingTo(index) => index,
            Motion::Playing(from, since) => {
                from + ((now - since) * self.fps.into()).as_secs() as usize
            }
            _ => self.index,
        };
        self.index = wanted.min(last);
        self.motion = match self.motion {
            // Play keeps to the solver's pace, and does not leap ahead when more frames come.
            Motion::Playing(..) if is_running && wanted > last => Motion::Playing(last, now),
            Motion::Playing(..) if is_running || wanted < last => self.motion,
            _ if is_running && wanted > last => self.motion,
            _ => Motion::Still,
        };
        Ok(false)
    }
}
