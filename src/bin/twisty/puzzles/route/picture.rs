//! Day 15's picture: the map, a route, and the cells that the search expanded.

use twisty_grids::route::{Map, Moves, Problem, Query, Router, Technique};
use twisty_grids::utils::Grid;

use crate::puzzles::request::{Drawn, Request};
use crate::render::picture::{Dot, Ink, Key, Picture, Tile};
use crate::shell::console::plural;
use crate::shell::exit::Fault;
use crate::shell::variant;

pub fn draw(request: &Request<'_>) -> Result<Drawn, Fault> {
    let Problem { map, queries, .. } = request.parse(str::parse)?;
    let query = request.pick(&queries, "query")?;
    let moves = if request.part == 1 { Moves::Four } else { Moves::Eight };
    let router = prepare(&map, moves, variant::find(request.variant, Technique::ALL)?, &queries)?;
    Ok(search(request.name, &map, &router, query))
}

/// A router with the technique asked for, or with the best for `queries`.
pub fn prepare(
    map: &Map,
    moves: Moves,
    technique: Option<Technique>,
    queries: &[Query],
) -> Result<Router, Fault> {
    match technique {
        Some(technique) => Router::with_technique(map, moves, technique).map_err(Fault::failed),
        None => Ok(Router::for_queries(map, moves, queries)),
    }
}

pub fn search(name: &str, map: &Map, router: &Router, query: &Query) -> Drawn {
    let mut tiles = Grid::from_fn(map.width(), map.height(), |cell| {
        if map.is_open(cell) { Tile::Floor } else { Tile::Wall }
    });
    // Counting first saves a list of the cells, which could be many times the size of the map.
    let (mut expanded, mut step) = (0, 0);
    let route = router.trace(query.from, query.to, |_| expanded += 1);
    _ = router.trace(query.from, query.to, |cell| {
        tiles[cell] = Tile::reached(step, expanded);
        step += 1;
    });

    let mut picture = Picture::new(format!("{name}: {query}"), tiles);
    let work = format!("{} expanded {}", router.technique(), plural(expanded, "cell"));
    picture
        .legend
        .extend([(Key::Tile(Tile::Wall), "wall".into()), (Key::Tile(Tile::Reached(128)), work)]);
    if let Ok(route) = &route {
        picture.add_route(
            route.turning_points().to_vec(),
            format!("route, {:.3} long", route.length()),
        );
    }
    picture.dots.push(Dot { at: query.from, label: 'S', ink: Ink::Start });
    picture.dots.push(Dot { at: query.to, label: 'E', ink: Ink::Goal });
    Drawn { picture, failure: route.err().map(|error| format!("{query}: {error}")) }
}
