//! Routes and fields on terrain, compared with a plain Dijkstra's search.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use twisty_grids::route::{
    Chart, Corners, Legend, Moves, Navigator, Query, Route, RouteError, Rules, Terrain,
    TerrainRouter,
};
use twisty_grids::utils::{Direction, Grid, Point};

use crate::common;

struct World {
    costs: Grid<u8>,
    moves: Moves,
    /// How many walls a diagonal step may pass.
    passes: usize,
}

impl World {
    /// What a step costs, if it is legal.
    fn step(&self, from: Point, to: Point) -> Option<f64> {
        let cost = |at| self.costs.get(at).copied().unwrap_or(0);
        let walls = [Point::new(from.x, to.y), Point::new(to.x, from.y)]
            .into_iter()
            .filter(|&at| cost(at) == 0);
        let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (1, 0) | (0, 1) => 1.0,
            (1, 1) if self.moves == Moves::Eight && walls.count() <= self.passes => {
                std::f64::consts::SQRT_2
            }
            _ => return None,
        };
        (cost(to) > 0).then(|| length * f64::from(cost(to)))
    }

    fn dijkstra(&self, from: Point) -> Grid<f64> {
        let (mut best, mut open) =
            (self.costs.map(|_| f64::INFINITY), self.costs.points().collect_vec());
        best[from] = 0.0;
        while let Some(at) = open.iter().position_min_by(|&&a, &&b| best[a].total_cmp(&best[b])) {
            let here = open.swap_remove(at);
            for next in Direction::ALL.map(|step| here + step) {
                if let Some(step) = self.step(here, next) {
                    best[next] = best[next].min(best[here] + step);
                }
            }
        }
        best
    }

    /// Checks every step of a route from `from`, and returns its end.
    fn walk(&self, route: &Route, from: Point, cost: f64) -> Point {
        let cells = route.cells().collect_vec();
        let walked: f64 =
            cells.iter().tuple_windows().map(|(&a, &b)| self.step(a, b).unwrap()).sum();
        assert!(
            cells[0] == from && (walked - cost).abs() < 1e-6 && (route.cost - cost).abs() < 1e-6,
            "{route:?} is not {cost}"
        );
        cells[cells.len() - 1]
    }
}

/// Checks that no cell with a finite cost in `best` is nearer to a goal than `end` is.
fn assert_nearest(end: Point, goals: &[Point], best: &Grid<f64>) {
    let square = |Point { x, y }| x * x + y * y;
    let crow = |at: Point| goals.iter().map(|&goal| square(goal - at)).min();
    let reachable = best.points().filter(|&at| best[at].is_finite());
    assert_eq!(crow(end), reachable.map(crow).min().unwrap());
}

fn assert_field_matches_routes(world: &World, router: &TerrainRouter, goals: &[Point]) {
    let Ok(field) = router.field(goals) else {
        return assert!(goals.iter().all(|&goal| world.costs[goal] == 0));
    };
    for from in world.costs.points().chain([Point::new(-1, 0), Point::new(0, i64::MAX)]) {
        match (router.route(from, goals), field.cost(from), field.next(from)) {
            (Err(_), None, None) => {}
            (Ok(_), Some(0.0), None) => assert!(goals.contains(&from)),
            (Ok(route), Some(cost), Some(next)) => {
                let by_next = world.step(from, next).unwrap() + field.cost(next).unwrap();
                assert!((cost - route.cost).abs() < 1e-9 && (cost - by_next).abs() < 1e-9);
            }
            other => panic!("from {from}: {other:?}"),
        }
    }
}

fn cost() -> impl Strategy<Value = u8> {
    prop_oneof![3 => Just(0), 3 => Just(2), 3 => 1..10_u8, 1 => Just(255)]
}

fn place() -> impl Strategy<Value = (i64, i64)> {
    (0..90_i64, 0..90_i64)
}

fn goals() -> impl Strategy<Value = Vec<(i64, i64)>> {
    prop_oneof![vec(place(), 1..3), vec(place(), 9..14)]
}

fn queries() -> impl Strategy<Value = Option<usize>> {
    proptest::option::of(prop_oneof![0..200_usize, Just(usize::MAX)])
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn every_route_is_the_cheapest_whatever_has_changed(
        (width, height) in (1..10_i64, 1..10_i64),
        cells in vec(cost(), 81),
        (is_eight, passes) in (any::<bool>(), 0..3_usize),
        rounds in vec((queries(), vec((place(), cost()), 0..4), place(), goals()), 1..5),
    ) {
        let (columns, rows) = (width as usize, height as usize);
        let costs = Grid::from_fn(columns, rows, |at| cells[(9 * at.y + at.x) as usize]);
        let terrain = Terrain::from_fn(columns, rows, |at| costs[at]).unwrap();
        let moves = if is_eight { Moves::Eight } else { Moves::Four };
        let corners = [Corners::Never, Corners::One, Corners::Both][passes];
        let mut router = TerrainRouter::new(terrain, moves, corners);
        let mut world = World { costs, moves, passes };
        let point = |(x, y): (i64, i64)| Point::new(x % width, y % height);
        for (queries, changes, from, goals) in rounds {
            if let Some(queries) = queries {
                router.prepare_for(queries);
            }
            for (at, cost) in changes {
                world.costs[point(at)] = cost;
                router.set_cost(point(at), cost).unwrap();
            }
            let (from, goals) = (point(from), goals.into_iter().map(point).collect_vec());
            let (route, closest) = (router.route(from, &goals), router.closest(from, &goals));
            assert_field_matches_routes(&world, &router, &goals);
            if world.costs[from] == 0 {
                prop_assert!(route.is_err() && closest.is_err());
                continue;
            }
            let (best, closest) = (world.dijkstra(from), closest.unwrap());
            let cheapest = goals.iter().map(|&goal| best[goal]).fold(f64::INFINITY, f64::min);
            prop_assert_eq!([route.is_ok(), closest.reached], [cheapest.is_finite(); 2]);
            if let Ok(route) = route {
                let ends = [route, closest].map(|it| world.walk(&it, from, cheapest));
                prop_assert!(ends.iter().all(|end| goals.contains(end)));
            } else {
                let end = world.walk(&closest, from, best[closest.cells().last().unwrap()]);
                assert_nearest(end, &goals, &best);
            }
        }
    }
}

/// A search takes short cuts inside a patch of one cost, which the terrains above seldom have.
#[test]
fn routes_across_patches_are_the_cheapest() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for round in 0..120 {
        let (width, height, side) = (3 + below(20), 3 + below(20), 3 + below(9) as i64);
        let soils = Grid::from_fn(8, 8, |_| [0, 1, 1, 1, 2, 2, 3, 9][below(8)]);
        let costs = Grid::from_fn(width, height, |at| match below(60) {
            speck @ 0..3 => speck as u8,
            _ => soils[Point::new(at.x / side, at.y / side)],
        });
        let (moves, passes) = ([Moves::Four, Moves::Eight][round % 2], round % 3);
        let corners = [Corners::Never, Corners::One, Corners::Both][passes];
        let terrain = Terrain::from_fn(width, height, |at| costs[at]).unwrap();
        let mut router = TerrainRouter::new(terrain, moves, corners);
        router.prepare_for([0, usize::MAX][below(2)]);
        let mut world = World { costs, moves, passes };
        let mut cell = || Point::new(below(width) as i64, below(height) as i64);
        let (from, others) = (cell(), [(); 9].map(|()| cell()));
        for (at, cost) in [(cell(), 0), (cell(), 9), (from, world.costs[from].max(1))] {
            world.costs[at] = cost;
            router.set_cost(at, cost).unwrap();
        }
        let best = world.dijkstra(from);
        for to in best.points() {
            let closest = router.closest(from, &[to]).unwrap();
            assert_eq!(closest.reached, best[to].is_finite());
            let end = world.walk(&closest, from, best[closest.cells().last().unwrap()]);
            assert_nearest(end, &[to], &best);
            let goals = [&[to], &others[..[0, 1, 9][round / 6 % 3]]].concat();
            let cheapest = goals.iter().map(|&goal| best[goal]).fold(f64::INFINITY, f64::min);
            if cheapest.is_finite() {
                let route = router.route(from, &goals).unwrap();
                assert!(goals.contains(&world.walk(&route, from, cheapest)));
            }
        }
    }
}

/// The maps span many of the flood fill's tiles, and have about as many walls as it takes to split
/// them. `closest` searches without the flood fill.
#[test]
fn a_route_is_refused_exactly_when_walls_shut_the_goal_in() {
    let (mut random, mut outcomes) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), [0; 2]);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for (corners, walls) in
        [(Corners::Never, 38), (Corners::One, 38), (Corners::Both, 55)].repeat(40)
    {
        let (width, height) = (1 + below(40), 1 + below(40));
        let terrain = Terrain::from_fn(width, height, |_| (below(100) >= walls).into());
        let mut router = TerrainRouter::new(terrain.unwrap(), Moves::Eight, corners);
        let mut cell = || Point::new(below(width) as i64, below(height) as i64);
        for round in 0..60 {
            let (door, goals) = (cell(), [cell(), cell()]);
            router.set_cost(door, round % 2).unwrap();
            for from in [cell(), cell(), cell()] {
                let goals = &goals[usize::from(round % 3 > 0)..];
                let is_reached = router.closest(from, goals).is_ok_and(|route| route.reached);
                assert_eq!(router.route(from, goals).is_ok(), is_reached);
                outcomes[usize::from(is_reached)] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}

#[test]
fn a_shut_in_goal_is_refused_without_a_search() {
    let text = "..........#...\n..........#.~.\n..........####";
    let chart = Chart::read(text, &Legend::default().cost('~', 2)).unwrap();
    let navigator = Navigator::new(&chart, Rules::default(), &[]).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(13, 0));
    assert_eq!(navigator.route(&query, |at| panic!("expanded {at}")), Err(RouteError::NoRoute));
}

#[test]
fn threads_share_a_router() {
    let router =
        TerrainRouter::new(Terrain::from_fn(50, 1, |_| 3).unwrap(), Moves::Four, Corners::Never);
    std::thread::scope(|scope| {
        for x in 0..8 {
            let router = &router;
            scope.spawn(move || {
                assert_eq!(
                    router.route(Point::new(x, 0), &[Point::new(49, 0)]).unwrap().cost as i64,
                    3 * (49 - x)
                );
            });
        }
    });
}
