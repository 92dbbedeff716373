//! A fast search for the kind of solution that designed levels have: no path runs beside itself.
//!
//! Then the cell inside a bend is a dot or bends the same way, so every bend lies on a
//! diagonal ray from a dot. Sweeping the board diagonal by diagonal leaves very few choices.
//! The idea is Thomas Ahle's, described with his `numberlink` solver.
//!
//! Whatever the sweep finds is a solution. Finding nothing proves nothing. It works on flat boards of
//! squares with no walls, where a padded copy of the cells is enough to tell which steps are legal.

use super::limits::{GaveUp, Limits, Progress};
use crate::flow::board::links::Links;
use crate::flow::board::{Board, Cell, Shape};
use crate::utils::{Direction, Grid, Neighbors, Point};

const EAST: u8 = 1;
const SOUTH: u8 = 2;
const BOTH: u8 = EAST | SOUTH;
/// In a set of choices, there is a bit for each value of a cell's exits.
const WITH_EAST: u8 = 1 << EAST | 1 << BOTH;
const WITH_SOUTH: u8 = 1 << SOUTH | 1 << BOTH;

/// A bit for each diagonal neighbour that a bend can enclose.
const NORTH_WEST: u8 = 1;
const NORTH_EAST: u8 = 2;
const SOUTH_WEST: u8 = 4;
const SOUTH_EAST: u8 = 8;

/// A sweep from each corner. Which corner is quick differs wildly from board to board.
pub struct Sweeps<'a> {
    board: &'a Board,
    from_corner: [Option<Sweep<'a>>; 4],
    first_corner: usize,
    turns: usize,
    is_exhausted: bool,
}

impl<'a> Sweeps<'a> {
    pub fn serve(board: &Board) -> bool {
        board.is_planar() && board.shape() == Shape::Square && !board.0.has.walls
    }

    pub fn new(board: &'a Board) -> Self {
        // Dots rule choices out, so it pays to start where most of them are.
        let dots = board.pairs().iter().flat_map(|pair| pair.dots);
        let Point { x, y } = dots.fold(Point::ORIGIN, |sum, dot| {
            sum + dot * 2 + Point::new(1, 1) - board.0.cells.size()
        });
        let first_corner = usize::from(x > 0) | usize::from(y > 0) << 1;
        Self { board, first_corner, from_corner: Default::default(), turns: 0, is_exhausted: false }
    }

    /// Tries about `choices` more choices.
    pub fn resume(&mut self, choices: usize, limits: &Limits) -> Result<Progress, GaveUp> {
        // A designed level takes a few choices for each cell from a good corner. This length of turn
        // did best on the game's levels and Janko's.
        let slice = 32 * self.board.width() * self.board.height();
        for _ in 0..choices.div_ceil(slice) {
            if self.is_exhausted {
                break;
            }
            limits.check_time()?;
            let corner = self.first_corner ^ (self.turns % 4);
            self.turns += 1;
            match self.from_corner[corner]
                .get_or_insert_with(|| Sweep::new(self.board, corner))
                .resume(slice)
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

/// What the sweep keeps for one cell.
#[derive(Clone, Copy)]
struct Slot {
    /// For each set of links from the west and north, a bit for each allowed set of exits.
    choices: [u8; 4],
    /// For the end of a piece of path, its other end. Numbers past the cells are the colours.
    other_end: u16,
    /// The links to the east and the south.
    exits: u8,
}

/// A backtracking search from one corner of a board. It can be paused and resumed.
struct Sweep<'a> {
    board: &'a Board,
    /// Where the sweep's own x and y point on the board.
    axes: [Direction; 2],
    stride: usize,
    /// The cells with a border of holes all round, and then one slot for each colour.
    slots: Vec<Slot>,
    first_color: usize,
    /// The cells in the order of the sweep, and how many of them are filled.
    order: Vec<u16>,
    depth: usize,
    forks: Vec<Fork>,
    /// Overwritten values of `other_end`, each with its slot.
    trail: Vec<(u16, u16)>,
}

impl<'a> Sweep<'a> {
    /// A sweep from one of the four corners, numbered 0 to 3.
    fn new(board: &'a Board, corner: usize) -> Self {
        let across = if corner & 1 == 0 { Direction::East } else { Direction::West };
        let down = if corner & 2 == 0 { Direction::South } else { Direction::North };
        let (width, height) = (board.width(), board.height());
        let (stride, size) = (width + 2, (width + 2) * (height + 2));
        let mut cells = vec![Cell::Hole; size];
        for (y, row) in board.0.cells.rows().enumerate() {
            let y = if down == Direction::South { y + 1 } else { height - y };
            let own = &mut cells[y * stride + 1..][..width];
            own.copy_from_slice(row);
            if across == Direction::West {
                own.reverse();
            }
        }

        let unused = |index| Slot { choices: [u8::MAX; 4], other_end: index as u16, exits: 0 };
        let mut slots: Vec<_> = (0..size + board.pairs().len()).map(unused).collect();
        let (bends, mut order) = (bends(&cells, stride), Vec::with_capacity(size));
        for diagonal in 0..width + height - 1 {
            for y in diagonal.saturating_sub(width - 1)..height.min(diagonal + 1) {
                let cell = (y + 1) * stride + diagonal - y + 1;
                let exists = |other: usize| u8::from(cells[other] != Cell::Hole);
                let open = (exists(cell + 1) * EAST) | (exists(cell + stride) * SOUTH);
                slots[cell].choices = match cells[cell] {
                    Cell::Hole | Cell::Bridge => continue,
                    Cell::Empty => EMPTY_CHOICES[usize::from(bends[cell] << 2 | open)],
                    Cell::Dot(pair) => {
                        slots[cell].other_end = size as u16 + u16::from(pair);
                        [open << 1, 1, 1, 0]
                    }
                };
                order.push(cell as u16);
            }
        }
        let (forks, trail) = (Vec::with_capacity(size / 2), Vec::with_capacity(2 * size));
        let axes = [across, down];
        Self { board, axes, stride, slots, first_color: size, order, depth: 0, forks, trail }
    }

    /// Tries up to `budget` more choices.
    fn resume(&mut self, budget: usize) -> Progress {
        let Self { stride, first_color, mut depth, .. } = *self;
        let (slots, order) = (&mut self.slots[..], &self.order[..]);
        for _ in 0..budget {
            let Some(&cell) = order.get(depth) else { return Progress::Found(self.links()) };
            let mut options = options(slots, cell.into(), stride);
            loop {
                if options == 0 {
                    let Some(fork) = self.forks.pop() else { return Progress::Exhausted };
                    for &(end, old) in self.trail[fork.trail_length.into()..].iter().rev() {
                        slots[usize::from(end)].other_end = old;
                    }
                    self.trail.truncate(fork.trail_length.into());
                    (depth, options) = (fork.depth.into(), fork.untried);
                }
                let untried = options & (options - 1);
                if untried != 0 {
                    let trail_length = self.trail.len() as u16;
                    self.forks.push(Fork { depth: depth as u16, untried, trail_length });
                }
                let (cell, exits) = (usize::from(order[depth]), options.trailing_zeros() as u8);
                slots[cell].exits = exits;
                let mut join = |other| join(slots, &mut self.trail, first_color, [cell, other]);
                if (exits & EAST == 0 || join(cell + 1))
                    && (exits & SOUTH == 0 || join(cell + stride))
                {
                    break;
                }
                options = 0;
            }
            depth += 1;
        }
        self.depth = depth;
        Progress::Paused
    }

    fn links(&self) -> Links {
        let ([across, down], width) = (self.axes, self.board.width());
        let sides = |[east, south]: [Direction; 2]| {
            [0, 1 << east as u8, 1 << south as u8, 1 << east as u8 | 1 << south as u8]
        };
        let (leaving, entering) = (sides(self.axes), sides(self.axes.map(Direction::opposite)));
        let mut links = Vec::with_capacity(width * self.board.height());
        for y in 0..self.board.height() {
            let y = if down == Direction::South { y + 1 } else { self.board.height() - y };
            let (above, row) = self.slots[(y - 1) * self.stride..].split_at(self.stride);
            links.extend(row.windows(2).zip(&above[1..=width]).map(|(pair, north)| {
                let from = pair[0].exits & EAST | north.exits & SOUTH;
                Neighbors::from_bits(
                    leaving[usize::from(pair[1].exits & BOTH)] | entering[usize::from(from)],
                )
            }));
            if across == Direction::West {
                let start = links.len() - width;
                links[start..].reverse();
            }
        }
        Grid::from_vec(width, links).expect("every row has the board's width")
    }
}

/// An empty cell's choices, by the bends that it allows (the high bits) and the exits that lead to a
/// cell (the low two).
static EMPTY_CHOICES: [[u8; 4]; 64] = {
    const fn only(exits: u8, index: u8, bend: u8) -> u8 {
        ((index & exits == exits && index >> 2 & bend == bend) as u8) << exits
    }
    let (mut table, mut index) = ([[0; 4]; 64], 0);
    while index < 64 {
        // By the links that come in: none, from the west, from the north, and both.
        table[index as usize] = [
            only(BOTH, index, SOUTH_EAST),
            only(EAST, index, 0) | only(SOUTH, index, SOUTH_WEST),
            only(SOUTH, index, 0) | only(EAST, index, NORTH_EAST),
            only(0, index, NORTH_WEST),
        ];
        index += 1;
    }
    table
};

/// The choices that make no U-turn, by the exits of the cells to the north (the low two bits), to the
/// west (the next two) and to the north-east.
static WITHOUT_U_TURNS: [u8; 64] = {
    let (mut table, mut index) = ([0; 64], 0_u8);
    while index < 64 {
        // The links round the square that this cell forms with those to its north, north-east and
        // east. Three of the four are a U-turn.
        //
        //   north ─── north-east
        //     │           │
        //   cell  ─?─   east
        let links_above = (index & BOTH).count_ones() + (index >> 4 & SOUTH).count_ones();
        let above = [u8::MAX, u8::MAX, !WITH_EAST, 0][links_above as usize];
        table[index as usize] = if index >> 2 & BOTH == BOTH { above & !WITH_SOUTH } else { above };
        index += 1;
    }
    table
};

/// A bit for each set of exits that `cell` can take.
#[inline(always)]
fn options(slots: &[Slot], cell: usize, stride: usize) -> u8 {
    let around = &slots[cell - stride..=cell + stride];
    let (north, north_east, south) = (&around[0], &around[1], &around[2 * stride]);
    let (west, here, east) = (&around[stride - 1], &around[stride], &around[stride + 1]);
    // This choice completes the links into the cell to the east, which must have a way on.
    let is_stuck =
        |from_west: u8| east.choices[usize::from(from_west | north_east.exits & SOUTH)] == 0;
    // A neighbour that is known to be on the same path must be linked to.
    let is_own_path = |other: &Slot, index: usize| {
        (other.other_end == here.other_end) | (usize::from(here.other_end) == index)
    };
    let touches_itself = (north.exits & SOUTH == 0) & is_own_path(north, cell - stride)
        | (west.exits & EAST == 0) & is_own_path(west, cell - 1);
    let ruled_out = (WITH_EAST * u8::from(is_stuck(EAST)))
        | (!WITH_EAST * u8::from(is_stuck(0) | is_own_path(east, cell + 1)))
        | (!WITH_SOUTH * u8::from(is_own_path(south, cell + stride)))
        | (u8::MAX * u8::from(touches_itself));
    let surroundings = north.exits | west.exits << 2 | north_east.exits << 4;
    here.choices[usize::from(west.exits & EAST | north.exits & SOUTH)]
        & WITHOUT_U_TURNS[usize::from(surroundings) % 64]
        & !ruled_out
}

/// Joins two ends, unless that would close a loop or mix colours.
#[inline(always)]
fn join(
    slots: &mut [Slot],
    trail: &mut Vec<(u16, u16)>,
    first_color: usize,
    cells: [usize; 2],
) -> bool {
    let [one, other] = [slots[cells[0]].other_end, slots[cells[1]].other_end];
    if usize::from(one.min(other)) >= first_color {
        return one == other;
    } else if usize::from(one) == cells[1] {
        return false;
    }
    let mut replace =
        |end: u16, far| (end, std::mem::replace(&mut slots[usize::from(end)].other_end, far));
    trail.extend([replace(one, other), replace(other, one)]);
    true
}

/// For each cell, which diagonal neighbours a bend there can enclose: those from which the ray meets
/// a dot or a hole before the rim.
fn bends(cells: &[Cell], stride: usize) -> Vec<u8> {
    let mut bends = vec![0; cells.len()];
    let across = stride as isize;
    let rays = [
        (NORTH_WEST, across + 1),
        (NORTH_EAST, across - 1),
        (SOUTH_WEST, 1 - across),
        (SOUTH_EAST, -1 - across),
    ];
    for (y, row) in cells.chunks(stride).enumerate().take(cells.len() / stride - 1).skip(1) {
        for x in (1..stride - 1).filter(|&x| row[x] != Cell::Empty) {
            for (corner, ray) in rays {
                let mut cell = (y * stride + x).wrapping_add_signed(ray);
                while cells[cell] == Cell::Empty {
                    bends[cell] |= corner;
                    cell = cell.wrapping_add_signed(ray);
                }
            }
        }
    }
    bends
}
