//! Every routing technique against Dijkstra's algorithm, with each path walked step by step.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use twisty_grids::route::{
    Length, Map, Moves, Query, Route, RouteError, Router, Scenario, Technique,
};
use twisty_grids::utils::Point;

use crate::common;

const BOTH: [Moves; 2] = [Moves::Four, Moves::Eight];

/// The length of one step, if the rules allow it.
fn step_length(map: &Map, moves: Moves, from: Point, to: Point) -> Option<f64> {
    let beside = [from, to, Point::new(from.x, to.y), Point::new(to.x, from.y)];
    match ((to.x - from.x).abs(), (to.y - from.y).abs(), moves) {
        _ if !beside.iter().all(|&cell| map.is_open(cell)) => None,
        (0, 1, _) | (1, 0, _) => Some(1.0),
        (1, 1, Moves::Eight) => Some(SQRT_2),
        _ => None,
    }
}

fn dijkstra(map: &Map, moves: Moves, start: Point) -> HashMap<Point, f64> {
    let (mut settled, mut open) = (HashMap::new(), vec![(0.0_f64, start)]);
    while let Some(nearest) = open.iter().position_min_by(|a, b| a.0.total_cmp(&b.0)) {
        let (distance, cell) = open.swap_remove(nearest);
        if !settled.contains_key(&cell) {
            for next in iproduct!(-1..=1, -1..=1).map(|(x, y)| cell + Point::new(x, y)) {
                let step =
                    step_length(map, moves, cell, next).filter(|_| !settled.contains_key(&next));
                open.extend(step.map(|step| (distance + step, next)));
            }
            settled.insert(cell, distance);
        }
    }
    settled
}

fn assert_walks(map: &Map, moves: Moves, route: &Route, (from, to): (Point, Point), length: f64) {
    let cells = route.cells().collect_vec();
    assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
    let steps = cells.iter().tuple_windows().map(|(&a, &b)| step_length(map, moves, a, b));
    let walked: f64 = steps.sum::<Option<_>>().expect("every step is legal");
    assert!((walked - length).abs() < 1e-6, "{from} -> {to}: walked {walked}, not {length}");
    assert!((route.length().value() - length).abs() < 1e-6 && (route.cost - length).abs() < 1e-6);
    let turns = cells.iter().tuple_windows().filter(|&(&a, &b, &c)| b - a != c - b).map(|it| *it.1);
    assert_eq!(
        route.turning_points(),
        [from].into_iter().chain(turns).chain([to]).dedup().collect_vec()
    );
}

fn routers(map: &Map, moves: Moves) -> Vec<Router> {
    let named = Technique::ALL.iter().map(|&way| Router::with_technique(map, moves, way).unwrap());
    named.chain([Router::new(map, moves)]).collect()
}

fn assert_agrees_with_dijkstra(map: &Map, starts: &[Point], goals: &[Point]) {
    for moves in BOTH {
        let routers = routers(map, moves);
        for &from in starts {
            let distances = dijkstra(map, moves, from);
            for (router, &to) in iproduct!(&routers, goals) {
                match (router.route(from, to), distances.get(&to)) {
                    (Ok(route), Some(&length)) => {
                        assert_walks(map, moves, &route, (from, to), length);
                    }
                    (found, expected) => {
                        assert_eq!(
                            (found, expected),
                            (Err(RouteError::NoRoute), None),
                            "{router:?}"
                        );
                    }
                }
            }
        }
    }
}

/// Noise, blocks and diagonal walls, in any mix.
fn maps() -> impl Strategy<Value = Map> {
    let long =
        prop::sample::select(vec![1, 2, 3, 17, 40, 55, 56, 57, 63, 64, 65, 113, 127, 128, 129]);
    let shapes = prop::collection::vec((0..3, 0..130_i64, 0..130_i64, 1..14_i64, 1..9_i64), 0..25);
    let noise = prop::sample::select(vec![0, 0, 2, 10, 25, 40]);
    (long, 1..30_usize, any::<bool>(), shapes, noise).prop_perturb(
        |(a, b, tall, shapes, noise), mut rng| {
            let (width, height) = if tall { (b, a) } else { (a, b) };
            let in_shape = |cell: Point| {
                shapes.iter().any(|&(kind, x, y, long, short)| {
                    let Point { x, y } = cell - Point::new(x % width as i64, y % height as i64);
                    (0..long).contains(&x)
                        && [(0..short).contains(&y), x == y, x == -y][kind as usize]
                })
            };
            Map::from_fn(width, height, |cell| !in_shape(cell) && rng.next_u32() % 100 >= noise)
                .unwrap()
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn every_technique_agrees_with_dijkstra(map in maps(), picks in any::<[prop::sample::Index; 32]>()) {
        let cells = iproduct!(0..map.width() as i64, 0..map.height() as i64);
        let open = cells.map(|(x, y)| Point::new(x, y)).filter(|&cell| map.is_open(cell)).collect_vec();
        prop_assume!(!open.is_empty());
        let ends = picks.map(|pick| *pick.get(&open));
        assert_agrees_with_dijkstra(&map, &ends[..3], &ends);
    }
}

/// So many corners that `Hubs` contracts the graph instead of labelling it.
#[test]
fn a_large_map_of_noise_agrees_with_dijkstra() {
    let map = Map::from_fn(380, 340, |cell| hash(cell) >= 220).unwrap();
    let is_contracted = |map: &Map, moves| {
        let router = Router::with_technique(map, moves, Technique::Hubs).unwrap();
        format!("{router:?}").contains("Hubs by contraction")
    };
    let corner = Map::from_fn(40, 40, |cell| map.is_open(cell)).unwrap();
    assert!(BOTH.iter().all(|&moves| is_contracted(&map, moves) && !is_contracted(&corner, moves)));
    let ends = (0..150).map(|n| Point::new(n * 173 % 380, n * 97 % 340));
    let ends = ends.filter(|&cell| map.is_open(cell)).collect_vec();
    assert_agrees_with_dijkstra(&map, &ends[..2], &ends);
}

/// Routes too long for the landmarks' distances to hold, with many corners in sight of their ends.
#[test]
fn a_winding_road_with_scattered_walls_has_the_same_lengths_by_every_technique() {
    let is_fence = |cell: Point| cell.y % 7 == 6 && cell.x != cell.y / 7 % 2 * 899;
    let is_rock = |cell: Point| (1..899).contains(&cell.x) && hash(cell) < 4;
    let map = Map::from_fn(900, 600, |cell| !is_fence(cell) && !is_rock(cell)).unwrap();
    for (moves, routers) in BOTH.map(|moves| (moves, routers(&map, moves))) {
        for Query { from, to, .. } in
            queries(&map, 12).into_iter().chain([Query::new(Point::new(0, 0), Point::new(0, 599))])
        {
            let length = routers[0].length(from, to).unwrap().value();
            for router in &routers {
                assert_walks(&map, moves, &router.route(from, to).unwrap(), (from, to), length);
            }
        }
    }
}

/// Corridors one cell wide. Each junction opens to its north or its west, and a few to both.
fn maze() -> Map {
    let is_open = |at: Point| match (at.x % 2, at.y % 2) {
        (0, 0) => true,
        (1, 0) => at.y == 0 || hash(Point::new(at.x + 1, at.y)) < 520,
        (0, 1) => at.x == 0 || hash(Point::new(at.x, at.y + 1)) >= 480,
        _ => false,
    };
    Map::from_fn(201, 201, is_open).unwrap()
}

#[test]
fn a_maze_with_loops_agrees_with_dijkstra() {
    let (map, ends) = (maze(), queries(&maze(), 100).iter().map(|query| query.to).collect_vec());
    assert_agrees_with_dijkstra(&map, &ends[..2], &ends);
}

/// A number below 1,000 that looks random.
fn hash(cell: Point) -> i64 {
    ((cell.x * 7919 + cell.y * 104_729).pow(2) % 1_000_003) % 1000
}

fn queries(map: &Map, count: usize) -> Vec<Query> {
    let (width, height) = (map.width() as i64, map.height() as i64);
    let cells =
        (0..).map(|n: i64| Point::new(n * n * 173 % 10_007 % width, n * 3571 % 10_009 % height));
    let ends = cells.filter(|&cell| map.is_open(cell)).tuples();
    ends.map(|(from, to)| Query::new(from, to)).take(count).collect()
}

#[test]
fn the_default_suits_the_map_and_the_work() {
    use Technique::{Bitmask, Corridors, Hubs, Jps, JpsPlus};
    let noise = |side, walls| Map::from_fn(side, side, |cell| hash(cell) >= walls).unwrap();
    let is_wall = |x: i64, y: i64| x % 32 == 31 && y % 32 != x / 32 * 7 % 31;
    let rooms = Map::from_fn(615, 615, |at| !is_wall(at.x, at.y) && !is_wall(at.y, at.x)).unwrap();
    let open_on_the_left = Map::from_fn(615, 300, |cell| cell.x < 60 || hash(cell) >= 200).unwrap();
    assert_eq!(Router::new(&maze(), Moves::Four).technique(), Corridors);
    for (map, count, expected) in [
        (maze(), 3, Bitmask),
        (maze(), 300, Corridors),
        (noise(1024, 2), 60_000, JpsPlus),
        (noise(2048, 2), 60_000, JpsPlus),
        (noise(128, 250), 3, Bitmask),
        (noise(128, 250), 300, Bitmask),
        (noise(128, 250), 60_000, Hubs),
        (open_on_the_left, 3, Bitmask),
        (open(256, 256), 3, Jps),
        (rooms.clone(), 100, Jps),
        (rooms, 60_000, Hubs),
    ] {
        let router = Router::for_queries(&map, Moves::Eight, &queries(&map, count));
        assert_eq!(router.technique(), expected, "{count} queries on {map:?}");
    }
}

/// The components of a narrow map are found by its columns, and those of a wide one by its rows.
#[test]
fn narrow_maps_in_several_parts_agree_with_dijkstra() {
    for width in [1, 2, 7, 15, 16, 17] {
        let map = Map::from_fn(width, 90, |at| at.y % 30 != 20 && hash(at) % 5 != 0).unwrap();
        let ends =
            queries(&map, 20).iter().map(|it| it.from).filter(|&at| map.is_open(at)).collect_vec();
        assert_agrees_with_dijkstra(&map, &ends, &ends);
    }
}

#[test]
fn a_straight_route_on_an_open_map_stays_straight() {
    let (from, to) = (Point::new(0, 1), Point::new(4, 1));
    for router in BOTH.into_iter().flat_map(|moves| routers(&open(5, 3), moves)) {
        let route = router.route(from, to).unwrap();
        assert_eq!(route.turning_points(), [from, to]);
        assert_eq!(route.length(), Length { straight: 4, diagonal: 0 });
    }
}

fn open(width: usize, height: usize) -> Map {
    Map::from_fn(width, height, |_| true).unwrap()
}

#[test]
fn corner_to_corner_backward_on_an_open_map() {
    for (moves, expected) in [(Moves::Four, "4.000"), (Moves::Eight, "2.828")] {
        for router in routers(&open(3, 3), moves) {
            let length = router.length(Point::new(2, 2), Point::new(0, 0)).unwrap();
            assert_eq!(format!("{length:.3}"), expected);
        }
    }
}

#[test]
fn a_query_gives_the_same_route_after_100_000_others() {
    let map: Map = ".....\n.##..\n...#.\n.....".parse().unwrap();
    for router in routers(&map, Moves::Eight) {
        let ask = || router.route(Point::new(0, 0), Point::new(4, 3)).unwrap();
        let first = ask();
        assert_eq!(ask(), first);
        for n in 0..100_000 {
            router.route(Point::new(n % 5, 3), Point::new(n / 5 % 5, 0)).unwrap();
        }
        assert_eq!(ask(), first);
    }
}

#[test]
fn each_failure_has_its_own_error() {
    let router = Router::new(&".#.".parse().unwrap(), Moves::Eight);
    let to = |x| router.length(Point::new(0, 0), Point::new(x, 0));
    assert_eq!(to(1), Err(RouteError::Wall(Point::new(1, 0))));
    assert_eq!(to(2), Err(RouteError::NoRoute));
    assert_eq!(to(-1), Err(RouteError::OffMap(Point::new(-1, 0))));
}

#[test]
fn threads_share_one_router() {
    let router = Router::new(&open(50, 50), Moves::Four);
    std::thread::scope(|scope| {
        for x in 0..4 {
            let router = &router;
            scope.spawn(move || {
                for y in (0..50).cycle().take(500) {
                    let length = router.length(Point::new(0, 0), Point::new(x, y)).unwrap();
                    assert_eq!(length.straight, (x + y) as u64);
                }
            });
        }
    });
}

#[test]
fn jumps_longer_than_the_table_holds_still_arrive() {
    let map = Map::from_fn(100_000, 3, |cell| cell != Point::new(70_000, 1)).unwrap();
    for router in
        routers(&map, Moves::Eight).into_iter().chain(routers(&open(100_000, 3), Moves::Eight))
    {
        let length = router.length(Point::new(0, 1), Point::new(99_999, 2));
        assert_eq!(length, Ok(Length { straight: 99_998, diagonal: 1 }), "{router:?}");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn a_corridor_winding_through_4096_by_4096_cells_does_not_overflow() {
    let gap = |y: i64| if y % 4 == 1 { 4095 } else { 0 };
    let map = Map::from_fn(4096, 4096, |cell| cell.y % 2 == 0 || cell.x == gap(cell.y)).unwrap();
    for (moves, &technique) in iproduct!(BOTH, Technique::ALL) {
        let router = Router::with_technique(&map, moves, technique).unwrap();
        // 2048 rows of 4095 steps, with two steps down between each and the next.
        let expected = Length { straight: 2048 * 4095 + 2047 * 2, diagonal: 0 };
        assert_eq!(router.length(Point::new(0, 0), Point::new(0, 4094)), Ok(expected));
    }
}

#[test]
fn hubs_declines_a_map_with_too_many_corners() {
    let pillars = Map::from_fn(2000, 2000, |cell| cell.x % 2 == 0 || cell.y % 2 == 0).unwrap();
    let refusal = Router::with_technique(&pillars, Moves::Eight, Technique::Hubs).unwrap_err();
    assert!(refusal.to_string().contains("over 500000 wall corners"), "{refusal}");
}

#[test]
#[ignore = "needs TWISTY_DATA"]
fn every_technique_matches_the_shared_scenarios() {
    let scenarios = common::data_files("maps", "scen");
    for path in scenarios.iter().filter(|path| !path.ends_with("battleground.map.scen")) {
        let map: Map = common::read(path.with_extension("")).parse().unwrap();
        let queries = Scenario::read(&common::read(path), &map, "").unwrap().queries;
        let mut all = routers(&map, Moves::Eight);
        all.push(Router::for_queries(&map, Moves::Eight, &queries));
        // The searches that expand every cell would take minutes over all the rows.
        let is_slow = |it: &Router| matches!(it.technique(), Technique::Naive | Technique::Bitmask);
        let runs = all.iter().flat_map(|it| {
            iproduct!([it], queries.iter().step_by(if is_slow(it) { 16 } else { 1 }))
        });
        for (router, Query { from, to, expected, .. }) in runs {
            let length = router.length(*from, *to).unwrap().value();
            assert!(
                (length - expected.unwrap()).abs() < 0.006,
                "{path:?} {router:?} {from} -> {to}"
            );
        }
    }
}
