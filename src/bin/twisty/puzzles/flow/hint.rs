//! Part of a solution, for `solve --hint` and the editor.

use std::cmp::Reverse;

use itertools::Itertools;
use twisty_grids::flow::Pipes;

/// Only the `count` longest paths. Ties go by reading order, so a larger count only adds paths.
pub fn longest_paths(solution: &Pipes, count: usize) -> Pipes {
    let paths = solution.paths().map(|(_, path)| path).sorted_by_key(|path| Reverse(path.len()));
    Pipes::from_paths(solution.board(), paths.take(count))
        .expect("paths that lie together also lie without the others")
}
