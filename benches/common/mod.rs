//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// The text of a file in the folder that `TWISTY_DATA` names, if that is set.
pub fn data(name: &str) -> Option<String> {
    let path = PathBuf::from(std::env::var_os("TWISTY_DATA")?).join(name);
    Some(
        std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display())),
    )
}

/// The seconds that one call of `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The least of up to `runs` timings, which is the one least disturbed by other programs.
/// Slow work gets fewer runs.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let more = |&run: &usize| run < 2 || start.elapsed().as_secs_f64() < 2.0;
    (0..runs).take_while(more).map(|_| timed(&mut work).0).fold(f64::INFINITY, f64::min)
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Whether the command line asks for `section`, or for no section in particular.
pub fn wanted(section: &str) -> bool {
    let mut asked = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    asked.peek().is_none() || asked.any(|word| word == section)
}

/// Seeded numbers, good enough to lay out a benchmark's input.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
