//! `TerrainRouter` beside the peer, in one pass with a new router, whose preparation is counted.

use itertools::{Itertools, iproduct};
use twisty_grids::route::{Corners, Moves, Query, Terrain, TerrainRouter};
use twisty_grids::utils::Point;

use crate::common::{Random, geometric_mean, timed};
use crate::peer::Peer;

pub const SIDE: usize = 512;
const FEW: usize = 60;
const CHANGES: usize = 100_000;

/// Random costs from 1 to 9, and square patches of equal cost.
pub fn terrains(random: &mut Random) -> [(&'static str, Terrain); 3] {
    let digits = Terrain::from_fn(SIDE, SIDE, |_| 1 + random.below(9) as u8).unwrap();
    let mut patches = |side: usize| {
        let across = SIDE.div_ceil(side);
        let soils = (0..across * across).map(|_| [1, 1, 2, 3, 5, 9][random.below(6)]).collect_vec();
        let soil = |at: Point| soils[at.y as usize / side * across + at.x as usize / side];
        Terrain::from_fn(SIDE, SIDE, soil).unwrap()
    };
    [("digits", digits), ("patches of 8", patches(8)), ("patches of 40", patches(40))]
}

pub fn table() {
    println!("\nTerrain with costs: speed-up over the faster peer / ms to prepare / ms in all\n");
    let mut random = Random(1);
    let terrains = terrains(&mut random);
    let mut cell = || Point::new(random.below(SIDE) as i64, random.below(SIDE) as i64);
    println!("| moves | queries | {} | mean |", terrains.iter().map(|it| it.0).join(" | "));
    println!("|---|---|---|---|---|---|");
    for (moves, count) in [(Moves::Four, FEW), (Moves::Eight, FEW), (Moves::Eight, 2000)] {
        let queries = (0..count).map(|_| Query::new(cell(), cell())).collect_vec();
        print!("| {moves:?} | {count} |");
        let speedups = terrains.each_ref().map(|(_, terrain)| compare(terrain, moves, &queries));
        println!(" **{:.1}×** |", geometric_mean(&speedups));
    }

    let mut router = TerrainRouter::new(terrains[0].1.clone(), Moves::Eight, Corners::Never);
    router.prepare_for(FEW);
    let changes = iproduct!([0, 1], (0..CHANGES / 2).map(|_| cell()).collect_vec());
    let (time, ()) = timed(|| changes.for_each(|(cost, at)| router.set_cost(at, cost).unwrap()));
    println!("\n`set_cost` takes {:.0} ns.", time * 1e9 / CHANGES as f64);
}

fn compare(terrain: &Terrain, moves: Moves, queries: &[Query]) -> f64 {
    let peer = Peer::new(terrain);
    let pass = |call: fn(&Peer, &Query, Moves) -> f64, queries: &[Query]| {
        timed(|| queries.iter().map(|query| call(&peer, query, moves)).sum::<f64>())
    };
    let calls = [Peer::by_pairs::<false>, Peer::by_indices::<false>];
    let [pairs, indices] = calls.map(|call| pass(call, &queries[..FEW]).0);
    let (theirs, expected) = pass(calls[usize::from(indices < pairs)], queries);

    let (prepare, router) = timed(|| {
        let mut router = TerrainRouter::new(terrain.clone(), moves, Corners::Never);
        router.prepare_for(queries.len());
        router
    });
    let cost = |query: &Query| router.route(query.from, &[query.to]).unwrap().cost;
    let (search, found) = timed(|| queries.iter().map(cost).sum::<f64>());
    assert!((found - expected).abs() < 1e-6 * expected, "{found} is not {expected}");
    let ours = prepare + search;
    print!(" {:.1}× / {:.0} / {:.0} |", theirs / ours, prepare * 1e3, ours * 1e3);
    theirs / ours
}
