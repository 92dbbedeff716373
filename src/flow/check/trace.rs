//! Finding the paths in a grid that gives only each cell's colour.

use itertools::Itertools;

use crate::flow::board::judge::Violation;
use crate::flow::board::links::Links;
use crate::flow::board::{Board, Cell, Pair};
use crate::flow::solve::limits::{GaveUp, Limits};
use crate::flow::solve::{Method, SolveError};
use crate::utils::Direction::{self, East, South};
use crate::utils::{Grid, Neighbors, Point, Search};

/// How many ways of leaving one colour's lanes idle are tried: every way, for up to twelve lanes.
const MAX_CHOICES: usize = 1 << 12;

/// Why an [`Attempt`](crate::flow::Attempt) was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    /// It breaks a rule.
    #[error(transparent)]
    Invalid(#[from] Violation),
    /// Tracing its letters passed a limit.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// A straight run over one or more bridges, between two cells of one colour.
struct Lane {
    bridges: Vec<Point>,
    side: Direction,
    owner: usize,
}

/// Finds a path through each colour's cells, by solving those cells as a board of their own.
pub fn trace(
    board: &Board,
    owners: &Grid<Option<usize>>,
    limits: &Limits,
) -> Result<Links, VerifyError> {
    let is_gap = |&point: &Point| owners[point].is_none() && board.cell(point) != Cell::Bridge;
    if let Some(point) = board.points().find(is_gap).filter(|_| board.must_fill()) {
        return Err(Violation::new(point, "a gap: no colour of the board fills this cell").into());
    }
    let lanes = lanes(board, owners);
    let mut links = board.no_links();
    for (index, pair) in board.pairs().iter().enumerate() {
        let own_lanes = lanes.iter().filter(|lane| lane.owner == index).collect_vec();
        let owns = |point| owners[point] == Some(index);
        board.link_along(&mut links, &trace_color(board, pair, owns, &own_lanes, limits)?);
    }
    Ok(links)
}

fn lanes(board: &Board, owners: &Grid<Option<usize>>) -> Vec<Lane> {
    let lane = |(start, side): (Point, Direction)| {
        let (owner, mut bridges) = (owners[start]?, Vec::new());
        let mut at = board.step(start, side)?;
        // Even round a warp this ends, as `start` has an owner and so is no bridge.
        while board.cell(at) == Cell::Bridge {
            bridges.push(at);
            at = board.step(at, side)?;
        }
        let is_lane = !bridges.is_empty() && owners[at] == Some(owner);
        is_lane.then_some(Lane { bridges, side, owner })
    };
    board.points().flat_map(|point| [(point, East), (point, South)]).filter_map(lane).collect()
}

fn trace_color(
    board: &Board,
    pair: &Pair,
    owns: impl Fn(Point) -> bool,
    lanes: &[&Lane],
    limits: &Limits,
) -> Result<Vec<Point>, VerifyError> {
    let region_without = |idle: &[usize]| {
        let all = board.shape().sides();
        let mut sides = Grid::from_fn(board.width(), board.height(), |point| {
            if owns(point) { all } else { Neighbors::NONE }
        });
        for (_, lane) in lanes.iter().enumerate().filter(|(index, _)| !idle.contains(index)) {
            for &bridge in &lane.bridges {
                sides[bridge] = sides[bridge].with(lane.side).with(lane.side.opposite());
            }
        }
        region(board, pair, &sides)
    };
    // Where cells may stay empty, the letters do not say which lanes are used.
    let optional = if board.must_fill() { 0 } else { lanes.len() };
    for (tried, idle) in (0..optional).powerset().enumerate() {
        if tried == MAX_CHOICES {
            return Err(GaveUp::WorkLimit.into());
        }
        match region_without(&idle).solve(Method::Auto, limits) {
            Ok(pipes) => return Ok(pipes.paths().flat_map(|(_, path)| path).collect()),
            Err(SolveError::GaveUp(limit)) => return Err(limit.into()),
            Err(SolveError::Unsolvable(_)) => {}
        }
    }
    Err(untraceable(&region_without(&[]), pair).into())
}

/// The part of `board` that one pair must fill, given the `sides` of each cell that it may use.
fn region(board: &Board, pair: &Pair, sides: &Grid<Neighbors>) -> Board {
    let mut builder = Board::builder(board.width(), board.height()).shape(board.shape());
    builder.pairs = vec![pair.clone()];
    for point in sides.points() {
        if sides[point].is_empty() {
            builder = builder.hole(point);
            continue;
        } else if board.cell(point) == Cell::Bridge && sides[point].len() == 4 {
            builder = builder.bridge(point);
        }
        for side in board.shape().sides() {
            let is_open = sides[point].contains(side)
                && board.step(point, side).is_some_and(|to| sides[to].contains(side.opposite()));
            let beyond = board.shape().beyond(point, side);
            builder = match (is_open, sides.get(beyond).is_some(), side) {
                (false, true, _) => builder.wall(point, beyond),
                (true, false, East) => builder.warp_row(point.y),
                (true, false, South) => builder.warp_column(point.x),
                _ => builder,
            };
        }
    }
    builder.build().expect("a part of a board, with a pair's dots in it, is a board")
}

/// Says why no path fills a colour's cells, using only simple checks.
fn untraceable(region: &Board, pair: &Pair) -> Violation {
    let (mark, [first, second]) = (pair.mark, pair.dots);
    let onward = |&point: &Point| {
        region.open_sides(point).into_iter().map(move |side| region.through(point, side))
    };
    let mut joined = Search::within(&region.0.cells).breadth_first([first], onward);
    let mut is_cut_off = |point: &Point| joined.distance(point).is_none();
    let (cell, cause) = if is_cut_off(&second) {
        (second, format!("a gap: the cells of {mark} do not join this dot to its partner"))
    } else if let Some(point) = region.points().find(is_cut_off) {
        (point, format!("a detached loop or patch: this {mark} is cut off from its dots"))
    } else if let Some(point) = region.dead_end() {
        (point, format!("a dead end: the path of {mark} cannot pass through this cell"))
    } else {
        (first, format!("no single path from this dot fills every cell of {mark}"))
    };
    Violation::new(cell, cause)
}
