//! What a game's units ask of a `TerrainRouter`: one goal for many units, and a goal that is shut
//! in.

use itertools::{Itertools, iproduct};
use twisty_grids::route::{Corners, Moves, RouteError, Terrain, TerrainRouter};
use twisty_grids::utils::Point;

use crate::common::{Random, best_of, timed};
use crate::terrain::{SIDE, terrains};

const UNITS: usize = 200;
/// The side of the goal's room, which has a door in the middle of its left wall.
const ROOM: i64 = 40;
const GOAL: Point = Point::new(400, 140);
const DOOR: Point = Point::new(GOAL.x - ROOM / 2, GOAL.y);

pub fn table() {
    println!("\n{UNITS} routes to one goal, and how many times cheaper each alternative is\n");
    println!(
        "| terrain | moves | routes, ms | one field | door shut once | door opened and shut each time |"
    );
    println!("|---|---|---|---|---|---|");
    let mut random = Random(1);
    let noise = Terrain::from_fn(SIDE, SIDE, |_| (random.below(100) >= 20).into()).unwrap();
    let terrains = terrains(&mut random).into_iter().chain([("20% walls", noise)]);
    for ((name, terrain), moves) in iproduct!(terrains, [Moves::Four, Moves::Eight]) {
        let distance = |at: Point| (at.x - GOAL.x).abs().max((at.y - GOAL.y).abs());
        let cost = |at: Point| match at {
            _ if at.y == DOOR.y && (DOOR.x - 3..=GOAL.x).contains(&at.x) => 1,
            _ if distance(at) == ROOM / 2 => 0,
            _ => terrain.cost(at),
        };
        let terrain = Terrain::from_fn(SIDE, SIDE, cost).unwrap();
        let mut router = TerrainRouter::new(terrain, moves, Corners::Never);
        let field = router.field(&[GOAL]).unwrap();
        let cell = || Point::new(random.below(SIDE) as i64, random.below(SIDE) as i64);
        let is_outside = |&at: &Point| distance(at) > ROOM / 2 && field.cost(at).is_some();
        let units = std::iter::repeat_with(cell).filter(is_outside).take(UNITS).collect_vec();

        let route = |&unit: &Point| router.route(unit, &[GOAL]).unwrap().cost;
        let (separately, total) = timed(|| units.iter().map(route).sum::<f64>());
        let by_field = best_of(3, || {
            let field = router.field(&[GOAL]).unwrap();
            let costs = units.iter().map(|&unit| field.cost(unit).unwrap());
            assert!((costs.sum::<f64>() - total).abs() < 1e-3, "{name} differs");
        });
        let [once, each_time] = [UNITS, 1].map(|queries_per_change| {
            best_of(3, || {
                for units in units.chunks(queries_per_change) {
                    router.set_cost(DOOR, 0).unwrap();
                    for &unit in units {
                        assert_eq!(router.route(unit, &[GOAL]), Err(RouteError::NoRoute));
                    }
                    router.set_cost(DOOR, 1).unwrap();
                }
            })
        });
        let ratios = [by_field, once, each_time].map(|time| format!("{:.0}×", separately / time));
        println!("| {name} | {moves:?} | {:.0} | {} |", separately * 1e3, ratios.join(" | "));
    }
}
