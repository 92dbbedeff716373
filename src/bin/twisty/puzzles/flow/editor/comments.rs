//! Keeps the comments that stand between a board's rows when the rows are written anew.

use itertools::Itertools;
use twisty_grids::flow::Board;

/// More lines than any board has rows, walls included.
const MAX_DOUBTFUL: usize = 4 * Board::MAX_SIDE;

/// The `new` lines, with each comment of the `old` ones after as many rows as before.
pub fn carry_over<'a>(old: &[&'a str], new: &'a str) -> Vec<&'a str> {
    let read = |lines: &[&str]| lines.join("\n").parse::<Board>().ok();
    let bare = old.iter().copied().filter(|line| !has_words(line)).collect_vec();
    let board = read(&bare).filter(|_| bare.len() <= MAX_DOUBTFUL);
    // A row may start with a hole, and then only the reader can tell it from a comment.
    let is_needless = |at: usize| {
        bare[at].trim_start().starts_with('#')
            && board.is_some()
            && read(&[&bare[..at], &bare[at + 1..]].concat()) == board
    };
    let (mut rows, mut lines, mut bare_seen) = (new.lines(), Vec::new(), 0);
    for &line in old {
        if has_words(line) || is_needless(bare_seen) {
            lines.push(line);
        } else {
            lines.extend(rows.next());
        }
        bare_seen += usize::from(!has_words(line));
    }
    lines.extend(rows);
    lines
}

/// Whether the line is surely a comment. In a row whose cells stand apart, no letters touch.
fn has_words(line: &str) -> bool {
    line.trim_start().strip_prefix("# ").is_some_and(|text| {
        text.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    })
}
