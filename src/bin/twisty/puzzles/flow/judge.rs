//! Day 14's judge, as a board may have many right answers.

use twisty_grids::flow::{self, Limits};

/// Accepts any solution that obeys the rules.
pub fn judge(input: &str, answer: &str) -> Result<(), String> {
    let boards =
        flow::read_pack(input, flow::Rules::default()).map_err(|error| error.to_string())?;
    let attempts =
        flow::read_attempts(answer).map_err(|error| format!("in the answer, {error}"))?;
    if boards.len() != attempts.len() {
        return Err(format!("{} solutions for {} boards", attempts.len(), boards.len()));
    }
    for ((entry, attempt), number) in boards.into_iter().zip(&attempts).zip(1..) {
        let board = entry.board.map_err(|error| error.to_string())?;
        board
            .verify(attempt, &Limits::default())
            .map_err(|error| format!("board {number}: {error}"))?;
    }
    Ok(())
}
