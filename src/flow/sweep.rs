//! A fast search for the kind of solution that designed levels have: no path runs beside itself.
//!
//! Then the cell inside a bend is a dot or bends the same way, so every bend lies on a
//! diagonal ray from a dot. Sweeping the board diagonal by diagonal leaves very few choices.
//! The idea is Thomas Ahle's, described with his `numberlink` solver.
//!
//! Whatever the sweep finds is a solution. Finding nothing proves nothing. It works on flat boards of
//! squares with no walls, where a padded copy of the cells is enough to tell which steps are legal.

use super::board::{Board, Cell, Shape};
use super::limits::{GaveUp, Limits, Progress};
use super::links::Links;
use crate::utils::{Direction, Neighbors, Point};

const EAST: u8 = 1;
const SOUTH: u8 = 2;
const BOTH: u8 = EAST | SOUTH;

/// A sweep from each corner. Which corner is quick differs wildly from board to board.
pub struct Sweeps<'a> {
    board: &'a Board,
    from_corner: [Option<Sweep<'a>>; 4],
    turns: usize,
    is_exhausted: bool,
}

impl<'a> Sweeps<'a> {
    pub fn serve(board: &Board) -> bool {
        board.is_planar() && board.shape() == Shape::Square && !board.0.has.walls
    }

    pub fn new(board: &'a Board) -> Self {
        Self { board, from_corner: Default::default(), turns: 0, is_exhausted: false }
    }

    /// Tries about `choices` more choices.
    pub fn resume(&mut self, choices: usize, limits: &Limits) -> Result<Progress, GaveUp> {
        const SLICE: usize = 20_000;
        for _ in 0..choices.div_ceil(SLICE) {
            if self.is_exhausted {
                break;
            }
            limits.check_time()?;
            let corner = self.turns % 4;
            self.turns += 1;
            match self.from_corner[corner]
                .get_or_insert_with(|| Sweep::new(self.board, corner))
                .resume(SLICE)
            {
                Progress::Paused => {}
                // None of the four misses a solution of the kind that they look for.
                Progress::Exhausted => self.is_exhausted = true,
                found @ Progress::Found(_) => return Ok(found),
            }
        }
        Ok(if self.is_exhausted { Progress::Exhausted } else { Progress::Paused })
    }
}

/// A point to backtrack to, with the choices there that are still untried.
#[derive(Clone, Copy)]
struct Fork {
    depth: u16,
    untried: u8,
    trail_length: u16,
}

/// A backtracking search from one corner of a board. It can be paused and resumed.
struct Sweep<'a> {
    board: &'a Board,
    /// Where the sweep's own x and y point on the board.
    axes: [Direction; 2],
    stride: usize,
    /// The cells in the order of the sweep, and how many of them are filled.
    order: Vec<u16>,
    depth: usize,
    forks: Vec<Fork>,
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
            order: Vec::with_capacity(size),
            forks: Vec::with_capacity(size / 2),
            depth: 0,
            choices: vec![[u8::MAX; 4]; size],
            exits: vec![0; size],
            other_end: (0..(size + board.pairs().len()) as u16).collect(),
            trail: Vec::with_capacity(2 * size),
        };
        let mut cells = vec![Cell::Hole; size];
        for (row, y) in board.0.cells.rows().zip(0..) {
            for (&cell, x) in row.iter().zip(0..) {
                cells[sweep.index(Point::new(x, y))] = cell;
            }
        }
        let bends = bends(&cells, stride);
        let (width, height) = (board.width(), board.height());
        for diagonal in 0..width + height - 1 {
            for y in diagonal.saturating_sub(width - 1)..=diagonal.min(height - 1) {
                sweep.add_step((y + 1) * stride + diagonal - y + 1, &cells, &bends);
            }
        }
        sweep
    }

    /// Where a cell of the board is in the sweep's arrays.
    #[inline]
    fn index(&self, Point { x, y }: Point) -> usize {
        let along = |axis: Direction, at: i64, length: usize| {
            if axis >= Direction::East { at as usize + 1 } else { length - at as usize }
        };
        along(self.axes[1], y, self.board.height()) * self.stride
            + along(self.axes[0], x, self.board.width())
    }

    fn add_step(&mut self, cell: usize, cells: &[Cell], bends: &[[bool; 4]]) {
        let only = |exits: u8, allowed: bool| u8::from(allowed) << exits;
        let east = cells[cell + 1] != Cell::Hole;
        let south = cells[cell + self.stride] != Cell::Hole;
        let [north_west, north_east, south_west, south_east] = bends[cell];
        // Indexed by the links coming in: none, from the west, from the north, and both.
        self.choices[cell] = match cells[cell] {
            Cell::Hole | Cell::Bridge => return,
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
        self.order.push(cell as u16);
    }

    /// A bit for each set of exits that `cell` can take.
    #[inline(always)]
    fn options(&self, cell: usize) -> u8 {
        const WITH_EAST: u8 = 1 << EAST | 1 << BOTH;
        const WITH_SOUTH: u8 = 1 << SOUTH | 1 << BOTH;
        let (north, west) = (self.exits[cell - self.stride], self.exits[cell - 1]);
        let north_east = self.exits[cell - self.stride + 1] & SOUTH;
        // How many links there are round the square of this cell and those north, north-east and
        // east of it, not counting the one to the east. Three of the four are a U-turn.
        //
        //   north ─a─ north-east
        //     b           c
        //   cell  ─?─   east
        let (a, b, c) = (north & EAST, (north & SOUTH) / SOUTH, north_east / SOUTH);
        let links_above = a + b + c;
        // This choice completes the links into the cell to the east, which must have a way on.
        let is_stuck =
            |from_west: u8| self.choices[cell + 1][usize::from(from_west | north_east)] == 0;
        // A neighbour that is known to be on the same path must be linked to.
        let own_end = self.other_end[cell];
        let is_own_path =
            |other: usize| (self.other_end[other] == own_end) | (usize::from(own_end) == other);

        let east_is_blocked = (links_above == 2) | is_stuck(EAST);
        let east_is_needed = is_stuck(0) | is_own_path(cell + 1);
        let south_is_needed = is_own_path(cell + self.stride);
        let touches_itself_above = (north & SOUTH == 0) & is_own_path(cell - self.stride);
        let touches_itself_behind = (west & EAST == 0) & is_own_path(cell - 1);
        let south_makes_a_u_turn = west == BOTH;
        let has_a_u_turn_above = links_above == 3;
        let ruled_out = [
            (WITH_EAST, east_is_blocked),
            (!WITH_EAST, east_is_needed),
            (!WITH_SOUTH, south_is_needed),
            (u8::MAX, touches_itself_above),
            (u8::MAX, touches_itself_behind),
            (WITH_SOUTH, south_makes_a_u_turn),
            (u8::MAX, has_a_u_turn_above),
        ];
        let allowed = self.choices[cell][usize::from(west & EAST | north & SOUTH)];
        ruled_out
            .iter()
            .fold(allowed, |options, &(these, applies)| options & !(these * u8::from(applies)))
    }

    /// Tries up to `budget` more choices.
    pub fn resume(&mut self, budget: usize) -> Progress {
        let mut is_alive = true;
        for spent in 0.. {
            let options = if is_alive {
                match self.order.get(self.depth) {
                    None => return Progress::Found(self.links()),
                    Some(_) if spent >= budget => break,
                    Some(&cell) => self.options(cell.into()),
                }
            } else {
                let Some(fork) = self.forks.pop() else { return Progress::Exhausted };
                for (end, old) in self.trail.drain(usize::from(fork.trail_length)..).rev() {
                    self.other_end[usize::from(end)] = old;
                }
                self.depth = fork.depth.into();
                fork.untried
            };
            is_alive = options != 0 && self.take_first(options);
        }
        Progress::Paused
    }

    /// Fills the next cell with the first of `options`, and says whether that was possible.
    #[inline(always)]
    fn take_first(&mut self, options: u8) -> bool {
        let untried = options & (options - 1);
        if untried != 0 {
            self.forks.push(Fork {
                depth: self.depth as u16,
                untried,
                trail_length: self.trail.len() as u16,
            });
        }
        let (cell, exits) = (usize::from(self.order[self.depth]), options.trailing_zeros() as u8);
        self.exits[cell] = exits;
        self.depth += 1;
        (exits & EAST == 0 || self.join(cell, cell + 1))
            && (exits & SOUTH == 0 || self.join(cell, cell + self.stride))
    }

    /// Joins two ends, unless that would close a loop or mix colours.
    #[inline(always)]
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
        let [across, down] = self.axes;
        let mut links = self.board.no_links();
        for y in 0..self.board.height() as i64 {
            for point in (0..self.board.width() as i64).map(|x| Point::new(x, y)) {
                let cell = self.index(point);
                let bit = |from: usize, exit, side: Direction| {
                    u8::from(self.exits[from] & exit != 0) << side as u8
                };
                links[point] = Neighbors::from_bits(
                    bit(cell, EAST, across)
                        | bit(cell, SOUTH, down)
                        | bit(cell - 1, EAST, across.opposite())
                        | bit(cell - self.stride, SOUTH, down.opposite()),
                );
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
