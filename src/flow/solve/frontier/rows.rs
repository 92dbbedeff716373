//! The order in which the frontier takes a classic board's cells, and what it knows of each.

use itertools::Itertools;

use super::layer::{Layer, renew};
use super::plugs::{DOWN, Plugs, RIGHT};
use super::portfolio::{CHECK_EVERY, Plan};
use super::step::{CellStep, Exit, FIRST_COLOR, UNUSED};
use super::tally::Tally;
use crate::flow::board::graph::Graph;
use crate::flow::board::links::Links;
use crate::flow::board::{Board, Cell};
use crate::flow::solve::limits::{GaveUp, Limits};
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::Point;

/// How much a pair's first and second dot are expected to prune the states, in quarter halvings.
/// The second prunes more, as it must meet its own colour.
const DOT_WEIGHTS: [usize; 2] = [1, 3];

pub struct RowPlan<'a, const WORDS: usize> {
    board: &'a Board,
    steps: Vec<CellStep>,
    /// The sum of the weights of the dots before each step.
    pruning: Vec<usize>,
    /// Where the plan's right and down point on the board.
    axes: [Direction; 2],
}

/// The sides to start from: all, except where the frontier would be much the wider.
fn sides(board: &Board) -> impl Iterator<Item = [Direction; 2]> {
    let widest = board.width().min(board.height()) + 3;
    let sides = [[East, South], [East, North], [South, East], [South, West]];
    sides.into_iter().filter(move |&[right, _]| length(board, right) <= widest)
}

/// The most columns that any plan for the board has.
pub fn widest(board: &Board) -> usize {
    sides(board).map(|[right, _]| length(board, right)).max().unwrap_or(0)
}

impl<'a, const WORDS: usize> RowPlan<'a, WORDS> {
    pub fn candidates(graph: &'a Graph) -> Vec<Self> {
        let forced = graph.forced_edges();
        let known = Known {
            required: graph.links(forced.iter().positions(|&it| it == Some(true))),
            possible: graph.links(forced.iter().positions(|&it| it != Some(false))),
        };
        sides(&graph.board).map(|axes| Self::new(&graph.board, axes, &known)).collect()
    }

    fn new(board: &'a Board, axes @ [right, down]: [Direction; 2], known: &Known) -> Self {
        let start =
            |axis: Direction, side: usize| if axes.contains(&axis) { side as i64 - 1 } else { 0 };
        let origin = Point::new(start(West, board.width()), start(North, board.height()));
        let color = |point| board.pair_at(point).map_or(UNUSED, |pair| FIRST_COLOR + pair as u8);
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
            CellStep {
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
        let steps = steps.collect_vec();
        let (mut is_seen, mut pruning) = ([false; 256], vec![0]);
        for (step, before) in steps.iter().zip(0..) {
            let is_second = std::mem::replace(&mut is_seen[usize::from(step.dot)], true);
            let own = if step.dot == UNUSED { 0 } else { DOT_WEIGHTS[usize::from(is_second)] };
            pruning.push(pruning[before] + own);
        }
        Self { board, steps, pruning, axes }
    }
}

impl<const WORDS: usize> Plan for RowPlan<'_, WORDS> {
    type State = Plugs<WORDS>;
    type Step = CellStep;
    const GROWTH: usize = 1;

    fn start(&self) -> Self::State {
        Plugs::NONE
    }

    fn steps(&self) -> &[CellStep] {
        &self.steps
    }

    fn pruning_ahead(&self, taken: usize) -> usize {
        const ROWS_AHEAD: usize = 3;
        let end = (taken + ROWS_AHEAD * length(self.board, self.axes[0])).min(self.steps.len());
        self.pruning[end] - self.pruning[taken]
    }

    /// States can only become equal while the cell takes plugs in, so they are merged before they
    /// branch, which halves the hashing.
    fn advance<T: Tally>(
        step: &CellStep,
        states: &mut Vec<(Self::State, T::Value)>,
        layer: &mut Layer<Self::State, T::Value>,
        tally: &mut T,
        limits: &Limits,
    ) -> Result<(), GaveUp> {
        for chunk in states.chunks(CHECK_EVERY) {
            limits.check_time()?;
            for (plugs, value) in chunk {
                match plugs.enter(step) {
                    // A cell that takes no plug in loses nothing of the state, which so stays unique.
                    Some(entered) if !plugs.meets(step) => {
                        layer.states.push((entered, value.clone()));
                    }
                    Some(entered) => layer.add(entered, value, tally, |_| value.clone()),
                    None => {}
                }
            }
        }
        renew(states, 2 * layer.states.len())?;
        for (entered, value) in &layer.states {
            entered.leave(
                step,
                #[inline(always)]
                |plugs, choice| states.push((plugs, tally.extend(value, choice))),
            );
        }
        Ok(())
    }

    fn links(&self, choices: &mut dyn Iterator<Item = u8>) -> Links {
        let (board, mut links) = (self.board, self.board.no_links());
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
