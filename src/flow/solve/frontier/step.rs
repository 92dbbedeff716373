//! What is known about one cell before the frontier takes it.

use crate::utils::Point;

pub type Plug = u8;

pub const UNUSED: Plug = 0;
/// This and every higher plug is joined to a dot of one colour.
pub const FIRST_COLOR: Plug = 3;

/// What may leave a cell by one side.
#[derive(Clone, Copy)]
pub struct Exit {
    pub possible: bool,
    pub required: bool,
    /// The colour of the dot beyond, or `UNUSED`.
    pub dot: Plug,
}

impl Exit {
    #[inline]
    pub fn admits(self, plug: Plug) -> bool {
        match plug {
            UNUSED => !self.required,
            _ => self.possible && (plug < FIRST_COLOR || self.dot == UNUSED || self.dot == plug),
        }
    }
}

/// What the frontier needs in order to process one cell.
pub struct CellStep {
    pub point: Point,
    pub column: usize,
    pub ends_row: bool,
    pub is_hole: bool,
    /// The colour of the cell's dot, or `UNUSED`.
    pub dot: Plug,
    pub right: Exit,
    pub below: Exit,
    /// The colours of the unfilled dots on the rim, clockwise from the frontier's right end.
    pub rim_ahead: Vec<Plug>,
}
