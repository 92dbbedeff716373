//! A board in the making, whose dots need not be paired up yet.

use std::collections::BTreeSet;

use itertools::Itertools;
use twisty_grids::flow::{Board, Builder, Cell, Shape};
use twisty_grids::utils::Direction::{self, East};
use twisty_grids::utils::{Grid, Point};

use crate::puzzles::flow::picture;
use crate::render::picture::{Ink, Picture};

pub const EMPTY: char = '.';
pub const HOLE: char = '#';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// As the plain format spells them. A bridge's cell is empty.
    pub cells: Grid<char>,
    pub shape: Shape,
    pub is_numberlink: bool,
    bridges: BTreeSet<Point>,
    /// As [`Board::walls`] gives them.
    walls: BTreeSet<(Point, Direction)>,
    /// As [`Board::warps`] gives them.
    warps: BTreeSet<(Point, Direction)>,
}

impl Default for Draft {
    fn default() -> Self {
        Grid::filled(5, 5, EMPTY).into()
    }
}

impl From<Grid<char>> for Draft {
    fn from(cells: Grid<char>) -> Self {
        let draft = Self {
            cells,
            shape: Shape::Square,
            is_numberlink: false,
            bridges: BTreeSet::new(),
            walls: BTreeSet::new(),
            warps: BTreeSet::new(),
        };
        // This brings the size within the limits.
        draft.resized(Point::default())
    }
}

impl From<&Board> for Draft {
    fn from(board: &Board) -> Self {
        let cells = picture::marks(board);
        Self {
            shape: board.shape(),
            is_numberlink: !board.must_fill(),
            bridges: cells.points().filter(|&at| board.cell(at) == Cell::Bridge).collect(),
            walls: board.walls().collect(),
            warps: board.warps().collect(),
            cells,
        }
    }
}

impl Draft {
    fn dots(&self) -> impl Iterator<Item = char> {
        self.cells.rows().flatten().copied().filter(|&mark| mark != EMPTY && mark != HOLE)
    }

    pub fn has_dots(&self) -> bool {
        self.dots().next().is_some()
    }

    pub fn pair_count(&self) -> usize {
        self.dots().count() / 2
    }

    pub fn is_paired(&self, mark: char) -> bool {
        self.dots().filter(|&dot| dot == mark).count() >= 2
    }

    pub fn is_free(&self, cell: Point) -> bool {
        self.cells[cell] == EMPTY && !self.bridges.contains(&cell)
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
        let (width, height) =
            (side(self.cells.width(), change.x), side(self.cells.height(), change.y));
        let cells = Grid::from_fn(width, height, |at| self.cells.get(at).copied().unwrap_or(EMPTY));
        let mut draft = Self { cells, ..self.clone() };
        draft.warps =
            self.warps.iter().map(|&(at, side)| (draft.ends(at, side)[1], side)).collect();
        draft.tidied()
    }

    /// With `mark` in place of whatever is in `cell`.
    pub fn with_mark(&self, cell: Point, mark: char) -> Self {
        let mut draft = self.clone();
        draft.cells[cell] = mark;
        draft.bridges.remove(&cell);
        draft.tidied()
    }

    pub fn toggling_bridge(&self, cell: Point) -> Result<Self, &'static str> {
        if self.shape != Shape::Square {
            return Err("A board of hexes has no bridges.");
        } else if self.cells[cell] != EMPTY {
            return Err("A bridge needs an empty cell.");
        } else if self.dots().contains(&'+') {
            return Err("A bridge is saved as +, which is a colour on this board.");
        }
        let mut draft = self.clone();
        toggle(&mut draft.bridges, cell);
        Ok(draft)
    }

    /// `side` is the right one or a lower one.
    pub fn toggling_wall(&self, cell: Point, side: Direction) -> Result<Self, &'static str> {
        if !self.shape.sides().contains(side) {
            return Err("A square's walls are | and _, and a hex's are \\, _ and /.");
        } else if !self.can_have_wall(cell, side) {
            return Err("A wall needs a cell on each side.");
        }
        let mut draft = self.clone();
        toggle(&mut draft.walls, (cell, side));
        Ok(draft)
    }

    /// `side` is `East` for the row of `cell`, and `South` for its column.
    pub fn toggling_warp(&self, cell: Point, side: Direction) -> Result<Self, &'static str> {
        if self.shape != Shape::Square {
            return Err("A board of hexes has no warps.");
        } else if !self.can_have_warp(cell, side) {
            return Err("A warp needs a cell at each end, and those must not touch already.");
        }
        let mut draft = self.clone();
        toggle(&mut draft.warps, (self.ends(cell, side)[1], side));
        Ok(draft)
    }

    fn exists(&self, cell: Point) -> bool {
        self.cells.get(cell).is_some_and(|&mark| mark != HOLE)
    }

    /// The first and last places of the row or column that runs through `cell` toward `side`.
    fn ends(&self, cell: Point, side: Direction) -> [Point; 2] {
        if side == East {
            [0, self.cells.width() as i64 - 1].map(|x| Point::new(x, cell.y))
        } else {
            [0, self.cells.height() as i64 - 1].map(|y| Point::new(cell.x, y))
        }
    }

    fn can_have_wall(&self, cell: Point, side: Direction) -> bool {
        self.exists(cell) && self.exists(self.shape.beyond(cell, side))
    }

    fn can_have_warp(&self, cell: Point, side: Direction) -> bool {
        let [first, last] = self.ends(cell, side);
        let touch = first == last || first + side == last && !self.walls.contains(&(first, side));
        self.exists(first) && self.exists(last) && !touch
    }

    /// Without what has lost the cells that it stood on.
    fn tidied(mut self) -> Self {
        self.bridges.retain(|&at| self.cells.get(at) == Some(&EMPTY));
        self.walls =
            self.walls.iter().copied().filter(|&(at, side)| self.can_have_wall(at, side)).collect();
        self.warps =
            self.warps.iter().copied().filter(|&(at, side)| self.can_have_warp(at, side)).collect();
        self
    }

    /// The draft with no paths.
    pub fn picture(&self) -> Picture {
        let mut picture = picture::dots(String::new(), &self.cells);
        picture.bridges = self.bridges.iter().copied().collect();
        let mouths = self
            .warps
            .iter()
            .flat_map(|&(last, side)| [(last, side), (self.ends(last, side)[0], side.opposite())]);
        picture::add_edges(&mut picture, self.shape, self.walls.iter().copied(), &mouths.collect());
        picture
    }

    /// The board, or why this is not one yet.
    pub fn board(&self) -> Result<Board, String> {
        if let Some(mark) = self.lonely() {
            return Err(format!("The dot {mark} has no partner yet."));
        } else if !self.has_dots() {
            return Err("Place a dot, then its partner, or paste a board.".into());
        }
        let mut builder = Board::builder(self.cells.width(), self.cells.height()).shape(self.shape);
        let places = self.cells.points().into_group_map_by(|&at| self.cells[at]);
        for (mark, cells) in places.into_iter().sorted() {
            builder = match (mark, &cells[..]) {
                (EMPTY, _) => builder,
                (HOLE, _) => cells.into_iter().fold(builder, Builder::hole),
                (_, &[one, other]) => builder.pair(mark, one, other),
                _ => return Err(format!("There are {} dots {mark}; x removes one.", cells.len())),
            };
        }
        builder = self.bridges.iter().copied().fold(builder, Builder::bridge);
        for &(cell, side) in &self.walls {
            builder = builder.wall(cell, self.shape.beyond(cell, side));
        }
        for &(Point { x, y }, side) in &self.warps {
            builder = if side == East { builder.warp_row(y) } else { builder.warp_column(x) };
        }
        if self.is_numberlink {
            builder = builder.numberlink();
        }
        builder.build().map_err(|error| format!("This is no board: {error}."))
    }
}

fn toggle<T: Ord>(set: &mut BTreeSet<T>, item: T) {
    if !set.remove(&item) {
        set.insert(item);
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn every_kind_comes_back_as_it_went_in() {
        for text in [
            "A|B B\n.|A . ~\n  -\nC . C",
            "#A#\nB+B\n#A#",
            "rules: hex\n  A\n.   .\n  .\n.   A\nwall 0,0 1,1\nwall 1,1 2,1",
            "rules: numberlink, wrap\nA..\n...\n.#A",
        ] {
            let board: Board = text.parse().unwrap();
            assert_eq!(Draft::from(&board).resized(Point::default()).board(), Ok(board));
        }
    }

    #[test]
    fn a_warp_follows_the_rim_and_goes_with_its_cell() {
        let draft = Draft::from(&"A A . ~".parse::<Board>().unwrap()).resized(Point::new(1, 0));
        assert_eq!(draft.board().unwrap().warps().collect_vec(), [(Point::new(3, 0), East)]);
        assert_eq!(draft.with_mark(Point::new(3, 0), HOLE).board().unwrap().to_string(), "AA.#");
    }
}
