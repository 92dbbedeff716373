//! Day 14's pictures: pipes, or one colour's wave.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use twisty_grids::flow::{Board, Cell, Element, Hint, Limits, Method, Pipes, Position, Shape};
use twisty_grids::utils::{Grid, Point};

use super::source;
use crate::puzzles::read_as;
use crate::puzzles::request::{Drawn, PictureRequest, PuzzleInput};
use crate::render::picture::{Border, Dot, Ink, Key, Line, Picture, Tile};
use crate::shell::console;
use crate::shell::exit::Fault;
use crate::shell::variant;

/// The mark of a cell without a dot.
pub const EMPTY: char = '.';

pub fn draw(request: &PictureRequest<'_>) -> Result<Drawn, Fault> {
    let PictureRequest { name, flags, .. } = request;
    let levels = match request.input {
        PuzzleInput::File(path) => source::read(path, flags.rules.get())?,
        PuzzleInput::Text(text) => source::parse(Path::new(name), text, flags.rules.get())?,
    };
    let level = request.pick(&levels, "board")?;
    let board = level.board.clone()?;
    let title = format!("{name}, board {} of {}", flags.query.get(), levels.len());
    for note in level.notes_without_pipes() {
        console::note(format!("{title}: {note}"));
    }
    let mut drawn = if request.part == 1 {
        wave(&board, flags.pair, &title)?
    } else {
        let method = variant::find(flags.variant.as_deref(), Method::NAMED)?.unwrap_or_default();
        match board.solve(method, &Limits::default()) {
            Ok(solution) => Drawn { picture: pipes(title, &solution), failure: None },
            Err(error) => {
                let failure =
                    format!("{error} ({})", read_as(&board.summary(), level.title.as_deref()));
                Drawn { picture: unsolved(title, &board), failure: Some(failure) }
            }
        }
    };
    drawn.picture.recolor(&level.colors);
    Ok(drawn)
}

fn wave(board: &Board, mark: Option<char>, title: &str) -> Result<Drawn, Fault> {
    let pair = mark.map_or(Ok(0), |mark| board.pair_index(mark)).map_err(Fault::bad_input)?;
    let (mark, wave) =
        (board.pairs()[pair].mark(), board.waves().nth(pair).expect("each pair has a wave"));
    let outcome = match &wave.route {
        Some(route) => format!("{mark} takes {} steps", route.len() - 1),
        None => format!("colour {mark} has no route"),
    };
    let mut picture = unsolved(format!("{title}: {outcome}"), board);
    let furthest = wave.distances.last().map_or(0, |&(_, distance)| distance);
    // A wave reaches a bridge once in each lane, and the cell has room for the first.
    picture.numbers = wave.distances.into_iter().unique_by(|&(cell, _)| cell).collect();
    for &(cell, distance) in &picture.numbers {
        picture.tiles[cell] = Tile::reached(distance as usize, furthest as usize);
    }
    picture.legend.push((Key::Tile(Tile::Reached(128)), format!("the wave from {mark}")));
    let failure = wave.route.is_none().then_some(outcome);
    if let Some(route) = wave.route {
        lay(&mut picture, board, &route, Ink::Route);
        picture.legend.push((Key::Line(Ink::Route), "the route back down it".into()));
    }
    Ok(Drawn { picture, failure })
}

/// The mark of each of a board's dots, and [`EMPTY`] in every other cell.
pub fn marks(board: &Board) -> Grid<char> {
    Grid::from_fn(board.width(), board.height(), |point| match board.cell(point) {
        Cell::Dot(pair) => board.pairs()[usize::from(pair)].mark(),
        Cell::Empty | Cell::Bridge | Cell::Hole => EMPTY,
    })
}

/// A board of any kind, with no paths.
pub fn unsolved(title: String, board: &Board) -> Picture {
    of_parts(title, board.shape(), &marks(board), board.without_dots().elements())
}

/// The same for the parts of a board, whose dots need not be paired up yet.
pub fn of_parts(title: String, shape: Shape, marks: &Grid<char>, elements: &[Element]) -> Picture {
    let mut picture = Picture { shape, ..Picture::new(title, marks.map(|_| Tile::Floor)) };
    let dots = marks.iter().filter(|&(_, &mark)| mark != EMPTY);
    picture.dots = dots.map(|(at, &label)| Dot { at, label, ink: Ink::Mark(label) }).collect();
    // The places just off the board to which its warps lead.
    let mut gaps = BTreeSet::new();
    let Point { x: width, y: height } = marks.size();
    for &element in elements {
        match element {
            Element::Hole(at) => picture.tiles[at] = Tile::Wall,
            Element::Bridge(at) => picture.bridges.push(at),
            Element::Wall(at, other) => {
                let side = picture.side_toward(at, other);
                picture.borders.extend(side.map(|side| (at, side, Border::Wall)));
            }
            Element::RowWarp(y) => gaps.extend([Point::new(-1, y), Point::new(width, y)]),
            Element::ColumnWarp(x) => gaps.extend([Point::new(x, -1), Point::new(x, height)]),
        }
    }
    // A warp shows as a gap, so it takes a rim to have one in.
    if picture.has_edges() || !gaps.is_empty() {
        for (at, side) in picture.tiles.find_all(&Tile::Floor).cartesian_product(shape.sides()) {
            let beyond = shape.beyond(at, side);
            if picture.tiles.get(beyond) != Some(&Tile::Floor) {
                let border = if gaps.contains(&beyond) { Border::Gap } else { Border::Wall };
                picture.borders.push((at, side, border));
            }
        }
    }
    picture
}

/// Draws a path, in pieces where it leaves by a warp.
fn lay(picture: &mut Picture, board: &Board, path: &[Point], ink: Ink) {
    let warp = |from: Point, to: Point| {
        let mut sides = board.shape().sides().into_iter();
        sides.find(|&side| {
            board.step(from, side) == Some(to) && board.shape().beyond(from, side) != to
        })
    };
    let pieces = path.chunk_by(|&from, &to| warp(from, to).is_none());
    picture.lines.extend(pieces.map(|piece| Line { points: piece.to_vec(), ink }));
    for (&from, &to) in path.iter().tuple_windows() {
        if let Some(side) = warp(from, to) {
            picture.exits.extend([(from, side, ink), (to, side.opposite(), ink)]);
        }
    }
}

/// A board with its paths.
pub fn pipes(title: String, pipes: &Pipes) -> Picture {
    let mut picture = unsolved(title, pipes.board());
    for (mark, points) in pipes.paths() {
        lay(&mut picture, pipes.board(), &points, Ink::Mark(mark));
    }
    picture
}

/// A level in play, with the two cells of the hint's step shaded.
pub fn hint(title: String, position: &Position, hint: &Hint) -> Picture {
    let mut picture = unsolved(title, position.board());
    let (new, marked) = match hint {
        Hint::Step { step, .. } => (Some(*step), Some((step, "the next step"))),
        Hint::Mistake { step, .. } => (None, Some((step, "the step to take back"))),
        Hint::Complete => (None, None),
    };
    for step in position.steps().into_iter().chain(new) {
        let ink = step.pair.map_or(Ink::Route, Ink::Mark);
        lay(&mut picture, position.board(), &[step.from, step.to], ink);
    }
    if let Some((step, meaning)) = marked {
        let shade = Tile::Reached(128);
        (picture.tiles[step.from], picture.tiles[step.to]) = (shade, shade);
        picture.legend.push((Key::Tile(shade), meaning.into()));
    }
    picture
}
