//! The toolkit, held against slow and obvious oracles, and the examples that are built on it.

#[path = "../../examples/regions.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod regions;
#[path = "../../examples/straight.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod straight;
#[path = "../../examples/turns.rs"]
#[allow(dead_code, reason = "its `main` is not needed")]
mod turns;

use itertools::{Itertools, iproduct};
use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use twisty_grids::route::{Length, Map, Moves, Router, Technique};
use twisty_grids::utils::{Direction, Grid, Neighbors, Point, Search, parameter};

use crate::common;

const NODES: usize = 9;
type Edge = (usize, usize, u64);

fn edges(cost: impl Strategy<Value = u64>) -> impl Strategy<Value = Vec<Edge>> {
    vec((0..NODES, 0..NODES, cost), 0..30)
}

fn any_cost() -> impl Strategy<Value = u64> {
    prop_oneof![4 => 0..3_u64, 2 => 4090..4100_u64, 1 => Just(u64::MAX / 2), 1 => Just(u64::MAX)]
}

/// Bellman and Ford's method: relax every edge until nothing changes.
fn costs(edges: &[Edge], starts: &[usize]) -> [Option<u64>; NODES] {
    let mut costs = std::array::from_fn(|node| starts.contains(&node).then_some(0_u64));
    for (_, &(from, to, step)) in iproduct!(0..NODES, edges) {
        let through = costs[from].and_then(|cost| cost.checked_add(step));
        costs[to] = through.into_iter().chain(costs[to]).min();
    }
    costs
}

fn costs_to(edges: &[Edge], goals: &[usize]) -> [Option<u64>; NODES] {
    costs(&edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect_vec(), goals)
}

/// The best cost, and the nodes whose costs from a start and to a goal add up to it.
fn on_best_paths(edges: &[Edge], starts: &[usize], goals: &[usize]) -> Option<(u64, Vec<usize>)> {
    let (from, to) = (costs(edges, starts), costs_to(edges, goals));
    let through = |node: usize| from[node]?.checked_add(to[node]?);
    let best = (0..NODES).filter_map(through).min()?;
    Some((best, (0..NODES).filter(|&node| through(node) == Some(best)).collect()))
}

fn leaving(edges: &[Edge], node: usize) -> impl Iterator<Item = (usize, u64)> {
    edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
}

fn cost_along(edges: &[Edge], path: &[usize]) -> u64 {
    let step =
        |(&from, &to)| leaving(edges, from).filter(|it| it.0 == to).map(|it| it.1).min().unwrap();
    path.iter().tuple_windows().map(step).sum()
}

fn nodes() -> impl Strategy<Value = Vec<usize>> {
    vec(0..NODES, 0..3)
}

fn small_grid() -> impl Strategy<Value = Grid<u8>> {
    (1..9_usize, 1..9_usize, vec(0..3_u8, 64)).prop_map(|(width, height, cells)| {
        Grid::from_fn(width, height, |Point { x, y }| cells[(8 * y + x) as usize])
    })
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn cheapest_first_is_exact(edges in edges(any_cost()), starts in nodes(), goals in nodes()) {
        let expected = costs(&edges, &starts);
        let mut search = Search::hashed().cheapest_first(starts.clone(), |&it| leaving(&edges, it));
        let yielded = search.by_ref().collect_vec();
        prop_assert!(yielded.is_sorted_by_key(|it| it.1));
        prop_assert_eq!(yielded.len(), expected.iter().flatten().count());
        for (node, cost) in expected.into_iter().enumerate() {
            prop_assert_eq!(search.distance(&node), cost);
            let path = search.path_to(&node).filter(|it| starts.contains(&it[0]) && it.ends_with(&[node]));
            prop_assert_eq!(path.map(|path| cost_along(&edges, &path)), cost);
        }
        let best = search.best_paths(|node| goals.contains(node));
        let best = best.map(|it| (it.cost, it.states.into_iter().sorted().collect()));
        prop_assert_eq!(best, on_best_paths(&edges, &starts, &goals));
    }

    #[test]
    fn any_estimate_that_is_never_too_high_finds_all_best_paths(
        edges in edges(any_cost()), starts in nodes(), goals in nodes(), cuts in vec(1..4_u64, NODES),
    ) {
        let remaining = costs_to(&edges, &goals);
        let best = Search::numbered(2, |&node: &usize| node)
            .cheapest_first(starts.clone(), |&node| leaving(&edges, node))
            .toward(|&node| remaining[node].unwrap_or(u64::MAX) / cuts[node].pow(2))
            .best_paths(|node| goals.contains(node));
        let best = best.map(|it| (it.cost, it.states.into_iter().sorted().collect()));
        prop_assert_eq!(best, on_best_paths(&edges, &starts, &goals));
    }

    #[test]
    fn breadth_first_is_exact(edges in edges(Just(1)), starts in nodes(), goals in nodes()) {
        // The nodes stand far apart on the plane, so that their tiles push each other out.
        let place = |node: usize| Point::new((node as i64 - 4) * 64, i64::MIN + node as i64 % 2);
        let node = |point: &Point| (point.x / 64 + 4) as usize;
        let mut search = Search::plane().breadth_first(starts.iter().copied().map(place), |at| {
            leaving(&edges, node(at)).map(|it| place(it.0))
        });
        let best = search.best_paths(|at| goals.contains(&node(at)));
        let best = best.map(|it| (it.cost, it.states.iter().map(node).sorted().collect()));
        prop_assert_eq!(best, on_best_paths(&edges, &starts, &goals));
        prop_assert!(search.by_ref().is_sorted_by_key(|it| it.1));
        for (end, steps) in costs(&edges, &starts).into_iter().enumerate() {
            prop_assert_eq!(search.distance(&place(end)).map(u64::from), steps);
            let path = search.path_to(&place(end)).map(|it| it.iter().map(node).collect_vec());
            prop_assert_eq!(path.map(|path| cost_along(&edges, &path)), steps);
        }
    }

    #[test]
    fn a_query_searches_as_far_as_it_needs_and_consumes_nothing(
        edges in edges(0..5_u64), starts in nodes(), end in 0..NODES, taken in 0..3_usize,
    ) {
        let cheapest = || Search::hashed().cheapest_first(starts.clone(), |&it| leaving(&edges, it));
        let cost = costs(&edges, &starts)[end];
        prop_assert_eq!(cheapest().path_to(&end).map(|path| cost_along(&edges, &path)), cost);
        let mut search = cheapest();
        let before = search.by_ref().take(taken).collect_vec();
        prop_assert_eq!(search.distance(&end), cost);
        search.best_paths(|&node| node == 0);
        prop_assert_eq!([before, search.collect()].concat(), cheapest().collect_vec());

        let unit = edges.iter().map(|&(from, to, _)| (from, to, 1)).collect_vec();
        let nearest = || {
            Search::hashed().breadth_first(starts.clone(), |&it| leaving(&unit, it).map(|it| it.0))
        };
        let steps = costs(&unit, &starts)[end];
        prop_assert_eq!(nearest().path_to(&end).map(|path| path.len() as u64 - 1), steps);
        let mut search = nearest();
        let before = search.by_ref().take(taken).collect_vec();
        prop_assert_eq!(search.distance(&end).map(u64::from), steps);
        search.best_paths(|&node| node == 0);
        prop_assert_eq!([before, search.collect()].concat(), nearest().collect_vec());
    }

    #[test]
    fn regions_are_what_a_flood_reaches(grid in small_grid()) {
        let flood = |first: Point| {
            let alike = |at: Point| Neighbors::straight(|step| grid.get(at + step) == Some(&grid[at]));
            pathfinding::prelude::bfs_reach(first, |&at| alike(at).around(at)).sorted().collect_vec()
        };
        prop_assert_eq!(grid.regions(|a, b| a == b), grid.points().map(flood).unique().collect_vec());
    }

    #[test]
    fn distances_are_those_of_the_nearest_source(grid in small_grid()) {
        let map = Map::from_fn(grid.width(), grid.height(), |at| grid[at] > 0).unwrap();
        let sources = grid.points().filter(|&at| grid[at] > 0).step_by(9).collect_vec();
        for moves in [Moves::Four, Moves::Eight] {
            let router = Router::with_technique(&map, moves, Technique::Naive).unwrap();
            let distances = map.distances(sources.clone(), moves).unwrap();
            for at in grid.points() {
                let lengths = sources.iter().flat_map(|&source| router.length(source, at));
                let nearest = lengths.map(Length::value).fold(f64::INFINITY, f64::min);
                prop_assert_eq!(format!("{:.9}", distances[at]), format!("{nearest:.9}"));
            }
            let lengths = || distances.iter().map(|(_, length)| length);
            let distinct = lengths().unique_by(|length| format!("{length:.9}")).count();
            prop_assert_eq!(lengths().unique_by(|length| length.to_bits()).count(), distinct);
        }
    }
}

#[test]
fn the_examples_give_the_answers_worked_out_by_hand() {
    // Along the top and down the right: seven steps and one turn.
    assert_eq!(turns::solve(&Grid::bytes(turns::SAMPLE).unwrap()), Some((57, 8)));
    // Round either side of the wall: six steps and four turns.
    assert_eq!(turns::solve(&Grid::bytes("#...#\nS.#.E\n#...#").unwrap()), Some((206, 10)));
    // The ring of w has 12 fences outside and 4 inside.
    assert_eq!(regions::solve(&Grid::chars(regions::SAMPLE).unwrap()), (4, 16));
    // Two along the top, a dip through 5 and 2, and five ones.
    assert_eq!(straight::solve(&Grid::digits(straight::SAMPLE).unwrap()), Some(14));
}

#[test]
fn points_and_directions_do_arithmetic() {
    let mut point: Point = "(-3, -4)".parse().unwrap();
    point += Direction::from_char('^').unwrap();
    point -= Point::new(1, 0);
    point *= 2;
    assert_eq!(-point, Point::new(8, 10));
    assert!(Point::new(9, 0) < Point::new(0, 1));
    assert_eq!(">RE".chars().map(Direction::from_char).collect_vec(), [Some(Direction::East); 3]);
    for direction in Direction::ALL {
        let Point { x, y } = direction.offset();
        assert_eq!(direction.right().offset(), Point::new(-y, x));
        assert_eq!(direction.left().right(), direction);
    }
}

fn panic_message(work: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(work).unwrap_err().downcast().unwrap()
}

#[test]
fn a_search_that_steps_off_its_grid_names_the_point_and_the_callers_line() {
    let grid = Grid::filled(3, 2, ());
    let (line, start) = (line!(), || Search::within(&grid));
    let east = |&at: &Point| [at + Direction::East];
    let message = panic_message(|| start().breadth_first([Point::new(0, 1)], east).for_each(drop));
    assert!(message.starts_with(&format!("the search made at {}:{line}:", file!())), "{message}");
    assert!(message.ends_with("stepped to 3,1, outside its 3x2 grid"), "{message}");
}

/// Cargo sets these variables for a test, which cannot safely set its own.
#[test]
fn a_parameter_is_its_variable_or_else_the_default() {
    assert_eq!(
        parameter("CARGO_PKG_VERSION_MAJOR", 99).to_string(),
        env!("CARGO_PKG_VERSION_MAJOR")
    );
    assert_eq!(parameter("TWISTY_NEVER_SET", 99), 99);
    assert_eq!(
        panic_message(|| _ = parameter("CARGO_PKG_NAME", 7_u8)),
        "CARGO_PKG_NAME is \"twisty-grids\", which is not a valid u8"
    );
}
