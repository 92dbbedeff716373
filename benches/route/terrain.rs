//! `TerrainRouter` beside the peer, in one pass with a new router.

use itertools::{Itertools, iproduct};
use twisty_grids::route::{Corners, Moves, Query, Terrain, TerrainRouter};
use twisty_grids::utils::Point;

use crate::common::{Random, best_of, timed};
use crate::peer::Peer;

pub const SIDE: usize = 512;
const QUERIES: usize = 60;
const CHANGES: usize = 100_000;
const PATCH: usize = 16;

/// Random costs from 1 to 9, and square patches of equal cost.
pub fn terrains(random: &mut Random) -> [(&'static str, Terrain); 2] {
    let digits = Terrain::from_fn(SIDE, SIDE, |_| 1 + random.below(9) as u8).unwrap();
    let soils =
        (0..(SIDE / PATCH).pow(2)).map(|_| [1, 1, 2, 3, 5, 9][random.below(6)]).collect_vec();
    let soil = |at: Point| soils[at.y as usize / PATCH * (SIDE / PATCH) + at.x as usize / PATCH];
    [("digits", digits), ("patches", Terrain::from_fn(SIDE, SIDE, soil).unwrap())]
}

pub fn table() {
    println!("\nTerrain with costs\n");
    println!(
        "| terrain | moves | `pathfinding`, µs | ours, µs | speed-up | `new`, µs | `set_cost`, ns |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut random = Random(1);
    let terrains = terrains(&mut random);
    let mut cell = || Point::new(random.below(SIDE) as i64, random.below(SIDE) as i64);
    let queries = (0..QUERIES).map(|_| Query::new(cell(), cell())).collect_vec();
    let doors = (0..CHANGES / 2).map(|_| cell()).collect_vec();
    for ((name, ground), moves) in iproduct!(&terrains, [Moves::Four, Moves::Eight]) {
        let peer = Peer::new(ground);
        let prepare = || TerrainRouter::new(ground.clone(), moves, Corners::Never);
        let (mut theirs, mut ours) = (f64::INFINITY, f64::INFINITY);
        // Each router lives to the end, so that the next one's memory is fresh.
        let mut routers = [(); 2].map(|()| prepare());
        for (router, call) in
            routers.iter().zip([Peer::by_pairs::<false>, Peer::by_indices::<false>])
        {
            let cost = |query: &Query| call(&peer, query, moves);
            let (their_pass, expected) = timed(|| queries.iter().map(cost).sum::<f64>());
            let cost = |query: &Query| router.route(query.from, &[query.to]).unwrap().cost;
            let (our_pass, found) = timed(|| queries.iter().map(cost).sum::<f64>());
            assert!((found - expected).abs() < 0.1, "{name} differs");
            (theirs, ours) = (theirs.min(their_pass), ours.min(our_pass));
        }
        let router = &mut routers[0];
        let new = best_of(5, prepare);

        let shut_and_open = || {
            iproduct!([0, 1], &doors)
                .for_each(|(cost, &door)| router.set_cost(door, cost).unwrap());
        };
        let change = timed(shut_and_open).0 / CHANGES as f64;
        let micros = |seconds: f64| seconds * 1e6 / QUERIES as f64;
        print!("| {name} | {moves:?} | {:.0} | {:.0} |", micros(theirs), micros(ours));
        print!(" **{:.1}** | {:.0} |", theirs / ours, new * 1e6);
        println!(" {:.0} |", change * 1e9);
    }
}
