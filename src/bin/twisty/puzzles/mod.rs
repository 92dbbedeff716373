//! The built-in puzzles' commands, pictures and judges. They know no runner.

pub mod flow;
pub mod maze;
pub mod request;
pub mod route;

use std::time::Instant;

use twisty_grids::utils::printable;

/// How many characters of a title are shown.
const TITLE_LENGTH: usize = 40;

/// The words for a file that was read as `summary`, under `title`. They go beside a result that a
/// misreading would also give.
fn read_as(summary: &str, title: Option<&str>) -> String {
    let Some(title) = title else { return format!("read as {summary}") };
    let shown: String = title.chars().take(TITLE_LENGTH).collect();
    let more = if shown.len() < title.len() { "…" } else { "" };
    format!("read as {summary}, under the title `{}{more}`", printable(&shown))
}

/// Runs `work`, and returns its time in nanoseconds too.
fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    (work(), start.elapsed().as_nanos() as u64)
}
