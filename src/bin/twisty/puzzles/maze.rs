//! Day 13's picture: the walls, the distances from the start and the shortest path.

use itertools::Itertools;
use twisty_grids::maze::{Maze, Office};
use twisty_grids::utils::{Grid, Point, Search};

use crate::puzzles::request::{Drawn, PictureRequest};
use crate::render::picture::{Dot, Ink, Key, Picture, Tile};
use crate::shell::exit::Fault;

/// The most cells along a side of the picture. The floor itself has no end.
const MAX_SIDE: usize = 4096;
/// A target that cannot be reached is shown if it is within this Manhattan distance of the start.
const NEAR: u64 = 200;
/// The cells shown beyond the outermost reached ones.
const MARGIN: i64 = 2;

pub fn draw(request: &PictureRequest<'_>) -> Result<Drawn, Fault> {
    let Office { maze, start, target, steps, .. } = request.parse(str::parse)?;
    let open_start = maze.is_open(start).then_some(start);
    let mut search = Search::plane()
        .breadth_first(open_start, |cell| cell.neighbors().filter(|&next| maze.is_open(next)));
    let cells = search.by_ref().take(Maze::SEARCH_LIMIT);
    let reached = if request.part == 1 {
        cells.take_while_inclusive(|&(cell, _)| cell != target).collect_vec()
    } else {
        cells.take_while(|&(_, distance)| u64::from(distance) <= steps).collect_vec()
    };
    let is_found = request.part == 1 && reached.last().is_some_and(|&(cell, _)| cell == target);
    let path = is_found.then(|| search.path_to(&target)).flatten();
    let answer = match request.part {
        1 => maze
            .distance(start, target)
            .map(|steps| format!("{steps} steps from {start} to {target}")),
        _ => maze
            .reachable(start, steps)
            .map(|cells| format!("{cells} cells within {steps} steps of {start}")),
    };

    let shows_target = request.part == 1 && (path.is_some() || start.manhattan(target) <= NEAR);
    let subjects =
        reached.iter().map(|&(cell, _)| cell).chain([start]).chain(shows_target.then_some(target));
    let (corner, (width, height)) = match request.flags.size {
        Some((width, height)) if width.max(height) > MAX_SIDE => {
            return Err(Fault::bad_input(format!(
                "--size is over the limit of {MAX_SIDE} cells a side"
            )));
        }
        Some(size) => (Point::ORIGIN, size),
        None => frame(&subjects.collect_vec()),
    };
    let mut tiles = Grid::from_fn(width, height, |cell| {
        if maze.is_open(corner + cell) { Tile::Floor } else { Tile::Wall }
    });
    let furthest = reached.last().map_or(0, |&(_, distance)| distance);
    for &(cell, distance) in &reached {
        if let Some(tile) = tiles.get_mut(cell - corner) {
            *tile = Tile::reached(distance as usize, furthest as usize);
        }
    }

    let failure = answer.as_ref().err().map(ToString::to_string);
    let place =
        if corner == Point::ORIGIN { String::new() } else { format!(" (drawn from {corner})") };
    let outcome = answer.unwrap_or_else(|error| error.to_string());
    let mut picture =
        Picture::new(format!("Favourite {}: {outcome}{place}", maze.favourite()), tiles);
    let shade = (Key::Tile(Tile::Reached(128)), format!("reached in 0 to {furthest} steps"));
    picture.legend.extend([(Key::Tile(Tile::Wall), "wall".into()), shade]);
    picture.numbers = reached;
    if let Some(path) = path {
        picture.add_route(path, "shortest path".into());
    }
    picture.dots.push(Dot { at: start, label: 'S', ink: Ink::Start });
    picture.dots.extend(shows_target.then_some(Dot { at: target, label: 'T', ink: Ink::Goal }));
    Ok(Drawn { picture: picture.moved_and_clipped(corner), failure })
}

/// The corner and size of a window around `cells`. It is extended to the floor's edge if that is
/// within five margins.
fn frame(cells: &[Point]) -> (Point, (usize, usize)) {
    let extent = |coordinate: fn(&Point) -> i64| {
        let (least, most) = cells.iter().map(coordinate).minmax().into_option().unwrap_or_default();
        let first = if least < 5 * MARGIN { 0 } else { least - MARGIN };
        (first, ((most + MARGIN + 1 - first) as usize).min(MAX_SIDE))
    };
    let ((left, width), (top, height)) = (extent(|cell| cell.x), extent(|cell| cell.y));
    (Point::new(left, top), (width, height))
}
