//! Says how a file was read, beside a result that a misreading would also give.

use twisty_grids::utils::printable;

/// How many characters of a title are shown.
const TITLE_LENGTH: usize = 40;

/// The words for a file that was read as `summary`, under `title`.
pub fn read_as(summary: &str, title: Option<&str>) -> String {
    let Some(title) = title else { return format!("read as {summary}") };
    let shown: String = title.chars().take(TITLE_LENGTH).collect();
    let more = if shown.len() < title.len() { "…" } else { "" };
    format!("read as {summary}, under the title `{}{more}`", printable(&shown))
}
