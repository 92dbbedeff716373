//! Quick estimates of what a map looks like, from a sample of its cells.

use super::bits::{Bits, SPAN};
use super::layout::Cell;
use super::moves;
use crate::utils::random::Random;

/// On a map of at least this many cells, only one word in [`SAMPLE_EVERY`] is counted. Counting
/// them all would take a quarter of the time of a short job.
const SAMPLED_FROM: usize = 20_000;
const SAMPLE_EVERY: usize = 11;
/// With a corner in fewer cells than this, jumps are too short to be quicker than single steps.
/// Noise reaches this at 4% of walls, and so do mazes with corridors one cell wide.
const DENSE_CELLS_PER_CORNER: usize = 8;

#[derive(Clone, Copy)]
pub struct Density {
    /// About how many corners the walls have.
    pub corners: usize,
    /// Whether corners come every few cells.
    pub is_dense: bool,
}

impl Density {
    pub fn new(open: &Bits) -> Self {
        let corners = count(open, |first| moves::corners(open, first));
        let cells = open.layout.width * open.layout.height;
        Self { corners, is_dense: corners * DENSE_CELLS_PER_CORNER > cells }
    }

    /// Whether the map is mostly corridors, with fewer open squares of 2×2 cells than corners.
    pub fn is_maze(self, open: &Bits) -> bool {
        let pairs = |first| open.starting_at(first) & open.starting_at(first + 1);
        count(open, |first| pairs(first) & pairs(first + open.layout.stride)) < self.corners
    }
}

/// About how many cells `select` picks, when it is given each word's first cell.
pub fn count(open: &Bits, select: impl Fn(Cell) -> u64) -> usize {
    let every = if open.layout.len() < SAMPLED_FROM { 1 } else { SAMPLE_EVERY };
    // The gaps are random, because at some widths equal gaps would keep to the same columns.
    let (mut words, mut random) = (open.word_starts(), Random::new(0));
    let sample = std::iter::from_fn(|| words.nth(random.below(2 * every - 1)));
    every * sample.map(|first| (select(first) << (64 - SPAN)).count_ones() as usize).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::Map;
    use crate::utils::Point;

    #[test]
    fn the_sample_of_corners_sees_every_column_at_any_width() {
        for width in [55, 111, 307, 614, 615, 616, 1231] {
            let mut random = Random::new(1);
            let is_open = |at: Point| at.x < width / 2 || random.below(5) > 0;
            let map = Map::from_fn(width as usize, 200_000 / width as usize, is_open).unwrap();
            let all = map.open.cells_where(|first| moves::corners(&map.open, first)).len();
            assert!(Density::new(&map.open).corners.abs_diff(all) < all / 5, "{width}");
        }
    }
}
