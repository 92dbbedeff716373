//! A set of cells stored as one bit per cell, and read a machine word at a time.

use super::layout::{Cell, Layout};
use crate::utils::{Direction, Point};

/// How many cells a scan advances by. A word is loaded at a byte boundary and shifted by up to 7
/// bits, which leaves this many cells and one more.
pub const SPAN: usize = 56;
const LOW_SPAN: u64 = (1 << SPAN) - 1;
/// Bytes of padding at each end, so that a word can be read at any cell.
const MARGIN: usize = 16;

/// A set of cells.
#[derive(Clone, Debug)]
pub struct Bits {
    pub layout: Layout,
    bytes: Vec<u8>,
}

impl Bits {
    pub fn empty(layout: Layout) -> Self {
        Self { layout, bytes: vec![0; layout.len() / 8 + 2 * MARGIN] }
    }

    /// The cells that `has` accepts, called in reading order.
    #[inline(always)]
    pub fn from_fn(layout: Layout, mut has: impl FnMut(Point) -> bool) -> Self {
        let mut set = Self::empty(layout);
        // The word holds the cells from `first` on, of which `count` are known.
        let (mut first, mut word, mut count) = (layout.stride + 1, 0, 0);
        for y in 0..layout.height as i64 {
            for x in 0..layout.width as i64 {
                if count >= SPAN {
                    set.merge(first, word);
                    (first, word, count) = (first + count, 0, 0);
                }
                word |= u64::from(has(Point::new(x, y))) << count;
                count += 1;
            }
            count += 1;
        }
        set.merge(first, word);
        set
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.bytes[cell / 8 + MARGIN] >> (cell % 8) & 1 == 1
    }

    #[inline]
    fn word(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().expect("eight bytes"))
    }

    /// `cell` in the lowest bit, and at least [`SPAN`] later cells above it.
    #[inline]
    pub fn starting_at(&self, cell: Cell) -> u64 {
        self.word(cell / 8 + MARGIN) >> (cell % 8)
    }

    /// `cell` in the highest bit, and at least [`SPAN`] earlier cells below it.
    #[inline]
    fn ending_at(&self, cell: Cell) -> u64 {
        self.word(cell / 8 + MARGIN - 7) << (7 - cell % 8)
    }

    /// How many cells in a row, from `cell` onward, are in the set.
    #[inline]
    pub fn run_forward(&self, cell: Cell) -> usize {
        let mut run = 0;
        loop {
            let ones = self.starting_at(cell + run).trailing_ones() as usize;
            if ones <= SPAN {
                return run + ones;
            }
            run += SPAN;
        }
    }

    /// How many cells in a row, from `cell` backward, are in the set.
    #[inline]
    pub fn run_backward(&self, cell: Cell) -> usize {
        let mut run = 0;
        loop {
            let ones = self.ending_at(cell - run).leading_ones() as usize;
            if ones <= SPAN {
                return run + ones;
            }
            run += SPAN;
        }
    }

    /// The first cell of each word that a pass over the map's rows must read.
    pub fn word_starts(&self) -> impl Iterator<Item = Cell> + use<> {
        let Layout { stride, height, .. } = self.layout;
        (stride + 1..(height + 1) * stride).step_by(SPAN)
    }

    /// For the [`SPAN`] cells from `cell`, whether their neighbour in each direction is in the set.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> [u64; 8] {
        Direction::ALL.map(|direction| self.starting_at(self.layout.step(cell, direction, 1)))
    }

    /// The cells picked by `select`, which is given each word's first cell.
    pub fn cells_where(&self, select: impl Fn(Cell) -> u64) -> Vec<u32> {
        let mut cells = Vec::new();
        for first in self.word_starts() {
            let mut word = select(first) & LOW_SPAN;
            while word != 0 {
                cells.push(first as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
        cells
    }

    /// The set that `select` gives, [`SPAN`] cells at a time, from each word's first cell.
    pub fn subset(&self, select: impl Fn(Cell) -> u64) -> Self {
        let mut subset = Self::empty(self.layout);
        self.word_starts().for_each(|first| subset.merge(first, select(first)));
        subset
    }

    /// Adds the [`SPAN`] cells from `first` that `word` has.
    pub fn merge(&mut self, first: Cell, word: u64) {
        let byte = first / 8 + MARGIN;
        let merged = self.word(byte) | (word & LOW_SPAN) << (first % 8);
        self.bytes[byte..byte + 8].copy_from_slice(&merged.to_le_bytes());
    }

    /// The mirror image in the main diagonal, in which columns can be scanned as rows.
    pub fn transposed(&self) -> Self {
        let Layout { width, height, .. } = self.layout;
        let mut flipped = Self::empty(Layout::new(height, width));
        for top in (0..height).step_by(SPAN) {
            for left in (0..width).step_by(SPAN) {
                let corner = self.layout.cell(Point::new(left as i64, top as i64));
                let mut tile = [0; 64];
                for (y, row) in tile.iter_mut().enumerate().take(SPAN.min(height - top)) {
                    *row = self.starting_at(corner + y * self.layout.stride);
                }
                transpose(&mut tile);
                let corner = flipped.layout.cell(Point::new(top as i64, left as i64));
                for (x, column) in tile.iter().enumerate().take(SPAN.min(width - left)) {
                    flipped.merge(corner + x * flipped.layout.stride, *column);
                }
            }
        }
        flipped
    }
}

/// Transposes a 64×64 bit matrix by swapping ever smaller blocks across its diagonal.
fn transpose(rows: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for block in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & mask;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
    }
}
