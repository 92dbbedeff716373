//! Day 15's picture: the map, a route, and either the cells' costs or those that the search expanded.

use itertools::Itertools;
use twisty_grids::route::{Map, Moves, Problem, Query, Technique};
use twisty_grids::utils::Grid;

use super::engine::{self, Engine};
use crate::puzzles::request::{Drawn, Request};
use crate::render::picture::{Dot, Ink, Key, Picture, Tile};
use crate::shell::console::plural;
use crate::shell::exit::Fault;
use crate::shell::variant;

/// More goals than this would hide the map.
const MARKED_GOALS: usize = 100;

pub fn draw(request: &Request<'_>) -> Result<Drawn, Fault> {
    let Problem { map, queries, .. } = request.parse(str::parse)?;
    let query = request.pick(&queries, "query")?;
    let moves = if request.part == 1 { Moves::Four } else { Moves::Eight };
    let technique = variant::find(request.variant, Technique::ALL)
        .map_err(|it| it.during("only a technique of `route` can be drawn"))?;
    let engine = Engine::on_even_ground(engine::router(&map, moves, technique, &queries)?, moves);
    Ok(search(request.name, &map, &engine, query))
}

pub fn search(name: &str, map: &Map, engine: &Engine, query: &Query) -> Drawn {
    let terrain = engine.terrain().filter(|terrain| terrain.highest_cost() > 1);
    let highest = terrain.map_or(1, twisty_grids::route::Terrain::highest_cost);
    let mut tiles =
        Grid::from_fn(map.width(), map.height(), |cell| match terrain.map(|it| it.cost(cell)) {
            _ if !map.is_open(cell) => Tile::Wall,
            Some(cost @ 2..) => {
                Tile::Rough((usize::from(cost - 1) * 255 / usize::from(highest - 1)) as u8)
            }
            _ => Tile::Floor,
        });
    // Counting first saves a list of the cells, which could be many times the size of the map.
    let (mut expanded, mut step) = (0, 0);
    let found = engine.find(query, Some(&mut |_| expanded += 1));
    let shade = if terrain.is_some() {
        (Key::Tile(Tile::Rough(255)), format!("costs up to {highest}"))
    } else {
        let mut shade = |cell| {
            tiles[cell] = Tile::reached(step, expanded);
            step += 1;
        };
        _ = engine.find(query, Some(&mut shade));
        (
            Key::Tile(Tile::Reached(128)),
            format!("{} expanded {}", engine.technique(), plural(expanded, "cell")),
        )
    };

    let reached = found.iter().filter(|it| it.reached).find_map(|it| it.turning_points().last());
    let goals = reached.into_iter().chain(engine.goals(query)).unique().take(MARKED_GOALS);
    let query = Query::new(query.from, reached.copied().unwrap_or(query.to));
    let mut picture = Picture::new(format!("{name}: {query}"), tiles);
    picture.legend.extend([(Key::Tile(Tile::Wall), "wall".into()), shade]);
    if let Ok(found) = &found {
        let cost = terrain.map_or(String::new(), |_| format!(", costs {:.3}", found.cost));
        let short = if found.reached { "" } else { ", as near as it gets" };
        picture.add_route(
            found.turning_points().to_vec(),
            format!("route, {:.3} long{cost}{short}", found.length()),
        );
    }
    picture.dots.push(Dot { at: query.from, label: 'S', ink: Ink::Start });
    picture.dots.extend(goals.map(|&at| Dot { at, label: 'E', ink: Ink::Goal }));
    Drawn { picture, failure: found.as_ref().err().map(|error| format!("{query}: {error}")) }
}
