//! Consecutive numbers for the cells of a set, stored in two bits per cell of the map.

use super::bits::Bits;
use super::layout::Cell;

const BLOCK: usize = u32::BITS as usize;

#[derive(Clone, Copy)]
struct Block {
    members: u32,
    /// How many members the earlier blocks have.
    before: u32,
}

/// Numbers a set's cells from 0, in reading order.
pub struct Ranks {
    blocks: Vec<Block>,
    len: usize,
}

impl Ranks {
    pub fn new(set: &Bits) -> Self {
        let mut len = 0;
        let blocks = (0..set.layout.len().div_ceil(BLOCK)).map(|block| {
            let block = Block { members: set.starting_at(block * BLOCK) as u32, before: len };
            len += block.members.count_ones();
            block
        });
        Self { blocks: blocks.collect(), len: len as usize }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many members come before `cell`, which is its number if it is one.
    #[inline]
    pub fn of(&self, cell: Cell) -> usize {
        let Block { members, before } = self.blocks[cell / BLOCK];
        (before + (members & ((1 << (cell % BLOCK)) - 1)).count_ones()) as usize
    }
}
