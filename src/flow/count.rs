//! Counting solutions.

use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::frontier::{Big, Capped, Frontier, Pass};
use super::limits::Progress;
use super::sat::Sat;
use super::{Board, GaveUp, Limits, Method, SolveError, proof, stretch};
use crate::utils::Random;

/// Up to this limit, listing solutions may be quicker than counting them all.
const MAX_LISTED: u64 = 1000;
/// What each method may do in one turn at the start.
const FRONTIER_STATES: usize = 100_000;
const STRETCH_WRIGGLES: usize = 200_000;
const SAT_CONFLICTS: usize = 500;

/// A number of solutions, of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    number: BigUint,
    reached_limit: bool,
}

impl Count {
    fn new(number: impl Into<BigUint>, limit: Option<NonZeroU64>) -> Self {
        let number = number.into();
        match limit.map(|limit| BigUint::from(limit.get())).filter(|limit| number >= *limit) {
            Some(number) => Self { number, reached_limit: true },
            None => Self { number, reached_limit: false },
        }
    }

    /// Whether counting stopped at the limit, so that there are at least this many.
    #[must_use]
    pub fn reached_limit(&self) -> bool {
        self.reached_limit
    }

    /// The number, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.number).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}

impl Board {
    /// The exact number of solutions, or `limit` if there are that many. A limit of 2 asks whether
    /// the solution is unique, which can be answered on boards far too loose to count.
    ///
    /// # Errors
    /// The count passed a limit of time or memory.
    pub fn count(&self, limit: Option<NonZeroU64>, limits: &Limits) -> Result<Count, GaveUp> {
        if proof::refute(self).is_some() {
            return Ok(Count::new(0_u8, limit));
        }
        let frontier = Frontier::new(self);
        if let Some(limit) = limit.filter(|limit| limit.get() <= MAX_LISTED) {
            return Ok(Count::new(self.count_few(&frontier, limit.get(), limits)?, Some(limit)));
        }
        let capped = frontier.pass(&mut Capped, usize::MAX, limits)?.total()?;
        if capped < u128::MAX || limit.is_some() {
            return Ok(Count::new(capped, limit));
        }
        let mut big = Big(self.width() * self.height());
        Ok(Count::new(frontier.pass(&mut big, usize::MAX, limits)?.total()?, limit))
    }

    /// Lets counting and listing take turns, until either knows.
    fn count_few(
        &self,
        frontier: &Frontier<'_>,
        limit: u64,
        limits: &Limits,
    ) -> Result<u128, GaveUp> {
        let mut found = FxHashSet::default();
        let mut sat = None;
        let mut frontier_fits = true;
        for round in 0.. {
            let scale = 1_usize << (2 * round).min(30);
            if frontier_fits {
                match frontier.pass(&mut Capped, FRONTIER_STATES.saturating_mul(scale), limits) {
                    Ok(Pass::OverBudget) => {}
                    Err(GaveUp::TooLarge(_)) => frontier_fits = false,
                    finished => return finished?.total(),
                }
            }
            let sat = sat.get_or_insert_with(|| Sat::new(self, limits));
            let mut random = Random::new(!round);
            while (found.len() as u64) < limit {
                let guess = if found.is_empty() {
                    match self.solve(Method::Auto, limits) {
                        Ok(pipes) => Some(pipes.links),
                        Err(SolveError::Unsolvable(_)) => return Ok(0),
                        Err(SolveError::GaveUp(limit)) => return Err(limit),
                    }
                } else {
                    stretch::search(
                        self,
                        &mut random,
                        STRETCH_WRIGGLES.saturating_mul(scale),
                        limits,
                    )?
                };
                let links = match guess.filter(|links| !found.contains(links)) {
                    Some(links) => links,
                    None => match sat.resume(SAT_CONFLICTS.saturating_mul(scale))? {
                        Progress::Found(links) => links,
                        Progress::Exhausted => return Ok(found.len() as u128),
                        Progress::Paused => break,
                    },
                };
                sat.forbid(&links, self.points());
                found.insert(links);
            }
            if found.len() as u64 == limit {
                break;
            }
        }
        Ok(limit.into())
    }
}

impl<T: Default> Pass<T> {
    fn total(self) -> Result<T, GaveUp> {
        match self {
            Self::Finished(total) => Ok(total.unwrap_or_default()),
            Self::OverBudget => Err(GaveUp::Timeout),
        }
    }
}
