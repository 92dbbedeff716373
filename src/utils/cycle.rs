//! Skips ahead in a process whose states eventually repeat.

/// The state after `n` calls of `step`, starting from `start`. Once a state repeats, the remaining
/// whole cycles are skipped, so `n` may be huge. `step` must depend on nothing but its argument.
///
/// This is Brent's method. It holds three states at most and needs no hashing. It calls `step` at
/// most `n` times, and at most four times for each distinct state.
///
/// ```
/// use twisty_grids::utils::nth_state;
///
/// // The last two digits of 2 to the power of a trillion.
/// assert_eq!(nth_state(1, 1_000_000_000_000, |digits| 2 * digits % 100), 76);
/// ```
pub fn nth_state<S: PartialEq>(start: S, n: u64, mut step: impl FnMut(&S) -> S) -> S {
    let (mut checkpoint, mut remaining, mut window) = (start, n, 1_u64);
    // Each pass looks for the checkpoint in a window of following states, twice as long as the last.
    while remaining > 0 {
        let (mut state, mut length) = (step(&checkpoint), 1);
        while state != checkpoint && length < window.min(remaining) {
            (state, length) = (step(&state), length + 1);
        }
        remaining -= length;
        if state == checkpoint {
            return (0..remaining % length).fold(state, |state, _| step(&state));
        }
        (checkpoint, window) = (state, window.saturating_mul(2));
    }
    checkpoint
}
