//! Making boards that have exactly one solution.
//!
//! The board is covered by paths that never run beside themselves, as the game's are. Path ends
//! then wander, taking cells from each other and merging, until few enough paths are left. Their
//! ends become the dots, and the board is kept if counting shows no second solution.

use itertools::Itertools;

use super::board::graph::Graph;
use super::board::{Board, spare_marks};
use super::solve::frontier::{self, Capped};
use super::solve::limits::{Limits, Progress};
use crate::utils::random::Random;
use crate::utils::{Direction, Grid, Point};

/// The usual colours of the game come first, so that they are drawn as it draws them.
const USUAL_MARKS: &str = "RGBYOCM";
/// All the work that one board may take, and the most for one count, in frontier states.
/// Work is counted instead of timed, so that a seed gives the same board on every machine. One count
/// is bounded because it can take seconds at 16×16.
const TOTAL_WORK: usize = 200_000_000;
const COUNT_WORK: usize = 300_000;
/// One move of a path's end, in the same unit.
const MOVE_WORK: usize = 2;

/// Why no board was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The size is out of range.
    #[error("each side must be from 1 to {}, with at least 3 cells in all", Generator::MAX_SIDE)]
    Size,
    /// The number of colours is not from 1 to this many.
    #[error("the number of colours must be at least 1, and at most {0} on a board of this size")]
    Colors(usize),
    /// The search found none, though one may exist.
    #[error("found no board with exactly one solution; try another size or number of colours")]
    NotFound,
}

/// Makes boards with exactly one solution and no pair side by side.
///
/// ```
/// use twisty_grids::flow::Generator;
///
/// let board = Generator::new(7, 7).colors(6).generate(2016)?;
/// assert_eq!(board.pairs().len(), 6);
/// # Ok::<(), twisty_grids::flow::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    width: usize,
    height: usize,
    colors: Option<usize>,
}

impl Generator {
    /// The most cells along either side.
    pub const MAX_SIDE: usize = 16;

    /// A generator for boards of this size, with no more pairs than 1.5 times the longer side.
    #[must_use]
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, colors: None }
    }

    /// Asks for exactly this many pairs.
    #[must_use]
    pub fn colors(self, colors: usize) -> Self {
        Self { colors: Some(colors), ..self }
    }

    /// The board for `seed`. Another release may make a different one.
    ///
    /// # Errors
    /// The size or the number of colours is out of range, or no board was found.
    pub fn generate(self, seed: u64) -> Result<Board, GenerateError> {
        let Self { width, height, colors } = self;
        let longer = width.max(height);
        if longer > Self::MAX_SIDE || width * height < 3 {
            return Err(GenerateError::Size);
        }
        let most = width * height / 3;
        if colors.is_some_and(|colors| colors == 0 || colors > most) {
            return Err(GenerateError::Colors(most));
        }
        let mut random = Random::new(seed);
        let mut work = 0;
        while work < TOTAL_WORK {
            // Few long paths make the better puzzle, but are less often unique.
            let usual = (width * height).isqrt() + work / (4 * COUNT_WORK);
            let wanted = colors.unwrap_or(usual.min(longer * 3 / 2).min(most));
            let mut cover = Cover::new(width, height);
            let moves = cover.wander(wanted, &mut random);
            work += moves * MOVE_WORK;
            if cover.is_ready(wanted) {
                let board = cover.board();
                let count = frontier::pass(&Graph::new(&board), Capped)
                    .resume(COUNT_WORK, &Limits::default());
                if matches!(count, Ok(Progress::Found(1))) {
                    return Ok(board);
                }
                work += COUNT_WORK.min(8 * (width * height).pow(2));
            }
        }
        Err(GenerateError::NotFound)
    }
}

/// Paths that cover the board, none of which runs beside itself.
struct Cover {
    paths: Vec<Vec<Point>>,
    owner: Grid<usize>,
}

impl Cover {
    /// Every cell starts as a path of its own.
    fn new(width: usize, height: usize) -> Self {
        let owner =
            Grid::from_fn(width, height, |point| point.y as usize * width + point.x as usize);
        Self { paths: owner.points().map(|point| vec![point]).collect(), owner }
    }

    fn is_ready(&self, wanted: usize) -> bool {
        self.paths.len() == wanted && self.paths.iter().all(|path| path.len() >= 3)
    }

    /// Moves ends until the cover is ready or seems stuck, and returns how many moves that took.
    fn wander(&mut self, wanted: usize, random: &mut Random) -> usize {
        let patience = 1000 * self.paths.len();
        (1..patience)
            .find(|_| self.move_an_end(wanted, random) && self.is_ready(wanted))
            .unwrap_or(patience)
    }

    /// Extends a path's end into a neighbouring path, and takes over one side of that.
    fn move_an_end(&mut self, wanted: usize, random: &mut Random) -> bool {
        let taker = random.below(self.paths.len());
        if random.below(2) == 0 {
            self.paths[taker].reverse();
        }
        let end = self.paths[taker][self.paths[taker].len() - 1];
        let next = end + Direction::STRAIGHT[random.below(4)];
        let Some(&giver) = self.owner.get(next).filter(|&&giver| giver != taker) else {
            return false;
        };
        if random.below(2) == 0 {
            self.paths[giver].reverse();
        }
        let cut = self.paths[giver].iter().position(|&cell| cell == next).unwrap_or_default();
        let touches_taker = |&cell: &Point| {
            let mut beside = Direction::STRAIGHT.into_iter().map(|step| cell + step);
            beside
                .any(|other| self.owner.get(other) == Some(&taker) && (cell, other) != (next, end))
        };
        let may_merge = self.paths.len() > wanted;
        let shortest_left = if may_merge { 0 } else { self.paths[giver].len().min(3) };
        if cut < shortest_left || self.paths[giver][cut..].iter().any(touches_taker) {
            return false;
        }
        let tail = self.paths[giver].split_off(cut);
        for &cell in &tail {
            self.owner[cell] = taker;
        }
        self.paths[taker].extend(tail);
        if cut == 0 {
            self.paths.swap_remove(giver);
            self.paths.get(giver).into_iter().flatten().for_each(|&cell| self.owner[cell] = giver);
        }
        true
    }

    fn board(&self) -> Board {
        let ends = self.paths.iter().map(|path| (path[0], path[path.len() - 1]));
        let ends = ends.sorted_unstable_by_key(|&(head, tail)| head.min(tail));
        let mut builder = Board::builder(self.owner.width(), self.owner.height());
        for ((head, tail), mark) in ends.zip(USUAL_MARKS.chars().chain(spare_marks()).unique()) {
            builder = builder.pair(mark, head, tail);
        }
        builder.build().expect("the paths' ends are distinct cells")
    }
}
