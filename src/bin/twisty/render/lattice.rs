//! The geometry of square and hexagonal cells. The unit of length is a cell's height, and the
//! origin is the top left of the picture.

use twisty_grids::utils::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use twisty_grids::utils::Point;

/// From one column of hexagons to the next: √3 / 2.
const HEX_PITCH: f32 = 0.866_025_4;
/// The length of a hexagon's side, which is also half its width: 1 / √3.
const HEX_SIDE: f32 = 0.577_350_3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Squares,
    /// Flat-topped, with every other column half a cell lower.
    Hexagons {
        odd_columns_lower: bool,
    },
}

impl Lattice {
    /// A cell's sides, clockwise.
    pub fn sides(self) -> &'static [Direction] {
        match self {
            Self::Squares => &[North, East, South, West],
            Self::Hexagons { .. } => &[North, NorthEast, SouthEast, South, SouthWest, NorthWest],
        }
    }

    pub fn is_lower(self, x: i64) -> bool {
        self == Self::Hexagons { odd_columns_lower: x & 1 == 1 }
    }

    /// The width and height of a picture with this many columns and rows.
    pub fn extent(self, columns: usize, rows: usize) -> [f32; 2] {
        let (columns, rows) = (columns as f32, rows as f32);
        match self {
            Self::Squares => [columns, rows],
            Self::Hexagons { .. } => [(columns - 1.0) * HEX_PITCH + 2.0 * HEX_SIDE, rows + 0.5],
        }
    }

    pub fn centre(self, cell: Point) -> [f32; 2] {
        let (x, y) = (cell.x as f32, cell.y as f32 + if self.is_lower(cell.x) { 1.0 } else { 0.5 });
        match self {
            Self::Squares => [x + 0.5, y],
            Self::Hexagons { .. } => [x * HEX_PITCH + HEX_SIDE, y],
        }
    }

    /// The side of `from` that faces its neighbour `to`.
    pub fn side_toward(self, from: Point, to: Point) -> Option<Direction> {
        let half_rows = |cell: Point| 2 * cell.y + i64::from(self.is_lower(cell.x));
        Direction::from_offset(Point::new(
            to.x - from.x,
            (half_rows(to) - half_rows(from)).signum(),
        ))
    }

    /// The two ends of a cell's side, clockwise.
    pub fn edge(self, cell: Point, side: Direction) -> [[f32; 2]; 2] {
        let ([x, y], offset) = (self.centre(cell), side.offset());
        let (across, down) = (offset.x as f32, offset.y as f32);
        let [out_x, out_y] = if offset.x * offset.y != 0 {
            [across * HEX_PITCH, down / 2.0]
        } else {
            [across, down]
        };
        let half = if self == Self::Squares { 0.5 } else { HEX_SIDE / 2.0 };
        [-half, half]
            .map(|along| [x + out_x / 2.0 - out_y * along, y + out_y / 2.0 + out_x * along])
    }
}
