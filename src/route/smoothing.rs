//! Line of sight, and routes straightened with it.

use super::map::Map;
use super::path::Route;
use crate::utils::Point;

impl Map {
    /// Whether the straight line between the centres of two cells touches no wall, not even at a
    /// corner. It is false if either cell is a wall or off the map.
    #[must_use]
    pub fn sees(&self, from: Point, to: Point) -> bool {
        if !self.is_open(from) || !self.is_open(to) {
            return false;
        }
        let (offset, layout) = (to - from, self.layout());
        let (columns, rows) = (offset.x.abs(), offset.y.abs());
        let across = offset.x.signum() as isize;
        let down = offset.y.signum() as isize * layout.stride as isize;
        let (mut cell, last) = (layout.cell(from), layout.cell(to));
        // Positive if the line leaves `cell` for the next column, negative if for the next row, and
        // zero if it leaves through a corner, where it touches both.
        let mut lead = columns - rows;
        while cell != last {
            let is_open = |step| self.open.get(cell.wrapping_add_signed(step));
            let (step, change) = match lead {
                1.. => (across, -rows),
                ..0 => (down, columns),
                0 if is_open(across) && is_open(down) => (across + down, columns - rows),
                0 => return false,
            };
            if !is_open(step) {
                return false;
            }
            (cell, lead) = (cell.wrapping_add_signed(step), lead + 2 * change);
        }
        true
    }
}

impl Route {
    /// Waypoints from the start to the goal, for a unit that can move at any angle. They are cells
    /// of the route. Each [sees](Map::sees) the next, and none can be dropped.
    ///
    /// The result is never longer than the route, but need not be the shortest at any angle. It
    /// ignores costs. If the route itself touches a wall of `map`, as it may under another
    /// [corner rule](super::Corners), that straight stretch is kept.
    #[must_use]
    pub fn smoothed(&self, map: &Map) -> Vec<Point> {
        let mut waypoints: Vec<Point> = Vec::new();
        let mut add = |next: Point| {
            while let [.., before, _] = waypoints[..]
                && map.sees(before, next)
            {
                waypoints.pop();
            }
            waypoints.push(next);
        };
        let turns = self.turning_points();
        let (mut from, mut turns) = (turns[0], &turns[1..]);
        add(from);
        while !turns.is_empty() {
            // Go to a far turn that is in sight, and then as far as possible along the next leg.
            let turn = last_accepted(turns.len(), |turn| map.sees(from, turns[turn]));
            let leg = turns.get(turn + 1).map_or(Point::new(0, 0), |&next| next - turns[turn]);
            let along = |steps: usize| turns[turn] + leg.signum() * steps as i64;
            let length = leg.x.abs().max(leg.y.abs()) as usize;
            from = along(last_accepted(length, |steps| map.sees(from, along(steps))));
            turns = &turns[turn + 1..];
            add(from);
        }
        waypoints
    }
}

/// An index below `end` that `accepts` is true of and false of the next, or 0. The search gallops
/// from 0, so a route with many turns in one line of sight does not take quadratic time.
fn last_accepted(mut end: usize, accepts: impl Fn(usize) -> bool) -> usize {
    let mut last = 0;
    while last + 1 < end {
        let probe = usize::midpoint(last, end).min(2 * last + 1);
        if accepts(probe) { last = probe } else { end = probe }
    }
    last
}
