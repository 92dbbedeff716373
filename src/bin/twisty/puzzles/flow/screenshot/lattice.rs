//! Where the cells would be, judging by discs of one size that lie whole steps apart.

use itertools::Itertools;
use twisty_grids::flow::Board;
use twisty_grids::utils::Point;

use super::discs::Disc;
use super::pixels::{Coordinates, Pixels, median, quantile};

/// The game's cells are 1.43 dots wide. Blur moves that either way.
const CELL_IN_DOTS: [f64; 2] = [1.22, 1.7];
/// Enough for the best width tried to be a twentieth of a cell out after twenty cells.
const WIDTHS_TRIED: u32 = 100;
/// The share by which one board's dots may differ in size.
const SIZE_TOLERANCE: f64 = 0.16;
/// How far a dot may be from its cell's centre, in cells.
const MAX_OFFSET: f64 = 0.1;
/// Fewer discs than this line up by chance.
const MIN_DOTS: usize = 3;
/// Any dot can anchor the lattice, so a few discs are enough to include one.
const ANCHORS_TRIED: usize = 10;
/// Text and advertisements have discs of their own, in a few sizes.
const SIZES_TRIED: usize = 5;

pub struct Lattice {
    /// The centre of cell `0,0`, which may be anywhere on the board.
    origin: Coordinates,
    /// A cell's width and height in pixels.
    pub pitch: [f64; 2],
    /// The cells in which a disc was seen.
    pub seeds: Vec<Point>,
    /// The brightness of the brightest dots. Contrasts are relative to it, to allow for a dimmed screen.
    pub brightness: f64,
}

impl Lattice {
    /// A lattice for each of the commonest sizes of disc.
    pub fn candidates(discs: &[Disc]) -> Vec<Self> {
        let mut rest = discs.to_vec();
        let mut lattices = Vec::new();
        for _ in 0..SIZES_TRIED {
            let alike = |one: &Disc, other: &Disc| {
                (one.diameter - other.diameter).abs() <= SIZE_TOLERANCE * one.diameter
            };
            let weight = |one: &Disc| {
                rest.iter().filter(|other| alike(one, other)).count() * one.diameter as usize
            };
            let Some(typical) = rest.iter().copied().max_by_key(weight) else { break };
            let sized = discs.iter().copied().filter(|disc| alike(&typical, disc)).collect_vec();
            rest.retain(|disc| !alike(&typical, disc));
            lattices.extend(Self::through(&sized));
        }
        lattices
    }

    /// The position that is `offset` cells from the centre of `cell`.
    pub fn position(&self, cell: Point, offset: [f64; 2]) -> Coordinates {
        let cell = [cell.x as f64, cell.y as f64];
        [0, 1].map(|axis| self.origin[axis] + (cell[axis] + offset[axis]) * self.pitch[axis])
    }

    /// The cells that are in the picture, and near enough to cell `0,0` to be on its board.
    pub fn cells(&self, pixels: &Pixels) -> impl Iterator<Item = Point> {
        let limit = Board::MAX_SIDE as f64;
        let span = |axis: usize, length: usize| {
            let [first, last] = [0.0, length as f64]
                .map(|at| ((at - self.origin[axis]) / self.pitch[axis]).clamp(-limit, limit));
            first as i64..=last as i64
        };
        let cells = span(1, pixels.height()).cartesian_product(span(0, pixels.width()));
        cells.map(|(y, x)| Point::new(x, y))
    }

    fn through(discs: &[Disc]) -> Option<Self> {
        let diameter = median(discs.iter().map(|disc| disc.diameter));
        let [least, most] = CELL_IN_DOTS.map(|ratio| ratio * diameter);
        let pitches = (0..=WIDTHS_TRIED)
            .map(|step| least + (most - least) * f64::from(step) / f64::from(WIDTHS_TRIED));
        let (_, rough) = (discs.iter().step_by(discs.len().div_ceil(ANCHORS_TRIED).max(1)))
            .cartesian_product(pitches)
            .map(|(anchor, pitch)| {
                let (origin, pitch) = (anchor.center, [pitch; 2]);
                let lattice = Self { origin, pitch, seeds: Vec::new(), brightness: 0.0 };
                let fits = discs.iter().filter_map(|disc| lattice.place(disc));
                (fits.map(|(_, offset)| MAX_OFFSET - offset).sum::<f64>(), lattice)
            })
            .max_by(|one, other| one.0.total_cmp(&other.0))?;
        rough.refitted(discs)?.refitted(discs)
    }

    /// The cell that a disc is centred in, and how far off it is.
    fn place(&self, disc: &Disc) -> Option<([f64; 2], f64)> {
        let exact = [0, 1].map(|axis| (disc.center[axis] - self.origin[axis]) / self.pitch[axis]);
        let cell = exact.map(f64::round);
        let offset = (exact[0] - cell[0]).abs().max((exact[1] - cell[1]).abs());
        (offset < MAX_OFFSET).then_some((cell, offset))
    }

    /// Fits each axis by medians, so that a button that happens to line up does not pull it.
    fn refitted(mut self, discs: &[Disc]) -> Option<Self> {
        let dots = discs.iter().filter_map(|disc| Some((self.place(disc)?.0, disc))).collect_vec();
        if dots.len() < MIN_DOTS {
            return None;
        }
        for axis in 0..2 {
            let along = dots.iter().map(|(cell, disc)| (cell[axis], disc.center[axis]));
            // Neighbours are too close to measure a pitch by.
            let slopes = (along.clone().cartesian_product(along.clone()))
                .filter(|(one, other)| one.0 - other.0 >= 2.0)
                .map(|(one, other)| (one.1 - other.1) / (one.0 - other.0));
            let pitch = median(slopes.chain([self.pitch[axis]]));
            self.origin[axis] = median(along.map(|(cell, center)| center - cell * pitch));
            self.pitch[axis] = pitch;
        }
        self.seeds = dots.iter().map(|&([x, y], _)| Point::new(x as i64, y as i64)).collect();
        self.brightness = quantile(dots.iter().map(|(_, disc)| disc.brightness), 0.8);
        Some(self)
    }
}
