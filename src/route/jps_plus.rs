//! Jump point search with every jump worked out beforehand.
//!
//! See Harabor and Grastien, "Improving Jump Point Search" (2014).

use super::bits::Bits;
use super::cost::{self, Cost};
use super::moves::{self, Moves, Successors};
use super::search::{Goal, Search, Space, Visit};
use super::stops::{self, Stops};
use crate::utils::layout::{Cell, Layout};
use crate::utils::{Direction, Neighbors, Point};

/// How far a move can go from a cell, and whether it ends at a jump point or before a wall.
/// It is twice the steps, plus one for a jump point.
type Jump = u16;
const ONE_STEP_TO_JUMP_POINT: Jump = 3;

/// The steps past the goal, or away from it, after which a leading move may pause.
const PAUSE_AFTER: i64 = 16;

pub struct JumpTable {
    neighbors: Vec<Neighbors>,
    jumps: Vec<[Jump; 8]>,
}

impl JumpTable {
    pub const BYTES_A_CELL: usize = size_of::<[Jump; 8]>() + size_of::<Neighbors>();
    /// On a map with no side longer than this, every jump point is a wall's corner.
    pub const LONGEST_JUMP: usize = Jump::MAX as usize / 2;

    pub fn new(open: &Bits, moves: Moves) -> Self {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let neighbors = moves::all_neighbors(open);
        let mut table = Self { neighbors, jumps: vec![[0; 8]; open.layout.len()] };
        let (layout, cells) = (&open.layout, 0..open.layout.len());
        // A jump extends that of the next cell, and a leading one depends on its branches.
        match moves {
            Moves::Four => {
                table.fill(layout, moves, cells.clone(), [West]);
                table.fill(layout, moves, cells.clone().rev(), [East, South]);
                table.fill(layout, moves, cells, [North]);
            }
            Moves::Eight => {
                table.fill(layout, moves, cells.clone(), [West, North]);
                table.fill(layout, moves, cells.clone().rev(), [East, South, SouthWest, SouthEast]);
                table.fill(layout, moves, cells, [NorthWest, NorthEast]);
            }
        }
        table
    }

    #[inline(always)]
    fn fill<const N: usize>(
        &mut self,
        layout: &Layout,
        moves: Moves,
        cells: impl Iterator<Item = Cell>,
        ways: [Direction; N],
    ) {
        let successors = moves.successors();
        for cell in cells {
            let legal = self.neighbors[cell];
            if legal.is_empty() {
                continue;
            }
            for way in ways {
                if !legal.contains(way) {
                    continue;
                }
                let next = layout.step(cell, way, 1);
                let onward = |way| self.jumps[next][way as usize];
                let stops = if moves.leads(way) {
                    let [first, second] = moves.branches(way);
                    (onward(first) | onward(second)) & 1 == 1
                } else {
                    !successors.of(way as usize, self.neighbors[next]).without(way).is_empty()
                };
                // A jump too long to store ends at a needless but harmless jump point.
                let extended = onward(way).checked_add(2).filter(|_| !stops);
                self.jumps[cell][way as usize] = extended.unwrap_or(ONE_STEP_TO_JUMP_POINT);
            }
        }
    }

    /// The cells at which a search with this map's table can stop.
    pub fn stops(open: &Bits) -> Stops {
        let jumps_fit = open.layout.width.max(open.layout.height) <= Self::LONGEST_JUMP;
        if jumps_fit { Stops::new(open) } else { Stops::anywhere(open) }
    }

    /// Tells `found` of each jump point that a search starting at `from` opens first. Returns the
    /// most steps that a leading move can take from there.
    pub fn jump_points(
        &self,
        layout: &Layout,
        moves: Moves,
        from: Point,
        mut found: impl FnMut(Point),
    ) -> i64 {
        let mut straight = |from: Point, jumps: &[Jump; 8], way: Direction| {
            if jumps[way as usize] & 1 == 1 {
                found(from + way.offset() * (jumps[way as usize] / 2).into());
            }
        };
        let (cell, mut longest) = (layout.cell(from), 0);
        let ways: &[_] = if moves == Moves::Four { &Direction::STRAIGHT } else { &Direction::ALL };
        for &way in ways {
            let mut jumps = &self.jumps[cell];
            if !moves.leads(way) {
                straight(from, jumps, way);
                continue;
            }
            let [first, second] = moves.branches(way);
            let mut steps = i64::from(jumps[way as usize] / 2);
            while jumps[way as usize] & 1 == 1 {
                jumps = &self.jumps[layout.step(cell, way, steps as usize)];
                straight(from + way.offset() * steps, jumps, first);
                straight(from + way.offset() * steps, jumps, second);
                steps += i64::from(jumps[way as usize] / 2);
            }
            longest = longest.max(steps);
        }
        longest
    }
}

pub struct JpsPlus<'a> {
    pub layout: Layout,
    pub table: &'a JumpTable,
    pub successors: &'a Successors,
    pub stops: &'a Stops,
    pub start: Cell,
    pub goal: Goal,
}

impl JpsPlus<'_> {
    /// Opens the jump point at the end of a straight jump from `from`, if it has one.
    #[inline(always)]
    fn jump(&self, parent: Cell, from: Visit, point: Point, way: Direction, search: &mut Search) {
        let jump = self.table.jumps[from.node][way as usize];
        if jump & 1 == 1 {
            let steps = jump / 2;
            let next = Visit {
                node: self.layout.step(from.node, way, steps.into()),
                cost: from.cost + u64::from(steps) * cost::STRAIGHT,
                arrival: way as usize,
            };
            let estimate = || self.goal.estimate(point + way.offset() * steps.into());
            search.offer_from(self, parent, next, estimate);
        }
    }

    /// Opens the goal if it lies on a straight jump from `from`.
    #[inline]
    fn try_goal(&self, parent: Cell, from: Visit, rest: Point, search: &mut Search) {
        let way = match (rest.x.signum(), rest.y.signum()) {
            (-1, _) => Direction::West,
            (1, _) => Direction::East,
            (_, -1) => Direction::North,
            _ => Direction::South,
        };
        let steps = (rest.x + rest.y).unsigned_abs();
        if steps <= u64::from(self.table.jumps[from.node][way as usize] / 2) {
            let cost = from.cost + steps * cost::STRAIGHT;
            let goal = Visit { node: self.goal.cell, cost, arrival: way as usize };
            search.offer_from(self, parent, goal, || 0);
        }
    }

    /// Follows a leading move from jump point to jump point, jumping along both its branches.
    /// Well past the goal it pauses, as a node, since the search may never need the rest.
    #[inline(always)]
    fn sweep(&self, visit: Visit, here: Point, moves: Moves, way: Direction, search: &mut Search) {
        let after = |steps: i64| Visit {
            node: self.layout.step(visit.node, way, steps as usize),
            cost: visit.cost + steps as u64 * cost::step(way),
            arrival: way as usize,
        };
        let [first, second] = moves.branches(way);
        let (to_goal, offset) = (self.goal.point - here, way.offset());
        let until_in_line = moves.steps_until_in_line(way, to_goal);
        let pause = stops::steps_to_pause(here, way, until_in_line.max(0) + PAUSE_AFTER);
        let mut steps = 0;
        loop {
            let jump = self.table.jumps[after(steps).node][way as usize];
            steps += i64::from(jump / 2);
            if jump & 1 == 0 {
                break;
            }
            if steps >= pause {
                search.offer_from(self, visit.node, after(pause), || {
                    self.goal.estimate(here + offset * pause)
                });
                break;
            }
            self.jump(visit.node, after(steps), here + way.offset() * steps, first, search);
            self.jump(visit.node, after(steps), here + way.offset() * steps, second, search);
        }
        if ((until_in_line - 1) as u64) < steps as u64 {
            let rest = to_goal - offset * until_in_line;
            self.try_goal(visit.node, after(until_in_line), rest, search);
        }
    }
}

impl Space for JpsPlus<'_> {
    fn estimate(&self, cell: usize) -> Cost {
        self.goal.estimate(self.layout.point(cell))
    }

    #[inline(always)]
    fn slot(&self, cell: usize) -> usize {
        self.stops.slot(cell, [self.start, self.goal.cell])
    }

    #[inline(always)]
    fn expand(&self, visit: Visit, search: &mut Search) {
        let here = self.layout.point(visit.node);
        let to_goal = self.goal.point - here;
        if to_goal.y == 0 || to_goal.x == 0 {
            self.try_goal(visit.node, visit, to_goal, search);
        }
        for way in self.successors.of(visit.arrival, self.table.neighbors[visit.node]) {
            if self.goal.moves.leads(way) {
                self.sweep(visit, here, self.goal.moves, way, search);
            } else {
                self.jump(visit.node, visit, here, way, search);
            }
        }
    }
}
