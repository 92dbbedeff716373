//! Counting solutions.

use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;

use super::frontier::{self, Big, Capped};
use super::limits::{GaveUp, Limits, Progress};
use super::proof;
use super::schedule::Schedule;
use super::sweep::Sweeps;
use crate::flow::board::Board;
use crate::flow::board::graph::Graph;

/// Up to this limit, listing solutions may be quicker than counting them all.
const MAX_LISTED: u64 = 1000;
/// After this many frontier states, SAT starts checking for a single solution too. They take about
/// as long as that check does on a 14×14 level.
const QUICK_STATES: usize = 1_500_000;
/// The most work for that check, in nanoseconds.
const UNIQUENESS_WORK: u64 = 500_000_000;

/// A number of solutions, of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    number: BigUint,
    reached_limit: bool,
}

impl Count {
    fn new(number: impl Into<BigUint>, limit: Option<NonZeroU64>) -> Self {
        let number = number.into();
        let reached = limit.map(|limit| BigUint::from(limit.get())).filter(|it| number >= *it);
        Self { reached_limit: reached.is_some(), number: reached.unwrap_or(number) }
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
    #[inline] // So that only a program that counts compiles the frontiers for big numbers.
    pub fn count(&self, limit: Option<NonZeroU64>, limits: &Limits) -> Result<Count, GaveUp> {
        let graph = Graph::new(self);
        if proof::refute(&graph).is_some() {
            return Ok(Count::new(0_u8, limit));
        }
        if let Some(wanted) = limit.filter(|limit| limit.get() <= MAX_LISTED) {
            let schedule = Schedule::new(&graph, wanted.get() as usize, Sweeps::new(self), limits);
            return Ok(Count::new(schedule.run(u64::MAX)?.total, limit));
        }
        let capped = capped_count(&graph, limits)?;
        if capped < u128::MAX || limit.is_some() {
            return Ok(Count::new(capped, limit));
        }
        let total = frontier::pass(&graph, Big(graph.edges.len())).finish(limits)?;
        Ok(Count::new(total.unwrap_or_default(), limit))
    }
}

/// The number of solutions, up to `u128::MAX`.
fn capped_count(graph: &Graph, limits: &Limits) -> Result<u128, GaveUp> {
    let mut pass = frontier::pass(graph, Capped);
    match pass.resume(QUICK_STATES, limits)? {
        Progress::Found(total) => return Ok(total),
        Progress::Exhausted => return Ok(0),
        Progress::Paused => {}
    }
    // SAT proves a large level unique far sooner than the frontier crosses it, and on a loose board
    // a second solution ends the check quickly.
    let schedule = Schedule::new(graph, 2, Sweeps::new(&graph.board), limits);
    match schedule.continuing(&mut *pass).run(UNIQUENESS_WORK) {
        Ok(findings) if findings.total < 2 => Ok(findings.total),
        _ => Ok(pass.finish(limits)?.unwrap_or(0)),
    }
}
