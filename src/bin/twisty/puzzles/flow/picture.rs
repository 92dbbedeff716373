//! Day 14's pictures: pipes, or one colour's wave.

use itertools::Itertools;
use twisty_grids::flow::{self, Board, Cell, Limits, Method, Pipes};
use twisty_grids::utils::{Grid, Point};

use crate::puzzles::request::{Drawn, Request};
use crate::render::picture::{Dot, Ink, Key, Line, Picture, Tile};
use crate::shell::exit::Fault;
use crate::shell::variant;

pub fn draw(request: &Request<'_>) -> Result<Drawn, Fault> {
    let pack = request.parse(flow::read_pack)?;
    let entry = request.pick(&pack, "board")?;
    let board = request.parse(|_| entry.board.clone())?;
    let title = format!("{}, board {} of {}", request.name, request.query, pack.len());
    if request.part == 1 {
        return wave(&board, request.pair, &title);
    }
    let method = variant::find(request.variant, Method::NAMED)?.unwrap_or_default();
    Ok(match board.solve(method, &Limits::default()) {
        Ok(solution) => Drawn { picture: pipes(title, &solution), failure: None },
        Err(error) => {
            Drawn { picture: dots(title, &marks(&board)), failure: Some(error.to_string()) }
        }
    })
}

fn wave(board: &Board, mark: Option<char>, title: &str) -> Result<Drawn, Fault> {
    let known = || board.pairs().iter().map(flow::Pair::mark);
    let Some((mark, wave)) =
        known().zip(board.waves()).find(|&(known, _)| mark.is_none_or(|mark| mark == known))
    else {
        return Err(Fault::bad_input(format!(
            "the board has no such pair; expected one of: {}",
            known().join(" ")
        )));
    };
    let outcome = match &wave.route {
        Some(route) => format!("{mark} takes {} steps", route.len() - 1),
        None => format!("colour {mark} has no route"),
    };
    let mut picture = dots(format!("{title}: {outcome}"), &marks(board));
    let furthest = wave.distances.last().map_or(0, |&(_, distance)| distance);
    for &(cell, distance) in &wave.distances {
        picture.tiles[cell] = Tile::reached(distance as usize, furthest as usize);
    }
    picture.legend.push((Key::Tile(Tile::Reached(128)), format!("the wave from {mark}")));
    picture.numbers = wave.distances;
    let failure = wave.route.is_none().then_some(outcome);
    if let Some(route) = wave.route {
        picture.add_route(route, "the route back down it".into());
    }
    Ok(Drawn { picture, failure })
}

/// A board's cells, as its plain format spells them.
pub fn marks(board: &Board) -> Grid<char> {
    Grid::from_fn(board.width(), board.height(), |point| match board.cell(point) {
        Cell::Dot(pair) => board.pairs()[pair].mark(),
        Cell::Empty => '.',
        _ => '#',
    })
}

/// A board with no paths. Its dots need not be paired up yet.
pub fn dots(title: String, marks: &Grid<char>) -> Picture {
    let ground = |point: Point| if marks[point] == '#' { Tile::Wall } else { Tile::Floor };
    let mut picture = Picture::new(title, Grid::from_fn(marks.width(), marks.height(), ground));
    let places = marks.points().filter(|&point| !matches!(marks[point], '.' | '#')).collect_vec();
    let used = places.iter().map(|&point| marks[point]).sorted().dedup().collect_vec();
    // Marks with no usual meaning take the colours that the others leave, in alphabetical order.
    let spare = (0..)
        .filter(|&series| Ink::NAMED.chars().nth(series).is_none_or(|name| !used.contains(&name)));
    let others = used.iter().filter(|&&mark| !Ink::NAMED.contains(mark)).zip(spare).collect_vec();
    let series = |mark| {
        Ink::NAMED.find(mark).or_else(|| Some(others.iter().find(|&&(&other, _)| other == mark)?.1))
    };
    let dot = |at| Dot { at, label: marks[at], ink: Ink::Series(series(marks[at]).unwrap_or(0)) };
    picture.dots = places.into_iter().map(dot).collect();
    picture
}

/// A board with its paths.
pub fn pipes(title: String, pipes: &Pipes) -> Picture {
    let mut picture = dots(title, &marks(pipes.board()));
    for (mark, points) in pipes.paths() {
        let ink =
            picture.dots.iter().find(|dot| dot.label == mark).map_or(Ink::Route, |dot| dot.ink);
        picture.lines.push(Line { points, ink });
    }
    picture
}
