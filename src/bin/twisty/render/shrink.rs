//! Scaling tiles down, for a map with more cells than there is room for.

use twisty_grids::utils::{Grid, Point};

use super::palette::{self, Rgb};
use crate::render::picture::Tile;

/// What a square of cells holds.
#[derive(Clone, Copy, Default)]
pub struct Block {
    cells: u32,
    walls: u32,
    rough: Option<u8>,
    /// One reached cell is enough to show, or isolated ones, such as jump points, would vanish.
    pub reached: Option<u8>,
}

impl Block {
    pub fn is_mostly_wall(self) -> bool {
        2 * self.walls >= self.cells.max(1)
    }

    pub fn color(self) -> Rgb {
        let open = palette::tile(
            self.reached.map(Tile::Reached).or(self.rough.map(Tile::Rough)).unwrap_or(Tile::Floor),
        );
        palette::mix(open, palette::tile(Tile::Wall), self.walls as f32 / self.cells.max(1) as f32)
    }
}

/// The tiles in squares of `side` by `side`.
pub fn blocks(tiles: &Grid<Tile>, side: usize) -> Grid<Block> {
    let mut blocks =
        Grid::filled(tiles.width().div_ceil(side), tiles.height().div_ceil(side), Block::default());
    for (y, row) in tiles.rows().enumerate() {
        for (x, tiles) in row.chunks(side).enumerate() {
            let block = &mut blocks[Point::from((x, y / side))];
            block.cells += tiles.len() as u32;
            for &tile in tiles {
                match tile {
                    Tile::Floor => {}
                    Tile::Rough(share) => block.rough = block.rough.max(Some(share)),
                    Tile::Wall => block.walls += 1,
                    Tile::Reached(step) => block.reached = Some(step),
                }
            }
        }
    }
    blocks
}
