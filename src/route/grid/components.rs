//! Which cells are connected, so that "no route" needs no search.
//!
//! A diagonal step needs both cells beside it open, so four and eight moves connect the same cells.
//! The union-find works on runs of open cells within a row, because a map has far fewer runs than
//! cells. A narrow map has a run in nearly every row, so its columns are used instead.

use super::bits::Bits;
use super::density::count;
use super::layout::{Cell, Layout};
use crate::utils::Point;
use crate::utils::forest::find_root;

/// A look-up searches only the runs that start in its block of this many cells.
const BLOCK: usize = 128;
/// A map with fewer columns than this is narrow.
const NARROW: usize = 16;

pub struct Components {
    /// How many runs start before each block.
    before: Vec<u32>,
    /// The first cell of each run, ascending.
    starts: Vec<u32>,
    /// The first run of each run's component.
    roots: Vec<u32>,
    /// Whether there is only one component.
    is_connected: bool,
    /// The layouts of the map and of its transpose, if the runs are those of the transpose.
    transposed: Option<[Layout; 2]>,
}

impl Components {
    pub fn new(open: &Bits) -> Self {
        let columns = (open.layout.width < NARROW).then(|| open.transposed());
        let transposed = columns.as_ref().map(|columns| [open.layout, columns.layout]);
        let open = columns.as_ref().unwrap_or(open);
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
        let mut before = vec![0; open.layout.len() / BLOCK + 2];
        for (run, &start) in starts.iter().enumerate() {
            before[start as usize / BLOCK + 1] = run as u32 + 1;
        }
        for block in 1..before.len() {
            before[block] = before[block].max(before[block - 1]);
        }
        let is_connected = roots.iter().all(|&root| root == 0);
        Self { before, starts, roots, is_connected, transposed }
    }

    /// About the most memory that [`Components::new`] takes: three numbers for each run, of which two
    /// are in vectors that grow by doubling.
    pub fn bytes(open: &Bits) -> usize {
        let back = if open.layout.width < NARROW { open.layout.stride } else { 1 };
        5 * size_of::<u32>() * count(open, |at| open.starting_at(at) & !open.starting_at(at - back))
    }

    /// A number that open cells share exactly when a route joins them.
    pub fn of(&self, cell: Cell) -> u32 {
        if self.is_connected {
            return 0;
        }
        let cell = self.transposed.as_ref().map_or(cell, |[rows, columns]| {
            let Point { x, y } = rows.point(cell);
            columns.cell(Point::new(y, x))
        });
        let [first, end] = [0, 1].map(|next| self.before[cell / BLOCK + next] as usize);
        self.roots
            [first + self.starts[first..end].partition_point(|&start| start as usize <= cell) - 1]
    }
}
