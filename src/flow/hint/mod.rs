//! The least help that gets a player further: one more step, or one to take back.
//!
//! A solver first finds a solution that contains the drawing. [`next`] then picks the step of that
//! solution which is easiest to explain. If there is no such solution, [`mistake`] finds the step
//! at fault.

mod completion;
mod mistake;
mod next;

use std::fmt;

use self::completion::{UNIQUENESS_WORK, completions};
use self::next::way_name;
use super::board::Shape;
use super::board::graph::Graph;
use super::board::judge::judge;
use super::board::links::Links;
use super::board::position::{Position, Step};
use super::solve::limits::Limits;
use super::solve::schedule::Schedule;
use super::solve::sweep::Sweeps;
use super::solve::{Method, SolveError};

/// The further work, in nanoseconds, for proving a level unique once its pairs were joined without
/// filling it. None of the game's levels allows that, and a board that does is seldom unique.
const LOOSE_UNIQUENESS_WORK: u64 = 100_000_000;

/// What a player should do next. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Everything drawn fits a solution, and so does one more step.
    Step {
        /// It starts at a dot or at the end of a dot's pipe.
        step: Step,
        /// Whether every solution that contains the drawing was shown to have this step.
        is_forced: bool,
        /// Why it is forced, or that it is only one choice.
        reason: String,
    },
    /// No solution contains what is drawn.
    Mistake {
        /// A drawn step to take back.
        step: Step,
        /// What is wrong with it.
        reason: String,
    },
    /// The level is solved. On squares, two dots side by side count as joined if neither has a pipe.
    Complete,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = |step: &Step| step.pair.map_or("the".into(), |mark| format!("{mark}'s"));
        match self {
            Self::Step { step: step @ Step { from, to, side, .. }, reason, .. } => {
                let way = way_name(*side);
                write!(f, "draw {} pipe {way} from {from} to {to}: {reason}", owner(step))
            }
            Self::Mistake { step: step @ Step { from, to, .. }, reason } => {
                write!(f, "take back {} step from {from} to {to}: {reason}", owner(step))
            }
            Self::Complete => f.write_str("the level is solved"),
        }
    }
}

impl Position {
    /// The next step, or a step to take back. With `pair`, the hint is about the pair with that
    /// mark, unless it [counts as joined](Hint::Complete) or only other pipes are wrong.
    ///
    /// ```
    /// use twisty_grids::flow::{Limits, Position};
    /// use twisty_grids::utils::{Direction, Point};
    ///
    /// let mut position = Position::new("R...\nG.G.\nR...".parse()?);
    /// position.draw(Point::new(0, 0), Direction::East)?;
    /// assert_eq!(
    ///     position.hint(Some('G'), &Limits::default())?.to_string(),
    ///     "draw G's pipe right from 0,1 to 1,1: it has no other way to go",
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board has no solution whatever is drawn, or the search passed a limit.
    pub fn hint(&self, pair: Option<char>, limits: &Limits) -> Result<Hint, SolveError> {
        let board = self.board();
        if self.is_complete() {
            return Ok(Hint::Complete);
        }
        let graph = Graph::new(board);
        let contains_drawing = |solution: &Links| {
            board.points().all(|at| solution[at].common(self.links[at]) == self.links[at])
        };
        let mut known = vec![board.solve(Method::Auto, limits)?.links];
        let mut are_all_known = false;
        if !contains_drawing(&known[0]) {
            let mut search = Schedule::new(&graph, 2, Sweeps::new(board), limits).near(&known[0]);
            search.work_once_loose = LOOSE_UNIQUENESS_WORK;
            let some = search.list(UNIQUENESS_WORK);
            are_all_known = some.as_ref().is_ok_and(|some| some.len() < 2);
            known.extend(some.into_iter().flatten());
        }
        if !are_all_known && !known.iter().any(contains_drawing) {
            known.extend(completions(&graph, &self.links, &known[0], 1, u64::MAX, limits)?);
        }
        if let Some(solution) = known.iter().find(|&solution| contains_drawing(solution)) {
            let (step, is_forced, reason) =
                next::choose(&graph, &self.links, solution, pair, limits)?;
            return Ok(Hint::Step { step, is_forced, reason });
        }
        let (step, reason) = mistake::find(&graph, self, known, are_all_known, pair, limits)?;
        Ok(Hint::Mistake { step, reason })
    }

    /// Text cannot show a step between two squares that are both dots, so it need not be drawn.
    pub(super) fn is_complete(&self) -> bool {
        let (board, mut links) = (self.board(), self.links.clone());
        if board.shape() == Shape::Square {
            board.link_adjacent_dots(&mut links);
        }
        judge(board, &links).is_ok()
    }
}
