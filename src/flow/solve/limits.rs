//! Limits on a solver's time and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::flow::board::links::Links;

/// A search stopped without an answer. This says nothing about the board.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// Its time ran out.
    #[error("the search ran out of time")]
    Timeout,
    /// Another thread [cancelled](Limits::with_cancel) it.
    #[error("the search was cancelled")]
    Cancelled,
    /// It did all the work that is allowed for such a question, whatever the time.
    #[error("the search reached its limit of work")]
    WorkLimit,
    /// It needed more than this many MiB.
    #[error("the search needs more than its limit of {0} MiB of memory")]
    TooLarge(usize),
    /// The system refused it memory before it reached that limit.
    #[error("the search needs more memory than the system will give it")]
    OutOfMemory,
}

debug_as_display!(GaveUp);

/// When a search gives up. By default it has all the time it needs, and 1024 MiB.
#[derive(Clone, Debug)]
pub struct Limits {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    memory_mib: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: None, cancelled: None, memory_mib: 1024 }
    }
}

impl Limits {
    /// Gives up once `timeout` has passed, counted from this call.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Gives up soon after another thread sets `flag`.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Keeps the tables of a count, or of [`Method::Frontier`](crate::flow::Method), within `mib` MiB.
    #[must_use]
    pub fn with_memory_mib(self, mib: usize) -> Self {
        Self { memory_mib: mib, ..self }
    }

    pub(crate) fn check_time(&self) -> Result<(), GaveUp> {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late { Err(GaveUp::Timeout) } else { Ok(()) }
    }

    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), GaveUp> {
        if bytes >> 20 >= self.memory_mib { Err(GaveUp::TooLarge(self.memory_mib)) } else { Ok(()) }
    }
}

/// The result of a method's turn.
pub enum Progress<T = Links> {
    /// A solution, or the tally of them all.
    Found(T),
    /// It can find nothing more.
    Exhausted,
    Paused,
}
