//! Any number of goals.

use itertools::Itertools;

use crate::utils::Point;

/// With up to this many goals, the estimate is the distance to the nearest one. With more, that
/// takes too long, and it is the distance to their bounding box.
const FEW: usize = 8;

pub struct Goals {
    /// In reading order.
    pub points: Vec<Point>,
    /// Rectangles that hold them all, by their top left and bottom right corners.
    boxes: Vec<[Point; 2]>,
}

impl Goals {
    /// `None` if there are no points.
    pub fn new(points: impl Iterator<Item = Point>) -> Option<Self> {
        let points = points.sorted_unstable().dedup().collect_vec();
        let boxes = match points.len() {
            1..=FEW => points.iter().map(|&point| [point; 2]).collect(),
            _ => vec![Point::bounding_box(&points)?],
        };
        Some(Self { points, boxes })
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        match self.points[..] {
            [only] => point == only,
            _ => self.points.binary_search(&point).is_ok(),
        }
    }

    /// The least `measure` of the columns and rows between `from` and a box.
    #[inline(always)]
    pub fn lower_bound(&self, from: Point, measure: impl Fn(u64, u64) -> u64) -> u64 {
        let gap = |at: i64, least: i64, most: i64| (least - at).max(at - most).max(0) as u64;
        let to_box = |&[a, b]: &[Point; 2]| measure(gap(from.x, a.x, b.x), gap(from.y, a.y, b.y));
        match &self.boxes[..] {
            [only] => to_box(only),
            boxes => boxes.iter().map(to_box).min().unwrap_or(0),
        }
    }

    /// The squared straight-line distance to the nearest goal, unless it is more than `most`.
    pub fn nearest(&self, from: Point, most: u64) -> Option<u64> {
        if self.lower_bound(from, |dx, dy| dx * dx + dy * dy) > most {
            return None;
        }
        let reach = most.isqrt() as i64;
        let mut rest = &self.points[self.points.partition_point(|goal| goal.y < from.y - reach)..];
        let mut best = u64::MAX;
        while let Some(first) = rest.first().filter(|goal| goal.y <= from.y + reach) {
            let row;
            (row, rest) = rest.split_at(rest.partition_point(|goal| goal.y == first.y));
            let at = row.partition_point(|goal| goal.x < from.x);
            for goal in &row[at.saturating_sub(1)..row.len().min(at + 1)] {
                best = best.min(goal.x.abs_diff(from.x).pow(2) + goal.y.abs_diff(from.y).pow(2));
            }
        }
        Some(best).filter(|&best| best <= most)
    }
}
