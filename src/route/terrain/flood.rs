//! Finds out quickly that walls separate a start from its goals, on terrain that may change.
//!
//! A* can only learn this by searching everything that it can reach. Instead, two flood fills take
//! turns, one from each end, until they meet or one runs out of cells. That takes about twice as
//! long as filling the smaller side. They read the terrain's own bytes, so a change has no index to
//! update.
//!
//! A flood fills a tile of 8×8 cells at a time, held in one word with a byte for each row.
//! Neighbouring tiles share a row or a column, so every step lies within one tile.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::costs::Terrain;
use crate::route::grid::layout::Layout;
use crate::utils::Point;

/// The distance in cells from one tile to the next.
const PITCH: usize = 7;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// A tile's column and row.
type Tile = [u32; 2];

/// One thread's floods, reused from query to query.
pub struct Floods {
    sides: [Flood; 2],
    /// The side that last ran out of cells, and the terrain's count of removed walls at that time.
    /// Until another wall is removed, no route enters or leaves that side's cells.
    enclosed: Option<(usize, u64)>,
}

#[derive(Default)]
struct Flood {
    tiles_per_row: usize,
    /// For each tile, the cells that have been reached.
    reached: Vec<u64>,
    /// The tiles that have any.
    touched: Vec<usize>,
    /// The tiles that have new cells to spread from, nearest to `target` first.
    pending: BinaryHeap<Reverse<(u32, Tile)>>,
    target: Tile,
}

impl Floods {
    pub fn new(layout: &Layout) -> Self {
        let flood = || Flood {
            tiles_per_row: layout.width.div_ceil(PITCH),
            reached: vec![0; tiles(layout)],
            ..Flood::default()
        };
        Self { sides: [flood(), flood()], enclosed: None }
    }

    /// The memory that [`Floods::new`] asks for.
    pub fn bytes(layout: &Layout) -> usize {
        2 * tiles(layout) * size_of::<u64>()
    }

    /// Whether a route leads from `start` to one of `goals`, all of which are open. If `squeezes`,
    /// a diagonal step may pass between two walls. Any other can be replaced by two straight steps.
    pub fn connect(
        &mut self,
        terrain: &Terrain,
        start: Point,
        goals: &[Point],
        squeezes: bool,
    ) -> bool {
        if let Some((side, walls_removed)) = self.enclosed
            && walls_removed == terrain.walls_removed
        {
            let is_inside = |point| self.sides[side].contains(point);
            if goals.iter().all(|&goal| is_inside(goal) != is_inside(start)) {
                return false;
            }
        }
        self.enclosed = None;
        self.sides[0].restart(goals, start);
        self.sides[1].restart(&[start], goals[0]);
        let mut side = 0;
        while let Some(Reverse((_, tile))) = self.sides[side].pending.pop() {
            let filled = self.sides[side].fill(tile, open_cells(terrain, tile), squeezes);
            side = 1 - side;
            if filled & self.sides[side].cells(tile) != 0 {
                return true;
            }
        }
        self.enclosed = Some((side, terrain.walls_removed));
        false
    }
}

impl Flood {
    fn restart(&mut self, sources: &[Point], target: Point) {
        self.touched.drain(..).for_each(|index| self.reached[index] = 0);
        self.pending.clear();
        self.target = locate(target).0;
        for (tile, cell) in sources.iter().copied().map(locate) {
            self.add(tile, cell);
        }
    }

    fn index(&self, [x, y]: Tile) -> usize {
        y as usize * self.tiles_per_row + x as usize
    }

    fn cells(&self, tile: Tile) -> u64 {
        self.reached[self.index(tile)]
    }

    fn contains(&self, point: Point) -> bool {
        let (tile, cell) = locate(point);
        self.cells(tile) & cell != 0
    }

    /// Marks `cells` as reached. If there are none, the tile need not exist.
    #[inline]
    fn add(&mut self, tile: Tile, cells: u64) {
        if cells != 0 && cells & !self.cells(tile) != 0 {
            let index = self.index(tile);
            if self.reached[index] == 0 {
                self.touched.push(index);
            }
            self.reached[index] |= cells;
            let distance = tile[0].abs_diff(self.target[0]) + tile[1].abs_diff(self.target[1]);
            self.pending.push(Reverse((distance, tile)));
        }
    }

    /// Spreads over a tile's `open` cells and into its neighbours. Returns its reached cells.
    fn fill(&mut self, tile @ [x, y]: Tile, open: u64, squeezes: bool) -> u64 {
        let (index, mut before) = (self.index(tile), 0);
        let mut cells = self.reached[index];
        while cells != before {
            before = cells;
            let wider = cells | (cells << 1 & !LEFT_COLUMN) | (cells >> 1 & !RIGHT_COLUMN);
            cells = if squeezes { wider } else { wider & open };
            cells = (cells | cells << 8 | cells >> 8) & open;
        }
        self.reached[index] = cells;
        self.add([x + 1, y], (cells & RIGHT_COLUMN) >> 7);
        self.add([x, y + 1], cells >> 56);
        if x > 0 {
            self.add([x - 1, y], (cells & LEFT_COLUMN) << 7);
        }
        if y > 0 {
            self.add([x, y - 1], cells << 56);
        }
        cells
    }
}

fn tiles(layout: &Layout) -> usize {
    layout.width.div_ceil(PITCH) * layout.height.div_ceil(PITCH)
}

/// A tile that holds `point`, and the point's bit in it.
fn locate(point: Point) -> (Tile, u64) {
    let (x, y) = (point.x as usize, point.y as usize);
    ([(x / PITCH) as u32, (y / PITCH) as u32], 1 << (y % PITCH * 8 + x % PITCH))
}

/// A tile's open cells. At the right edge it also has cells of the next row, but the layout's
/// border of walls keeps a flood from reaching them.
fn open_cells(Terrain { layout, costs, .. }: &Terrain, [x, y]: Tile) -> u64 {
    /// Multiplying by this moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let corner = layout.cell(Point::new(x.into(), y.into()) * PITCH as i64);
    (0..8).fold(0, |open, row| {
        let rest = costs.get(corner + row * layout.stride..).unwrap_or_default();
        let byte = |column: usize| u8::from(rest.get(column).is_some_and(|&cost| cost > 0));
        let is_open = match rest.first_chunk::<8>() {
            Some(costs) => costs.map(|cost| u8::from(cost > 0)),
            None => std::array::from_fn(byte),
        };
        open | (u64::from_le_bytes(is_open).wrapping_mul(GATHER) >> 56) << (8 * row)
    })
}
