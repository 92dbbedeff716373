//! Solving.

pub mod count;
pub mod deduce;
pub mod frontier;
pub mod greedy;
pub mod limits;
pub mod proof;
pub mod sat;
pub mod schedule;
mod stretch;
pub mod sweep;

use std::fmt;

use self::frontier::Witness;
use self::limits::{GaveUp, Limits, Progress};
use self::proof::Proof;
use self::sat::{Paths, Sat};
use self::schedule::Schedule;
use self::sweep::Sweeps;
use super::board::Board;
use super::board::graph::Graph;
use super::board::links::Links;
use super::board::pipes::Pipes;

/// The first sweeps may try this many choices for each cell, which takes about as long as setting up
/// the other methods.
const FIRST_SWEEP_CHOICES: usize = 1000;
/// The work in nanoseconds for [`Board::solves_as_numberlink`]: too little for a person to notice.
const NUMBERLINK_WORK: u64 = 40_000_000;
/// The work for [`Board::is_plainly_unsolvable`]: ample to refute a part of one of the game's levels.
const REFUTING_WORK: u64 = 100_000_000;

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
    ///
    /// # Panics
    /// A method's solution breaks the rules, which would be a fault of this library.
    pub fn solve(&self, method: Method, limits: &Limits) -> Result<Pipes, SolveError> {
        Ok(self.judged(self.search(method, u64::MAX, limits)?))
    }

    /// Finds `wanted` different solutions, or all that there are if those are fewer. It is meant for
    /// a few: [`Board::count`] is far quicker at many.
    ///
    /// ```
    /// use twisty_grids::flow::{Board, Limits};
    ///
    /// let board: Board = "A..\n...\n..A".parse()?;
    /// assert_eq!(board.solutions(5, &Limits::default())?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The search passed a limit.
    ///
    /// # Panics
    /// As for [`Board::solve`].
    pub fn solutions(&self, wanted: usize, limits: &Limits) -> Result<Vec<Pipes>, GaveUp> {
        let graph = Graph::new(self);
        if proof::refute(&graph).is_some() {
            return Ok(Vec::new());
        }
        let found = Schedule::new(&graph, wanted, Sweeps::new(self), limits).list(u64::MAX)?;
        Ok(found.into_iter().map(|links| self.judged(links)).collect())
    }

    fn judged(&self, links: Links) -> Pipes {
        let pipes = Pipes::new(self, links);
        pipes.judge().expect("a method finds only solutions");
        pipes
    }

    /// Whether a board that must be filled has a solution if cells may stay empty. It searches for
    /// only a few hundredths of a second, so `false` proves nothing.
    #[must_use]
    #[doc(hidden)]
    pub fn solves_as_numberlink(&self, limits: &Limits) -> bool {
        self.must_fill()
            && self.as_numberlink().search(Method::Auto, NUMBERLINK_WORK, limits).is_ok()
    }

    /// Whether about a tenth of a second's search proves that there is no solution, so `false` proves
    /// nothing. The work is counted instead of timed, so the answer is the same on any machine.
    ///
    /// ```
    /// use twisty_grids::flow::Board;
    ///
    /// assert!("AB\nBA".parse::<Board>()?.is_plainly_unsolvable());
    /// assert!(!"AA\nBB".parse::<Board>()?.is_plainly_unsolvable());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(hidden)]
    pub fn is_plainly_unsolvable(&self) -> bool {
        let outcome = self.search(Method::Auto, REFUTING_WORK, &Limits::default());
        matches!(outcome, Err(SolveError::Unsolvable(_)))
    }

    fn search(&self, method: Method, work: u64, limits: &Limits) -> Result<Links, SolveError> {
        let mut sweeps = Sweeps::new(self);
        // The first sweep solves most designed levels in less time than the proofs would take.
        if method == Method::Auto
            && Sweeps::serve(self)
            && let Progress::Found(links) =
                sweeps.resume(self.width() * self.height() * FIRST_SWEEP_CHOICES, limits)?
        {
            return Ok(links);
        }
        let graph = Graph::new(self);
        if let Some(proof) = proof::refute(&graph) {
            return Err(SolveError::Unsolvable(proof));
        }
        let found = match method {
            Method::Auto => Schedule::new(&graph, 1, sweeps, limits).run(work)?.solutions.pop(),
            Method::Frontier => frontier::pass(&graph, Witness::default()).finish(limits)?,
            Method::Sat => match Sat::new(&graph, Paths::Any, limits).resume(usize::MAX)? {
                Progress::Found(links) => Some(links),
                Progress::Exhausted => None,
                Progress::Paused => return Err(GaveUp::WorkLimit.into()),
            },
        };
        found.ok_or(SolveError::Unsolvable(Proof::Exhausted))
    }
}
