//! Solving: the methods, and the default that lets them take turns.

use std::fmt;

use super::frontier::Frontier;
use super::limits::Progress;
use super::links::Links;
use super::sat::Sat;
use super::sweep::Sweep;
use super::{Board, GaveUp, Limits, Pipes, Proof, proof, stretch};
use crate::utils::Random;

/// For each cell, what the first sweeps may do: about the work of setting up the other methods.
const FIRST_SWEEP_CHOICES: usize = 1000;
/// What each method may do in one turn at the start: about a millisecond's work.
const SWEEP_CHOICES: usize = 100_000;
const STRETCH_WRIGGLES: usize = 200_000;
const SAT_CONFLICTS: usize = 100;
const FRONTIER_STATES: usize = 20_000;

/// A way to solve a board. Each is complete: given time, it finds a solution or proves that
/// there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Fast searches for designed levels and for loose boards, in turns with the other methods.
    #[default]
    Auto,
    /// A SAT solver. It is good at loose boards.
    Sat,
    /// Dynamic programming over a frontier. It is good at narrow boards and at refuting.
    Frontier,
}

impl Method {
    /// Every method but the default.
    pub const NAMED: &[Self] = &[Self::Sat, Self::Frontier];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Why a board was not solved.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// It has no solution.
    #[error("no solution: {0}")]
    Unsolvable(Proof),
    /// The search stopped first.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

debug_as_display!(SolveError);

impl Board {
    /// Finds a solution. The same board and method always give the same one.
    ///
    /// # Errors
    /// The board is proved to have none, or the search passed a limit.
    pub fn solve(&self, method: Method, limits: &Limits) -> Result<Pipes, SolveError> {
        let mut sweeps = Sweeps::default();
        // Most designed levels fall to the first sweep, sooner than the proofs can be tried.
        if method == Method::Auto
            && let Some(links) =
                sweeps.resume(self, self.width() * self.height() * FIRST_SWEEP_CHOICES, limits)?
        {
            return Ok(Pipes::new(self, links));
        }
        if let Some(proof) = proof::refute(self) {
            return Err(SolveError::Unsolvable(proof));
        }
        let outcome = match method {
            Method::Auto => self.take_turns(sweeps, limits)?,
            Method::Sat => Sat::new(self, limits).resume(usize::MAX)?,
            Method::Frontier => Frontier::new(self).solve(usize::MAX, limits)?,
        };
        match outcome {
            Progress::Found(links) => Ok(Pipes::new(self, links)),
            Progress::Exhausted => Err(SolveError::Unsolvable(Proof::Exhausted)),
            Progress::Paused => Err(GaveUp::Timeout.into()),
        }
    }

    fn take_turns<'a>(
        &'a self,
        mut sweeps: Sweeps<'a>,
        limits: &Limits,
    ) -> Result<Progress, GaveUp> {
        let (mut sat, mut frontier) = (None, None);
        let mut frontier_fits = true;
        for round in 0.. {
            let scale = 1_usize << round.min(30);
            if let Some(links) = sweeps.resume(self, SWEEP_CHOICES.saturating_mul(scale), limits)? {
                return Ok(Progress::Found(links));
            }
            let wriggles = STRETCH_WRIGGLES.saturating_mul(scale);
            if let Some(links) = stretch::search(self, &mut Random::new(round), wriggles, limits)? {
                return Ok(Progress::Found(links));
            }
            let sat = sat.get_or_insert_with(|| Sat::new(self, limits));
            match sat.resume(SAT_CONFLICTS.saturating_mul(scale))? {
                Progress::Paused => {}
                decided => return Ok(decided),
            }
            // A pass cannot be resumed, so it gets every second turn.
            if frontier_fits && round % 2 == 1 {
                let frontier = frontier.get_or_insert_with(|| Frontier::new(self));
                match frontier.solve(FRONTIER_STATES.saturating_mul(scale), limits) {
                    Ok(Progress::Paused) => {}
                    Err(GaveUp::TooLarge(_)) => frontier_fits = false,
                    decided => return decided,
                }
            }
        }
        Ok(Progress::Paused)
    }
}

/// A sweep from each corner. Which corner is quick differs wildly from board to board.
#[derive(Default)]
struct Sweeps<'a> {
    from_corner: [Option<Sweep<'a>>; 4],
    exhausted: bool,
}

impl<'a> Sweeps<'a> {
    fn resume(
        &mut self,
        board: &'a Board,
        choices: usize,
        limits: &Limits,
    ) -> Result<Option<Links>, GaveUp> {
        const SLICE: usize = 20_000;
        for corner in (0..4).cycle().take(if self.exhausted { 0 } else { choices.div_ceil(SLICE) })
        {
            limits.check_time()?;
            match self.from_corner[corner]
                .get_or_insert_with(|| Sweep::new(board, corner))
                .resume(SLICE)
            {
                Progress::Found(links) => return Ok(Some(links)),
                Progress::Paused => {}
                // None of the four misses a solution of the kind that they look for.
                Progress::Exhausted => {
                    self.exhausted = true;
                    break;
                }
            }
        }
        Ok(None)
    }
}
