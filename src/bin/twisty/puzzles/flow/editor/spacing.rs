//! Where a picture's cells stand among the characters that draw it.

use twisty_grids::flow::Shape;
use twisty_grids::utils::Point;

use crate::render::picture::Picture;
use crate::render::terminal;

/// How wide a cell is when nothing stands between cells.
pub const CELL_WIDTH: usize = 3;

#[derive(Clone, Copy, Default)]
pub enum Spacing {
    #[default]
    Close,
    /// With room for walls, warps and the sides of hexes.
    Apart(Shape),
}

impl Spacing {
    pub fn of(picture: &Picture) -> Self {
        if picture.has_edges() { Self::Apart(picture.shape) } else { Self::Close }
    }

    pub fn centre(self, cell: Point) -> Point {
        match self {
            Self::Close => Point::new(cell.x * CELL_WIDTH as i64 + 1, cell.y),
            Self::Apart(shape) => terminal::spaced_centre(shape, cell),
        }
    }

    /// The width and height in characters of this many columns and rows of cells.
    pub fn extent(self, cells: Point) -> Point {
        match self {
            Self::Close => Point::new(cells.x * CELL_WIDTH as i64, cells.y),
            Self::Apart(shape) => terminal::spaced_extent(shape, cells),
        }
    }

    /// Like [`Spacing::extent`], but without the border.
    pub fn span(self, cells: Point) -> Point {
        self.extent(cells) - self.extent(Point::default())
    }

    /// How many columns and rows of cells fit in `room` characters: at least one of each.
    pub fn cells_in(self, room: Point) -> Point {
        let (room, pitch) = (room - self.extent(Point::default()), self.span(Point::new(1, 1)));
        Point::new((room.x / pitch.x).max(1), (room.y / pitch.y).max(1))
    }

    /// Whether a character belongs to a cell, rather than to what stands between cells.
    pub fn covers(self, cell: Point, character: Point) -> bool {
        let Point { x, y } = character - self.centre(cell);
        x.abs() <= 1 && y.abs() <= i64::from(matches!(self, Self::Apart(Shape::Hex { .. })))
    }
}
