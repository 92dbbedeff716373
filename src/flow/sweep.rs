//! A fast search for the kind of solution that designed levels have: one with no U-turn.
//!
//! With no U-turn, the cell inside a bend is a dot or bends the same way, so every bend lies on a
//! diagonal ray from a dot. Sweeping the board diagonal by diagonal then leaves very few choices.
//! The idea is Thomas Ahle's, described with his `numberlink` solver.
//!
//! Whatever the sweep finds is a solution. Finding nothing proves nothing.

use super::limits::Progress;
use super::pipes::{Links, link};
use super::{Board, Cell};
use crate::utils::{Direction, Neighbors, Point};

const EAST: u8 = 1;
const SOUTH: u8 = 2;
const BOTH: u8 = EAST | SOUTH;

/// A cell in the order of the sweep, and what was last tried there.
#[derive(Clone, Copy)]
struct Step {
    cell: u16,
    untried: u8,
    trail_length: u16,
}

/// A backtracking search from one corner of a board. It can be paused and resumed.
pub struct Sweep<'a> {
    board: &'a Board,
    /// Where the sweep's own x and y point on the board.
    axes: [Direction; 2],
    stride: usize,
    steps: Vec<Step>,
    depth: usize,
    /// For each cell and set of links from its west and north, a bit for each allowed set of exits.
    choices: Vec<[u8; 4]>,
    /// Each cell's links to the east and the south.
    exits: Vec<u8>,
    /// For the end of a piece of path, its other end. Numbers past the cells are the colours.
    other_end: Vec<u16>,
    /// Overwritten entries of `other_end`.
    trail: Vec<(u16, u16)>,
}

impl<'a> Sweep<'a> {
    /// A sweep from one of the four corners, numbered 0 to 3.
    pub fn new(board: &'a Board, corner: usize) -> Self {
        let across = if corner & 1 == 0 { Direction::East } else { Direction::West };
        let down = if corner & 2 == 0 { Direction::South } else { Direction::North };
        let stride = board.width() + 2;
        let size = stride * (board.height() + 2);
        let mut sweep = Self {
            board,
            axes: [across, down],
            stride,
            steps: Vec::with_capacity(size),
            depth: 0,
            choices: vec![[u8::MAX; 4]; size],
            exits: vec![0; size],
            other_end: (0..(size + board.pairs().len()) as u16).collect(),
            trail: Vec::new(),
        };
        let cells: Vec<Cell> = (0..size).map(|cell| board.cell(sweep.point(cell))).collect();
        let bends = bends(&cells, stride);
        let (width, height) = (board.width(), board.height());
        for diagonal in 0..width + height - 1 {
            for y in diagonal.saturating_sub(width - 1)..=diagonal.min(height - 1) {
                sweep.add_step((y + 1) * stride + diagonal - y + 1, &cells, &bends);
            }
        }
        sweep.enter();
        sweep
    }

    fn point(&self, cell: usize) -> Point {
        let along = |axis: Direction, at: usize, length: usize| {
            if matches!(axis, Direction::East | Direction::South) {
                at as i64 - 1
            } else {
                length as i64 - at as i64
            }
        };
        Point::new(
            along(self.axes[0], cell % self.stride, self.board.width()),
            along(self.axes[1], cell / self.stride, self.board.height()),
        )
    }

    fn add_step(&mut self, cell: usize, cells: &[Cell], bends: &[[bool; 4]]) {
        let only = |exits: u8, allowed: bool| u8::from(allowed) << exits;
        let east = cells[cell + 1] != Cell::Hole;
        let south = cells[cell + self.stride] != Cell::Hole;
        let [north_west, north_east, south_west, south_east] = bends[cell];
        // Indexed by the links coming in: none, from the west, from the north, and both.
        self.choices[cell] = match cells[cell] {
            Cell::Hole => return,
            Cell::Dot(pair) => {
                self.other_end[cell] = (cells.len() + pair) as u16;
                [only(EAST, east) | only(SOUTH, south), only(0, true), only(0, true), 0]
            }
            Cell::Empty => [
                only(BOTH, east && south && south_east),
                only(EAST, east) | only(SOUTH, south && south_west),
                only(SOUTH, south) | only(EAST, east && north_east),
                only(0, north_west),
            ],
        };
        self.steps.push(Step { cell: cell as u16, untried: 0, trail_length: 0 });
    }

    /// Sets out the choices at the current depth.
    #[inline]
    fn enter(&mut self) {
        let Some(step) = self.steps.get_mut(self.depth) else { return };
        let cell = usize::from(step.cell);
        let (north, west) = (self.exits[cell - self.stride], self.exits[cell - 1]);
        step.untried = self.choices[cell][usize::from(west & EAST | north & SOUTH)];
        step.trail_length = self.trail.len() as u16;
        // Three links round one square of cells are a U-turn.
        let north_east = self.exits[cell - self.stride + 1];
        let above = (north & EAST) + (north & SOUTH) / SOUTH + (north_east & SOUTH) / SOUTH;
        let left = (west & EAST) + (west & SOUTH) / SOUTH;
        let (with_east, with_south) = (1 << EAST | 1 << BOTH, 1 << SOUTH | 1 << BOTH);
        step.untried &= !((with_east * u8::from(above == 2)) | (with_south * u8::from(left == 2)));
        // This choice completes the links into the cell to the east, which must have a way on.
        let is_stuck = |from_west: u8| {
            self.choices[cell + 1][usize::from(from_west | north_east & SOUTH)] == 0
        };
        step.untried &=
            !((with_east * u8::from(is_stuck(EAST))) | (!with_east * u8::from(is_stuck(0))));
        step.untried *= u8::from(above < 3);
    }

    /// Tries up to `budget` more choices.
    pub fn resume(&mut self, budget: usize) -> Progress {
        for _ in 0..budget {
            let Some(step) = self.steps.get_mut(self.depth) else {
                return Progress::Found(self.links());
            };
            if step.untried == 0 {
                let Some(depth) = self.depth.checked_sub(1) else { return Progress::Exhausted };
                self.depth = depth;
                continue;
            }
            let (cell, exits) = (usize::from(step.cell), step.untried.trailing_zeros() as u8);
            step.untried &= step.untried - 1;
            for (end, old) in self.trail.drain(usize::from(step.trail_length)..).rev() {
                self.other_end[usize::from(end)] = old;
            }
            self.exits[cell] = exits;
            if (exits & EAST == 0 || self.join(cell, cell + 1))
                && (exits & SOUTH == 0 || self.join(cell, cell + self.stride))
            {
                self.depth += 1;
                self.enter();
            }
        }
        Progress::Paused
    }

    /// Joins two ends, unless that would close a loop or mix colours.
    #[inline]
    fn join(&mut self, one: usize, other: usize) -> bool {
        let ends = [self.other_end[one], self.other_end[other]];
        let is_color = |end: u16| usize::from(end) >= self.exits.len();
        if is_color(ends[0]) && is_color(ends[1]) {
            return ends[0] == ends[1];
        }
        if usize::from(ends[0]) == other {
            return false;
        }
        for [end, far] in [ends, [ends[1], ends[0]]] {
            self.trail.push((end, std::mem::replace(&mut self.other_end[usize::from(end)], far)));
        }
        true
    }

    fn links(&self) -> Links {
        let mut links = self.board.grid(Neighbors::NONE);
        for cell in self.steps.iter().map(|step| usize::from(step.cell)) {
            for (exit, axis) in [EAST, SOUTH].into_iter().zip(self.axes) {
                if self.exits[cell] & exit != 0 {
                    link(&mut links, self.point(cell), axis);
                }
            }
        }
        links
    }
}

/// For each cell, whether a bend there can enclose its north-west, north-east, south-west and
/// south-east neighbour: whether the ray that way meets a dot or a hole before the rim.
fn bends(cells: &[Cell], stride: usize) -> Vec<[bool; 4]> {
    let mut bends = vec![[false; 4]; cells.len()];
    let rays =
        [stride as isize + 1, stride as isize - 1, 1 - stride as isize, -1 - stride as isize];
    for (y, row) in cells.chunks(stride).enumerate().take(cells.len() / stride - 1).skip(1) {
        for x in (1..stride - 1).filter(|&x| row[x] != Cell::Empty) {
            for (corner, ray) in rays.into_iter().enumerate() {
                let mut cell = (y * stride + x).wrapping_add_signed(ray);
                while cells[cell] == Cell::Empty {
                    bends[cell][corner] = true;
                    cell = cell.wrapping_add_signed(ray);
                }
            }
        }
    }
    bends
}
