//! A board in the making, whose dots need not be paired up yet.

use itertools::Itertools;
use twisty_grids::flow::Board;
use twisty_grids::utils::{Grid, Point};

use crate::puzzles::flow::picture;
use crate::render::picture::Ink;

pub const EMPTY: char = '.';
pub const HOLE: char = '#';

/// The cells, as the plain format spells them. No mark is on more than two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft(pub Grid<char>);

impl Default for Draft {
    fn default() -> Self {
        Self(Grid::filled(5, 5, EMPTY))
    }
}

impl From<&Board> for Draft {
    fn from(board: &Board) -> Self {
        Self(picture::marks(board))
    }
}

impl Draft {
    fn dots(&self) -> impl Iterator<Item = char> {
        self.0.rows().flatten().copied().filter(|&mark| mark != EMPTY && mark != HOLE)
    }

    pub fn has_dots(&self) -> bool {
        self.dots().next().is_some()
    }

    pub fn is_paired(&self, mark: char) -> bool {
        self.dots().filter(|&dot| dot == mark).count() == 2
    }

    /// A mark whose dot has no partner.
    pub fn lonely(&self) -> Option<char> {
        let counts = self.dots().counts();
        self.dots().find(|mark| counts[mark] == 1)
    }

    /// The mark of the next dot: a missing partner, or else the next colour.
    pub fn next_mark(&self) -> Option<char> {
        let mut marks = Ink::NAMED.chars().chain('A'..='Z').chain('a'..='z').chain('1'..='9');
        let used = self.dots().collect_vec();
        self.lonely().or_else(|| marks.find(|mark| !used.contains(mark)))
    }

    /// The same cells on a board of another size, within the limits.
    pub fn resized(&self, change: Point) -> Self {
        let side = |old: usize, change: i64| {
            old.saturating_add_signed(change as isize).clamp(1, Board::MAX_SIDE)
        };
        let (width, height) = (side(self.0.width(), change.x), side(self.0.height(), change.y));
        Self(Grid::from_fn(width, height, |point| self.0.get(point).copied().unwrap_or(EMPTY)))
    }

    /// The board, or why this is not one yet.
    pub fn board(&self) -> Result<Board, String> {
        match self.lonely() {
            Some(mark) => Err(format!("The dot {mark} has no partner yet.")),
            None if !self.has_dots() => Err("Place a dot, then its partner.".into()),
            None => {
                let text = self.0.rows().map(String::from_iter).join("\n");
                text.parse()
                    .map_err(|error: twisty_grids::utils::ParseError| error.cause().to_owned())
            }
        }
    }
}
