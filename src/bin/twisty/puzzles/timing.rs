//! Timing one call.

use std::time::Instant;

/// Runs `work`, and returns its time in nanoseconds too.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (work(), start.elapsed().as_nanos() as u64)
}
