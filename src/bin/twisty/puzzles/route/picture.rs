//! Day 15's picture: the map, a route, and either the cells' costs or the cells that were expanded.

use itertools::Itertools;
use twisty_grids::route::{
    Chart, Moves, Navigator, Problem, Query, Route, RouteError, Rules, Technique,
};
use twisty_grids::utils::Grid;

use crate::puzzles::request::{Drawn, Request};
use crate::puzzles::timing::timed;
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
    let (chart, rules) = (Chart::from(&map), Rules { moves, technique, ..Rules::default() });
    let navigator = Navigator::new(&chart, rules, &queries).map_err(Fault::failed)?;
    let (picture, route, _) = search(request.name, &chart, &navigator, query);
    Ok(Drawn { picture, failure: route.err().map(|error| format!("{query}: {error}")) })
}

/// Searches for one route. Returns its picture, the route, and the nanoseconds that the search took.
pub fn search(
    name: &str,
    chart: &Chart,
    navigator: &Navigator,
    query: &Query,
) -> (Picture, Result<Route, RouteError>, u64) {
    let terrain = chart.terrain();
    let (width, height, highest) = (terrain.width(), terrain.height(), terrain.highest_cost());
    // For each cell, how many expansions there had been when it was last expanded.
    let (mut order, mut expanded) = (Grid::filled(width, height, 0_u32), 0);
    let (route, nanoseconds) = timed(|| {
        navigator.route(query, |cell| {
            expanded += 1;
            order[cell] = expanded as u32;
        })
    });
    let tiles = Grid::from_fn(width, height, |cell| match (terrain.cost(cell), order[cell]) {
        (cost @ 2.., _) => Tile::Rough((u32::from(cost - 1) * 255 / u32::from(highest - 1)) as u8),
        (_, step @ 1..) if highest <= 1 => Tile::reached(step as usize - 1, expanded),
        (0, _) => Tile::Wall,
        _ => Tile::Floor,
    });
    let shade = if highest > 1 {
        (Key::Tile(Tile::Rough(255)), format!("costs up to {highest}"))
    } else {
        let meaning = format!("{} expanded {}", navigator.technique(), plural(expanded, "cell"));
        (Key::Tile(Tile::Reached(128)), meaning)
    };

    let reached = route.iter().filter(|it| it.reached).find_map(|it| it.turning_points().last());
    let goals = reached.into_iter().chain(navigator.goals(query)).unique().take(MARKED_GOALS);
    let query = Query::new(query.from, reached.copied().unwrap_or(query.to));
    let mut picture = Picture::new(format!("{name}: {query}"), tiles);
    picture.legend.extend([(Key::Tile(Tile::Wall), "wall".into()), shade]);
    if let Ok(route) = &route {
        let cost = if highest > 1 { format!(", costs {:.3}", route.cost) } else { String::new() };
        let short = if route.reached { "" } else { ", as near as it gets" };
        let meaning = format!("route, {:.3} long{cost}{short}", route.length());
        picture.add_route(route.turning_points().to_vec(), meaning);
    }
    picture.dots.push(Dot { at: query.from, label: 'S', ink: Ink::Start });
    picture.dots.extend(goals.map(|&at| Dot { at, label: 'E', ink: Ink::Goal }));
    (picture, route, nanoseconds)
}
