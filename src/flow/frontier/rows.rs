//! The order in which the frontier takes the cells, and what is known about each beforehand.

use itertools::Itertools;

use super::plugs::{DOWN, RIGHT};
use super::step::{Exit, FIRST_COLOR, Plug, Step, UNUSED};
use crate::flow::links::Links;
use crate::flow::{Board, Cell};
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::{Neighbors, Point};

pub struct Plan {
    pub width: usize,
    pub steps: Vec<Step>,
    /// Where the plan's right and down point on the board.
    axes: [Direction; 2],
}

impl Plan {
    /// A plan from each side of the board, except where the frontier would be much the wider.
    pub fn candidates(board: &Board) -> Vec<Self> {
        let known = deduce(board);
        let widest = board.width().min(board.height()) + 3;
        let sides = [[East, South], [East, North], [South, East], [South, West]];
        let narrow = sides.into_iter().filter(|&[right, _]| length(board, right) <= widest);
        narrow.map(|axes| Self::new(board, axes, &known)).collect()
    }

    fn new(board: &Board, axes @ [right, down]: [Direction; 2], known: &Known) -> Self {
        let start =
            |axis: Direction, side: usize| if axes.contains(&axis) { side as i64 - 1 } else { 0 };
        let origin = Point::new(start(West, board.width()), start(North, board.height()));
        let color = |point| match board.cell(point) {
            Cell::Dot(pair) => FIRST_COLOR + pair as Plug,
            _ => UNUSED,
        };
        let (width, height) = (length(board, right), length(board, down));
        let point = |turn: usize| {
            origin + right.offset() * (turn % width) as i64 + down.offset() * (turn / width) as i64
        };
        let last = width * height - 1;
        let rim = (width - 1..last).step_by(width).chain((last + 1 - width..=last).rev());
        let rim = rim.chain((0..height).rev().map(|row| row * width));
        let rim_dots = rim
            .map(|turn| (turn, color(point(turn))))
            .filter(|&(_, dot)| dot != UNUSED)
            .unique()
            .collect_vec();
        let steps = (0..=last).map(|turn| {
            let (column, point) = (turn % width, point(turn));
            let exit = |side| Exit {
                possible: known.possible[point].contains(side),
                required: known.required[point].contains(side),
                dot: color(point + side),
            };
            Step {
                point,
                column,
                ends_row: column + 1 == width,
                is_hole: board.cell(point) == Cell::Hole,
                dot: color(point),
                right: exit(right),
                below: exit(down),
                rim_ahead: rim_dots
                    .iter()
                    .filter(|&&(at, _)| at > turn)
                    .map(|&(_, dot)| dot)
                    .collect(),
            }
        });
        Self { width, steps: steps.collect(), axes }
    }

    /// The links that each step's choice stands for, given from the last step to the first.
    pub fn links(&self, board: &Board, choices: impl Iterator<Item = u8>) -> Links {
        let mut links = board.grid(Neighbors::NONE);
        for (step, choice) in self.steps.iter().rev().zip(choices) {
            for (exit, axis) in [RIGHT, DOWN].into_iter().zip(self.axes) {
                if choice & exit != 0 {
                    board.link(&mut links, step.point, axis);
                }
            }
        }
        links
    }
}

/// The board's cells along `axis`.
fn length(board: &Board, axis: Direction) -> usize {
    if matches!(axis, East | West) { board.width() } else { board.height() }
}

/// The links that every solution has, and those that one might.
struct Known {
    required: Links,
    possible: Links,
}

/// Works out the links that follow from the cells' degrees alone.
fn deduce(board: &Board) -> Known {
    let (mut required, mut possible) = (board.grid(Neighbors::NONE), board.grid(Neighbors::NONE));
    let mut pending: Vec<Point> = board.points().collect();
    for &point in &pending {
        possible[point] = board.moves(point);
    }
    while let Some(point) = pending.pop() {
        let (degree, sure, maybe) = (board.degree(point), required[point], possible[point]);
        for step in maybe.into_iter().filter(|&step| !sure.contains(step)) {
            if sure.len() >= degree {
                possible[point] = possible[point].without(step);
                possible[point + step] = possible[point + step].without(step.opposite());
            } else if maybe.len() <= degree {
                board.link(&mut required, point, step);
            } else {
                break;
            }
            pending.push(point + step);
        }
    }
    Known { required, possible }
}
