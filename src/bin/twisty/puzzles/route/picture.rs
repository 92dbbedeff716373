//! Day 15's picture: the map, a route, and either the cells' costs or the cells that were expanded.

use itertools::Itertools;
use twisty_grids::route::{
    Chart, Moves, Navigator, Problem, Query, Route, RouteError, Rules, Technique,
};
use twisty_grids::utils::{Grid, Point};

use super::input;
use super::report::length_through;
use crate::puzzles::request::{Drawn, PictureRequest};
use crate::puzzles::timed;
use crate::render::picture::{Dot, Ink, Key, Line, Picture, Tile};
use crate::shell::console::plural;
use crate::shell::exit::Fault;
use crate::shell::variant;

/// More goals or waypoints than this would hide the map.
const MAX_DOTS: usize = 100;

/// The unit that follows a route.
#[derive(Clone, Copy)]
pub struct Unit {
    pub size: usize,
    /// Whether it moves at any angle, from waypoint to waypoint.
    pub is_smooth: bool,
}

pub fn draw(request: &PictureRequest<'_>) -> Result<Drawn, Fault> {
    let Problem { map, queries, .. } = request.parse(str::parse)?;
    let query = request.pick(&queries, "query")?;
    let moves = if request.part == 1 { Moves::Four } else { Moves::Eight };
    let technique = variant::find(request.flags.variant.as_deref(), Technique::ALL)
        .map_err(|it| it.during("only a technique of `route` can be drawn"))?;
    let (chart, rules) = (Chart::from(&map), Rules { moves, technique, ..Rules::default() });
    input::require_memory(&chart, true)?;
    let navigator = Navigator::new(&chart, rules, &queries).map_err(Fault::failed)?;
    let unit = Unit { size: 1, is_smooth: false };
    let (picture, route, _) = search(request.name, &chart, &navigator, query, unit);
    Ok(Drawn { picture, failure: route.err().map(|error| format!("{query}: {error}")) })
}

/// Searches for one route. Returns its picture, the route, and the nanoseconds that the search
/// took.
pub fn search(
    name: &str,
    chart: &Chart,
    navigator: &Navigator,
    query: &Query,
    unit: Unit,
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

    let reached = route.iter().find(|it| it.reached).map(Route::end);
    let goals =
        reached.into_iter().chain(navigator.goals(query).iter().copied()).unique().take(MAX_DOTS);
    let map = navigator.map(query);
    let query = Query::new(query.from, reached.unwrap_or(query.to));
    let mut picture = Picture::new(format!("{name}: {query}"), tiles);
    picture.legend.extend([(Key::Tile(Tile::Wall), "wall".into()), shade]);
    if let Ok(route) = &route {
        let cost = if highest > 1 { format!(", costs {:.3}", route.cost) } else { String::new() };
        let short = if route.reached { "" } else { ", as near as it gets" };
        let meaning = format!("route, {:.3} long{cost}{short}", route.length());
        if unit.is_smooth {
            add_waypoints(&mut picture, route.smoothed(map), &meaning);
        } else {
            picture.add_route(route.turning_points(), meaning);
        }
        if unit.size > 1 {
            add_outlines(&mut picture, route, unit.size);
        }
    }
    picture.dots.push(Dot { at: query.from, label: 'S', ink: Ink::Start });
    picture.dots.extend(goals.map(|at| Dot { at, label: 'E', ink: Ink::Goal }));
    (picture, route, nanoseconds)
}

fn add_waypoints(picture: &mut Picture, waypoints: Vec<Point>, meaning: &str) {
    if let [_, between @ .., _] = &waypoints[..]
        && between.len() <= MAX_DOTS
    {
        picture.dots.extend(between.iter().map(|&at| Dot { at, label: '+', ink: Ink::Route }));
    }
    let meaning = format!("{meaning}, smoothed to {:.3}", length_through(&waypoints));
    picture.add_route(waypoints, meaning);
}

/// Outlines the unit at both ends of its route.
fn add_outlines(picture: &mut Picture, route: &Route, size: usize) {
    let ends = route.turning_points();
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(x, y)| Point::new(x, y));
    for (top_left, ink) in [(ends[0], Ink::Start), (ends[ends.len() - 1], Ink::Goal)] {
        let points = corners.map(|corner| top_left + corner * (size as i64 - 1)).into();
        picture.lines.push(Line { points, ink });
    }
    picture.legend.push((Key::Line(Ink::Start), format!("unit of {size}×{size} cells")));
}
