//! A grid's connected regions.
//!
//! This is two-pass labelling with union-find, which has fewer unpredictable branches than a flood
//! fill. The first pass joins each cell to its neighbours above and to the left. The second numbers
//! the regions and collects their cells.

use super::cells::Grid;
use crate::utils::Point;
use crate::utils::forest::find_root;

impl<T> Grid<T> {
    /// The connected regions, where two cells that share a side are connected if they are `alike`.
    /// Every cell is in exactly one. The regions, and the cells of each, are in reading order.
    ///
    /// ```
    /// use twisty_grids::utils::Grid;
    ///
    /// let regions = Grid::chars("aab\nbab")?.regions(|a, b| a == b);
    /// assert_eq!(regions.iter().map(Vec::len).collect::<Vec<_>>(), [3, 2, 1]);
    /// # Ok::<(), twisty_grids::utils::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// The grid has 2^32 cells or more.
    pub fn regions(&self, mut alike: impl FnMut(&T, &T) -> bool) -> Vec<Vec<Point>> {
        let (cells, width) = (&self.cells, self.width());
        let count = u32::try_from(cells.len()).expect("the grid has under 2^32 cells");
        // A parent never comes after its child.
        let mut parents: Vec<u32> = (0..count).collect();
        for first in (0..cells.len()).step_by(width.max(1)) {
            let mut root = first;
            for cell in first..first + width {
                if cell == first || !alike(&cells[cell - 1], &cells[cell]) {
                    root = cell;
                }
                if first > 0 && alike(&cells[cell - width], &cells[cell]) {
                    let above = find_root(&mut parents, cell - width);
                    parents[root.max(above)] = root.min(above) as u32;
                    root = root.min(above);
                }
                parents[cell] = root as u32;
            }
        }

        // Replace each cell's parent by the number of its region.
        let (mut labels, mut sizes) = (parents, Vec::new());
        for cell in 0..labels.len() {
            let parent = labels[cell] as usize;
            labels[cell] = if parent == cell {
                sizes.push(0);
                sizes.len() as u32 - 1
            } else {
                labels[parent]
            };
            sizes[labels[cell] as usize] += 1;
        }
        let mut regions: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        for (row, y) in labels.chunks(width.max(1)).zip(0..) {
            for (&label, x) in row.iter().zip(0..) {
                regions[label as usize].push(Point::new(x, y));
            }
        }
        regions
    }
}
