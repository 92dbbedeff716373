//! A table of every cell's jumps, worked out beforehand.
//!
//! See Harabor and Grastien, "Improving Jump Point Search" (2014).

use super::{Scanner, stops};
use crate::route::grid::bits::Bits;
use crate::route::grid::layout::{Cell, Layout};
use crate::route::grid::moves::{self, Moves};
use crate::route::grid::rank::Ranks;
use crate::utils::{Direction, Neighbors, Point};

/// How far a move can go from a cell, and whether it ends at a jump point or before a wall.
/// It is twice the steps, plus one for a jump point.
type Jump = u16;
const ONE_STEP_TO_JUMP_POINT: Jump = 3;

pub struct JumpTable {
    layout: Layout,
    jumps: Vec<[Jump; 8]>,
}

impl JumpTable {
    pub const BYTES_PER_CELL: usize = size_of::<[Jump; 8]>() + size_of::<Neighbors>();
    /// On a map with no side longer than this, every jump point is a wall's corner.
    pub const LONGEST_JUMP: usize = Jump::MAX as usize / 2;

    pub fn new(open: &Bits, moves: Moves) -> Self {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let neighbors = moves::all_neighbors(open);
        let mut table = Self { layout: open.layout, jumps: vec![[0; 8]; open.layout.len()] };
        let (forward, backward) = (0..open.layout.len(), (0..open.layout.len()).rev());
        // A jump extends that of the next cell, and a leading one depends on its branches.
        match moves {
            Moves::Four => {
                table.fill(&neighbors, moves, forward.clone(), [West]);
                table.fill(&neighbors, moves, backward, [East, South]);
                table.fill(&neighbors, moves, forward, [North]);
            }
            Moves::Eight => {
                table.fill(&neighbors, moves, forward.clone(), [West, North]);
                table.fill(&neighbors, moves, backward, [East, South, SouthWest, SouthEast]);
                table.fill(&neighbors, moves, forward, [NorthWest, NorthEast]);
            }
        }
        table
    }

    #[inline(always)]
    fn fill<const N: usize>(
        &mut self,
        neighbors: &[Neighbors],
        moves: Moves,
        cells: impl Iterator<Item = Cell>,
        ways: [Direction; N],
    ) {
        let successors = moves.successors();
        for cell in cells {
            let legal = neighbors[cell];
            if legal.is_empty() {
                continue;
            }
            for way in ways {
                if !legal.contains(way) {
                    continue;
                }
                let next = self.layout.step(cell, way, 1);
                let onward = |way| self.jumps[next][way as usize];
                let stops = if moves.leads(way) {
                    let [first, second] = moves.branches(way);
                    (onward(first) | onward(second)) & 1 == 1
                } else {
                    !successors.of(way as usize, neighbors[next]).without(way).is_empty()
                };
                // A jump too long to store is split at an extra jump point, which does no harm.
                let extended = onward(way).checked_add(2).filter(|_| !stops);
                self.jumps[cell][way as usize] = extended.unwrap_or(ONE_STEP_TO_JUMP_POINT);
            }
        }
    }

    /// Numbers the cells at which a search with this map's table can stop.
    pub fn stops(open: &Bits) -> Ranks {
        let jumps_fit = open.layout.width.max(open.layout.height) <= Self::LONGEST_JUMP;
        if jumps_fit { stops::number(open) } else { Ranks::new(open) }
    }
}

impl Scanner for JumpTable {
    #[inline]
    fn jump(&self, from: Point, way: Direction) -> (i64, bool) {
        let jump = self.jumps[self.layout.cell(from)][way as usize];
        ((jump / 2).into(), jump & 1 == 1)
    }

    /// It pauses only if there are jump points further on.
    #[inline(always)]
    fn sweep(
        &self,
        from: Point,
        moves: Moves,
        way: Direction,
        pause: i64,
        mut found: impl FnMut(i64, Direction, i64),
    ) -> i64 {
        let (cell, branches) = (self.layout.cell(from), moves.branches(way));
        let (mut jumps, mut steps) = (&self.jumps[cell], 0);
        loop {
            steps += i64::from(jumps[way as usize] / 2);
            if jumps[way as usize] & 1 == 0 {
                return steps;
            } else if steps >= pause {
                found(pause, way, 0);
                return pause;
            }
            jumps = &self.jumps[self.layout.step(cell, way, steps as usize)];
            for branch in branches {
                let jump = jumps[branch as usize];
                if jump & 1 == 1 {
                    found(steps, branch, (jump / 2).into());
                }
            }
        }
    }
}
