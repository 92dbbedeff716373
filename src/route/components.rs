//! Which cells are connected, so that "no route" needs no search.
//!
//! A diagonal step needs both cells beside it open, so four and eight moves connect the same
//! cells. The unit is a run of open cells in a row, of which a map has far fewer than cells.

use super::bits::Bits;
use crate::utils::forest::find_root;
use crate::utils::layout::Cell;

pub struct Components {
    /// The first cell of each run, ascending.
    starts: Vec<u32>,
    /// The first run of each run's component.
    roots: Vec<u32>,
}

impl Components {
    pub fn new(open: &Bits) -> Self {
        let stride = open.layout.stride as u32;
        let starts = open.cells_where(|at| open.starting_at(at) & !open.starting_at(at - 1));
        let ends = open.cells_where(|at| open.starting_at(at) & !open.starting_at(at + 1));
        let mut roots: Vec<u32> = (0..starts.len() as u32).collect();
        let (mut upper, mut lower) = (0, 0);
        while lower < starts.len() {
            if starts[upper] + stride <= ends[lower] && starts[lower] <= ends[upper] + stride {
                let (a, b) = (find_root(&mut roots, upper), find_root(&mut roots, lower));
                roots[a.max(b)] = a.min(b) as u32;
            }
            let upper_ends_first = ends[upper] + stride < ends[lower];
            upper += usize::from(upper_ends_first);
            lower += usize::from(!upper_ends_first);
        }
        // A parent always comes before its child, so one pass flattens the forest.
        for run in 0..roots.len() {
            roots[run] = roots[roots[run] as usize];
        }
        Self { starts, roots }
    }

    /// A number that open cells share exactly when a route joins them.
    pub fn of(&self, cell: Cell) -> u32 {
        self.roots[self.starts.partition_point(|&start| start as usize <= cell) - 1]
    }
}
