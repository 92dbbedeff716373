//! Unit sizes, line of sight and smoothing, compared with their definitions.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use twisty_grids::route::{Map, Moves, Router, Terrain};
use twisty_grids::utils::{Grid, Point};

use crate::common;

/// Costs from 1 to 9, and 0 for a wall. Some grids are wider than a machine word.
fn grids() -> impl Strategy<Value = Grid<u8>> {
    let shape = (prop_oneof![1..14_usize, 50..70_usize], 1..14_usize, 0..30_u8);
    shape.prop_flat_map(|(width, height, walls)| {
        vec(0..100_u8, width * height).prop_map(move |rolls| {
            let cost = |roll: u8| if roll < walls { 0 } else { 1 + roll % 9 };
            Grid::from_fn(width, height, |at| cost(rolls[at.y as usize * width + at.x as usize]))
        })
    })
}

fn map(grid: &Grid<u8>) -> Map {
    Map::from_fn(grid.width(), grid.height(), |at| grid[at] > 0).unwrap()
}

/// Tests the segment against every wall in its bounding box. It misses a wall's square exactly if
/// all four corners lie strictly on one side of it. Coordinates are doubled to stay integers.
fn sees(map: &Map, a: Point, b: Point) -> bool {
    let cells = iproduct!(a.x.min(b.x)..=a.x.max(b.x), a.y.min(b.y)..=a.y.max(b.y));
    cells.filter(|&(x, y)| !map.is_open(Point::new(x, y))).all(|(x, y)| {
        let side = |(dx, dy): (i64, i64)| {
            ((2 * (x - a.x) + dx) * (b.y - a.y) - (2 * (y - a.y) + dy) * (b.x - a.x)).signum()
        };
        iproduct!([-1, 1], [-1, 1]).map(side).sum::<i64>().abs() == 4
    })
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_unit_fits_where_it_covers_no_wall_and_pays_the_highest_cost(grid in grids(), size in 1..9_i64) {
        let fits = map(&grid).for_size(size as usize);
        let terrain = Terrain::from_fn(grid.width(), grid.height(), |at| grid[at]).unwrap();
        let terrain = terrain.for_size(size as usize);
        for at in grid.points() {
            let covered = iproduct!(0..size, 0..size).map(|(x, y)| grid.get(at + Point::new(x, y)));
            let costs = covered.map(|cost| cost.copied().unwrap_or(0)).collect_vec();
            let cost = if costs.contains(&0) { 0 } else { *costs.iter().max().unwrap() };
            prop_assert_eq!((fits.is_open(at), terrain.cost(at)), (cost > 0, cost), "{}", at);
        }
    }

    #[test]
    fn sight_is_blocked_by_any_wall_that_the_line_touches(grid in grids(), x in -1..14_i64, y in -1..14_i64) {
        let (map, from) = (map(&grid), Point::new(x, y));
        for to in grid.points() {
            prop_assert_eq!([map.sees(from, to), map.sees(to, from)], [sees(&map, from, to); 2]);
        }
    }

    #[test]
    fn waypoints_see_the_next_and_none_can_be_dropped(grid in grids(), x in 0..9_i64, y in 0..9_i64) {
        let (map, from) = (map(&grid), Point::new(x, y));
        for router in [Moves::Four, Moves::Eight].map(|moves| Router::new(&map, moves)) {
            for route in grid.points().step_by(5).flat_map(|to| router.route(from, to)) {
                let (waypoints, mut cells) = (route.smoothed(&map), route.cells());
                prop_assert_eq!(waypoints[0], from);
                prop_assert!(waypoints.iter().all(|waypoint| cells.contains(waypoint)));
                prop_assert_eq!(cells.next(), None);
                prop_assert!(waypoints.iter().tuple_windows().all(|(&a, &b)| sees(&map, a, b)));
                prop_assert!(waypoints.iter().tuple_windows().all(|(&a, _, &c)| !sees(&map, a, c)));
            }
        }
    }
}
