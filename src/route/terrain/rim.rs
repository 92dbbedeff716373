//! Where landmarks go. Those on the rim of a terrain give better bounds than ones spread all over it.

use itertools::Itertools;

use super::costs::Terrain;
use crate::route::grid::components::Components;
use crate::route::map::Map;
use crate::utils::Point;
use crate::utils::random::Random;

const SAMPLES: usize = 8192;

/// Random cells of the terrain's largest component. They are the same on every call.
pub fn samples(terrain: &Terrain) -> Vec<Point> {
    let (width, height, mut random) = (terrain.width(), terrain.height(), Random::new(0));
    let map = Map::from_fn(width, height, |at| terrain.cost(at) > 0).expect("a terrain's size");
    let components = Components::new(&map.open);
    let cell = |_| Point::new(random.below(width) as i64, random.below(height) as i64);
    let cells = (0..SAMPLES).map(cell).filter(|&at| map.is_open(at));
    let parts = cells.into_group_map_by(|&at| components.of(terrain.layout.cell(at)));
    parts.into_iter().max_by_key(|(id, cells)| (cells.len(), *id)).unwrap_or_default().1
}

/// The samples nearest to the corners of the box around them, and to points spread along its sides.
pub fn landmarks(samples: &[Point], per_side: usize) -> impl Iterator<Item = Point> {
    let corners = Point::bounding_box(samples).unwrap_or_default();
    let [Point { x: left, y: top }, Point { x: right, y: bottom }] = corners;
    (0..per_side as i64).flat_map(move |step| {
        let [dx, dy] = [right - left, bottom - top].map(|side| side * step / per_side as i64);
        let spots =
            [(left + dx, top), (right, top + dy), (right - dx, bottom), (left, bottom - dy)];
        let nearest =
            |(x, y)| samples.iter().copied().min_by_key(|at| at.manhattan(Point::new(x, y)));
        spots.into_iter().filter_map(nearest)
    })
}
