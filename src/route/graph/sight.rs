//! Which corners a cell sees directly: with no wall and no other corner on any shortest way there.
//!
//! See Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor
//! Grids" (2013).

use crate::route::grid::bits::Bits;
use crate::route::grid::corners::Corners;
use crate::route::grid::layout::Cell;
use crate::route::grid::moves::{self, AT_START, Moves};
use crate::route::grid::runs::Runs;
use crate::route::map::Map;
use crate::utils::{Direction, Point};

pub struct Sight {
    pub map: Map,
    pub moves: Moves,
    corners: Bits,
    to_corners: Runs,
    to_walls: Runs,
}

impl Sight {
    pub fn new(map: &Map, moves: Moves) -> Self {
        let open = &*map.open;
        let corners = open.subset(|first| moves::corners(open, first));
        let plain = open.subset(|first| open.starting_at(first) & !corners.starting_at(first));
        let (to_corners, to_walls) = (Runs::over(plain), Runs::over(open.clone()));
        Self { map: map.clone(), moves, corners, to_corners, to_walls }
    }

    pub fn is_corner(&self, cell: Cell) -> bool {
        self.corners.get(cell)
    }

    #[inline]
    fn can_step(&self, cell: Cell, way: Direction) -> bool {
        let open = |way| self.map.open.get(self.map.layout().step(cell, way, 1));
        let corners = if way.is_diagonal() { Corners::Never } else { Corners::Both };
        corners.allow(open(way), [open(way.horizontal()), open(way.vertical())])
    }

    /// Calls `seen` with each corner in direct sight of `from`. Returns the number of steps
    /// scanned.
    pub fn look_around(&self, from: Point, mut seen: impl FnMut(Point)) -> usize {
        let (layout, mut work) = (self.map.layout(), 0);
        let origin = layout.cell(from);
        let ways = self.moves.successors().of(AT_START, moves::neighbors(&self.map.open, origin));
        let mut look = |point: Point, way: Direction, limit: usize| {
            let reach = self.to_corners.reach(self.to_corners.place(point), way);
            let end = point + way.offset() * reach as i64;
            if reach < limit && self.map.open.get(layout.cell(end)) {
                seen(end);
            }
            reach.min(limit)
        };
        let mut reaches = [1; 8];
        for way in ways.into_iter().filter(|&way| !self.moves.leads(way)) {
            reaches[way as usize] = look(from, way, usize::MAX);
        }
        let mut ahead = [None; 8];
        for way in ways.into_iter().filter(|&way| self.moves.leads(way)) {
            // Each wall or corner met hides whatever lies further out on the later branches.
            let [first, second] = self.moves.branches(way);
            let mut limits = [reaches[first as usize], reaches[second as usize]];
            let (mut point, mut cell) = (from, origin);
            while self.can_step(cell, way) {
                (point, cell, work) = (point + way, layout.step(cell, way, 1), work + 1);
                if self.is_corner(cell) {
                    ahead[way as usize] = Some(point);
                    break;
                }
                limits = [look(point, first, limits[0]), look(point, second, limits[1])];
            }
        }
        ahead.into_iter().flatten().for_each(seen);
        work
    }

    /// Whether the canonical way between two cells is free. It is, if they see each other directly.
    pub fn is_clear_between(&self, from: Point, to: Point) -> bool {
        let bend = self.moves.bend(from, to);
        let rest = to - bend;
        let trail_is_clear = Direction::from_offset(rest.signum()).is_none_or(|way| {
            self.to_walls.reach(self.to_walls.place(bend), way) as u64 > bend.manhattan(to)
        });
        trail_is_clear && moves::is_line_clear(&self.map.open, from, bend)
    }
}
