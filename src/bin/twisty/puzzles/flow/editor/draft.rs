//! A board that is being edited, whose dots need not be paired up yet.

use itertools::Itertools;
use twisty_grids::flow::{Board, Builder, Element, Shape};
use twisty_grids::utils::{Direction, Grid, Point};

use crate::puzzles::flow::picture::{self, EMPTY};
use crate::render::picture::{Ink, Picture};

const HOLE: char = '#';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The dots. Every other cell is [`EMPTY`].
    pub cells: Grid<char>,
    pub is_numberlink: bool,
    shape: Shape,
    /// Has the holes, bridges, walls and warps, and the rules about where they fit.
    builder: Builder,
}

impl Default for Draft {
    fn default() -> Self {
        Grid::filled(5, 5, EMPTY).into()
    }
}

impl From<Grid<char>> for Draft {
    fn from(cells: Grid<char>) -> Self {
        let builder = Board::builder(cells.width(), cells.height());
        let holes = cells.points().filter(|&at| cells[at] == HOLE);
        let builder = holes.fold(builder, Builder::hole);
        let draft = Self { cells, is_numberlink: false, shape: Shape::Square, builder };
        // This brings the size within the limits.
        draft.resized(Point::default())
    }
}

impl From<&Board> for Draft {
    fn from(board: &Board) -> Self {
        let (cells, builder) = (picture::marks(board), board.without_dots());
        let draft =
            Self { cells, is_numberlink: !board.must_fill(), shape: board.shape(), builder };
        draft.resized(Point::default())
    }
}

impl Draft {
    fn dots(&self) -> impl Iterator<Item = char> {
        self.cells.rows().flatten().copied().filter(|&mark| mark != EMPTY)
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
        self.cells[cell] == EMPTY && self.element_at(cell).is_none()
    }

    fn element_at(&self, cell: Point) -> Option<Element> {
        let elements = [Element::Hole(cell), Element::Bridge(cell)];
        elements.into_iter().find(|it| self.builder.elements().contains(it))
    }

    /// A mark whose dot has no partner.
    pub fn unpaired(&self) -> Option<char> {
        let counts = self.dots().counts();
        self.dots().find(|mark| counts[mark] == 1)
    }

    /// The mark of the next dot: a missing partner, or else the next colour.
    pub fn next_mark(&self) -> Option<char> {
        let mut marks = Ink::NAMED.chars().chain('A'..='Z').chain('a'..='z').chain('1'..='9');
        let used = self.dots().collect_vec();
        self.unpaired().or_else(|| marks.find(|mark| !used.contains(mark)))
    }

    /// The same cells on a board of another size, within the limits.
    pub fn resized(&self, change: Point) -> Self {
        let side = |old: usize, change: i64| {
            old.saturating_add_signed(change as isize).clamp(1, Board::MAX_SIDE)
        };
        let (width, height) =
            (side(self.cells.width(), change.x), side(self.cells.height(), change.y));
        let dot = |at| self.cells.get(at).copied().filter(|&it| it != HOLE).unwrap_or(EMPTY);
        let builder = self.builder.clone().resized(width, height);
        Self { cells: Grid::from_fn(width, height, dot), builder, ..*self }
    }

    /// With `mark`, a dot or [`EMPTY`], in place of whatever is in `cell`.
    pub fn with_mark(&self, cell: Point, mark: char) -> Self {
        let cleared = self.element_at(cell).and_then(|element| self.toggled(element).ok());
        let mut draft = cleared.unwrap_or_else(|| self.clone());
        draft.cells[cell] = mark;
        draft
    }

    /// With `element` added, or removed if it is there.
    pub fn toggled(&self, element: Element) -> Result<Self, String> {
        if matches!(element, Element::Bridge(at) if self.cells[at] != EMPTY) {
            return Err("A bridge needs an empty cell.".into());
        }
        let builder =
            self.builder.clone().toggled(element).map_err(|it| format!("Not placed: {it}."))?;
        Ok(Self { builder, ..self.clone() })
    }

    /// `side` is the right one or a lower one.
    pub fn with_wall_toggled(&self, cell: Point, side: Direction) -> Result<Self, String> {
        if !self.shape.sides().contains(side) {
            return Err("A square's walls are | and _, and a hex's are \\, _ and /.".into());
        }
        self.toggled(Element::Wall(cell, self.shape.beyond(cell, side)))
    }

    /// The draft with no paths.
    pub fn picture(&self) -> Picture {
        picture::of_parts(String::new(), self.shape, &self.cells, self.builder.elements())
    }

    /// The board, or why this is not one yet.
    pub fn board(&self) -> Result<Board, String> {
        if let Some(mark) = self.unpaired() {
            return Err(format!("The dot {mark} has no partner yet."));
        } else if !self.has_dots() {
            return Err("Place a dot, then its partner, or paste a board.".into());
        }
        let mut builder = self.builder.clone();
        let places = self.cells.points().into_group_map_by(|&at| self.cells[at]);
        for (mark, cells) in places.into_iter().sorted_unstable() {
            builder = match (mark, &cells[..]) {
                (EMPTY, _) => builder,
                (_, &[one, other]) => builder.pair(mark, one, other),
                _ => return Err(format!("There are {} dots {mark}; x removes one.", cells.len())),
            };
        }
        if self.is_numberlink {
            builder = builder.numberlink();
        }
        builder.build().map_err(|error| format!("This is not a board: {error}."))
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
        assert_eq!(
            draft.board().unwrap().warps().collect_vec(),
            [(Point::new(3, 0), Direction::East)]
        );
        assert_eq!(
            draft.toggled(Element::Hole(Point::new(3, 0))).unwrap().board().unwrap().to_string(),
            "AA.#"
        );
    }
}
