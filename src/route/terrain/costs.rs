//! A cost for each cell.

use std::fmt;

use crate::route::grid::layout::{Cell, Layout};
use crate::route::map::{Map, doubling_offsets};
use crate::utils::Point;

/// A rectangle of cells, each with what it costs to enter: from 1 to 255, or 0 for a wall.
#[derive(Clone)]
pub struct Terrain {
    pub(super) layout: Layout,
    pub(super) costs: Vec<u8>,
    /// How many cells have each cost.
    counts: Box<[u32; 256]>,
    /// How many times a wall has been made open.
    pub(super) walls_removed: u64,
}

impl Terrain {
    /// A terrain whose cells cost what `cost` gives, called in reading order. `None` if it would
    /// have no cells, or more than [`Map::MAX_CELLS`].
    pub fn from_fn(width: usize, height: usize, cost: impl FnMut(Point) -> u8) -> Option<Self> {
        Some(Self::laid_out(Map::layout_for(width, height)?, cost))
    }

    fn laid_out(layout: Layout, mut cost: impl FnMut(Point) -> u8) -> Self {
        let Layout { width, height, .. } = layout;
        let (costs, counts) = (vec![0; layout.len()], Box::new([0; 256]));
        let mut terrain = Self { layout, costs, counts, walls_removed: 0 };
        for y in 0..height as i64 {
            for point in (0..width as i64).map(|x| Point::new(x, y)) {
                let cost = cost(point);
                terrain.costs[layout.cell(point)] = cost;
                terrain.counts[usize::from(cost)] += 1;
            }
        }
        terrain
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// What entering `point` costs. A wall, and any place off the terrain, gives 0.
    #[must_use]
    pub fn cost(&self, point: Point) -> u8 {
        if self.layout.contains(point) { self.costs[self.layout.cell(point)] } else { 0 }
    }

    /// The cost of the most expensive cell.
    #[must_use]
    #[doc(hidden)]
    pub fn highest_cost(&self) -> u8 {
        self.counts.iter().rposition(|&cells| cells > 0).unwrap_or(0) as u8
    }

    /// The terrain for a unit of `size`×`size` cells with its top left on each cell. The unit pays
    /// for the most expensive cell that it covers, and cannot cover a wall. A size of 0 counts as
    /// 1.
    #[must_use]
    pub fn for_size(self, size: usize) -> Self {
        let Self { layout, mut costs, .. } = self;
        for offset in doubling_offsets(&layout, size) {
            for cell in 0..costs.len() {
                let (here, ahead) = (costs[cell], costs.get(cell + offset).copied().unwrap_or(0));
                costs[cell] = if here.min(ahead) == 0 { 0 } else { here.max(ahead) };
            }
        }
        Self::laid_out(layout, |point| costs[layout.cell(point)])
    }

    pub(super) fn lowest_cost(&self) -> u8 {
        (1..=u8::MAX).find(|&cost| self.counts[usize::from(cost)] > 0).unwrap_or(1)
    }

    /// Whether the eight cells around an open one all cost the same as it.
    #[inline(always)]
    pub(super) fn is_plain(&self, cell: Cell) -> bool {
        let Self { layout, costs, .. } = self;
        let (own_cost_thrice, mut differences) = (u32::from(costs[cell]) * 0x01_0101, 0);
        for middle in [cell - layout.stride, cell, cell + layout.stride] {
            // Each row of three is read as a word, whose fourth byte is then shifted out. The read
            // can fall short only in the bottom border, whose costs are all 0.
            let row = costs[middle - 1..].first_chunk().map_or(0, |&row| u32::from_le_bytes(row));
            differences |= (row ^ own_cost_thrice) << 8;
        }
        differences == 0
    }

    /// Changes a cell that is on the terrain, and returns its old cost.
    pub(super) fn replace(&mut self, point: Point, cost: u8) -> u8 {
        let old = std::mem::replace(&mut self.costs[self.layout.cell(point)], cost);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cost)] += 1;
        self.walls_removed += u64::from(old == 0 && cost > 0);
        old
    }
}

/// Every open cell costs 1.
impl From<&Map> for Terrain {
    fn from(map: &Map) -> Self {
        Self::laid_out(*map.layout(), |point| map.is_open(point).into())
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}×{})", self.width(), self.height())
    }
}
