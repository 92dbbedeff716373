//! Judging a solution that a person or another program wrote down.

mod trace;

pub use self::trace::VerifyError;
use self::trace::trace;
use super::board::judge::{Violation, check_joints, judge};
use super::board::links::Links;
use super::board::print::pipe_sides;
use super::board::{Board, Cell, Shape};
use super::read::{RawSolution, Token, solutions};
use super::solve::limits::Limits;
use crate::utils::{Direction, Grid, Neighbors, ParseError, Point};

/// Pipes that fork, which no solution has.
const JUNCTIONS: &str = "├┤┬┴";

/// A claimed solution: drawn with pipes as we print it, or with each cell holding its path's mark.
#[derive(Clone, Debug)]
pub struct Attempt(Vec<RawSolution>);

/// Reads the claimed solutions in a text, which is laid out as a pack of boards is.
///
/// # Errors
/// The text holds none, or one is not a rectangle.
pub fn read_attempts(text: &str) -> Result<Vec<Attempt>, ParseError> {
    Ok(solutions(text)?.into_iter().map(Attempt).collect())
}

impl Board {
    /// Checks a claimed solution against the rules. A grid of marks is valid if some tracing of
    /// it is, which can take a search.
    ///
    /// # Errors
    /// The first broken rule, or the limit that tracing passed.
    pub fn verify(&self, attempt: &Attempt, limits: &Limits) -> Result<(), VerifyError> {
        let fits = |solution: &&RawSolution| {
            (solution.cells.width(), solution.cells.height()) == (self.width(), self.height())
        };
        let solution = attempt.0.iter().find(fits).unwrap_or(&attempt.0[0]);
        let cells = &solution.cells;
        self.check_layout(cells)?;
        if solution.shape != Shape::Square && solution.shape != self.shape() && self.width() > 1 {
            let cause = "the solution's columns do not stand as the board's do";
            return Err(Violation::new(Point::default(), cause).into());
        }
        let links = if !solution.pipes.is_empty() {
            return Ok(self.judge_joined_cells(solution)?);
        } else if cells.points().any(|point| pipe(cells[point]).is_some()) {
            self.drawn_links(cells)?
        } else {
            let owner = |point| {
                self.pair_of(cells[point])
                    .filter(|_| !matches!(self.cell(point), Cell::Bridge | Cell::Hole))
            };
            trace(self, &Grid::from_fn(self.width(), self.height(), owner), limits)?
        };
        Ok(judge(self, &links)?)
    }

    /// Judges cells that show their colours, with the pipes drawn between them.
    fn judge_joined_cells(&self, solution: &RawSolution) -> Result<(), Violation> {
        let mut links = self.no_links();
        for &(point, side) in &solution.pipes {
            match self.step(point, side) {
                Some(_) => self.link(&mut links, point, side),
                None if self.cell(point) == Cell::Hole => {
                    return Err(Violation::new(point, "a path runs through a hole"));
                }
                // The judge says what is in the way.
                None => links[point] = links[point].with(side),
            }
        }
        check_joints(self, &links)?;
        judge(self, &links)?;
        let owners = self.owners(&links);
        match self.points().find(|&point| self.pair_of(solution.cells[point]) != owners[point]) {
            Some(point) => {
                Err(Violation::new(point, "this cell shows another colour than its pipe has"))
            }
            None => Ok(()),
        }
    }

    /// The pair that a token stands for. Some programs fill a path with its letter in lower case.
    fn pair_of(&self, token: Token) -> Option<usize> {
        let marked = |mark| self.pairs().iter().position(|pair| pair.mark == mark);
        let numbered = |number| self.pairs().iter().position(|pair| pair.number == Some(number));
        match token {
            Token::Mark(mark) => marked(mark)
                .or_else(|| numbered(mark.to_digit(10)?.into()))
                .or_else(|| marked(mark.to_ascii_uppercase())),
            Token::Number(number) => {
                numbered(number).or_else(|| marked(char::from_digit(number.try_into().ok()?, 10)?))
            }
            Token::Empty | Token::Hole => None,
        }
    }

    fn check_layout(&self, cells: &Grid<Token>) -> Result<(), Violation> {
        let (width, height) = (self.width(), self.height());
        if (cells.width(), cells.height()) != (width, height) {
            let first_outside = if cells.width() == width {
                Point::new(0, cells.height().min(height) as i64)
            } else {
                Point::new(cells.width().min(width) as i64, 0)
            };
            let found = format!("{}×{}", cells.width(), cells.height());
            let cause = format!("the solution is {found}, but the board is {width}×{height}");
            return Err(Violation::new(first_outside, cause));
        }
        for point in cells.points() {
            let cause = match (self.cell(point), cells[point]) {
                (Cell::Dot(pair), token) if self.pair_of(token) != Some(pair.into()) => {
                    format!("a moved dot: the board has {} here", self.mark(pair.into()))
                }
                (Cell::Hole, Token::Mark('_' | '-')) => continue,
                (Cell::Hole, Token::Mark(_) | Token::Number(_)) => {
                    "a path runs through a hole".into()
                }
                _ => continue,
            };
            return Err(Violation::new(point, cause));
        }
        Ok(())
    }

    fn drawn_links(&self, cells: &Grid<Token>) -> Result<Links, Violation> {
        let mut links = self.grid(Neighbors::NONE);
        let holds_pipes = |point| matches!(self.cell(point), Cell::Empty | Cell::Bridge);
        for point in self.points().filter(|&point| holds_pipes(point)) {
            let is_bridge = self.cell(point) == Cell::Bridge;
            links[point] = match (pipe(cells[point]), cells[point]) {
                (Some(sides), Token::Mark('┼')) if is_bridge => sides,
                (None, Token::Mark('+')) if is_bridge => self.bare_bridge(),
                (Some(sides), _) if sides.len() > 2 => {
                    return Err(Violation::new(point, "a crossing: paths meet in this cell"));
                }
                (Some(sides), _) => sides,
                (None, Token::Empty | Token::Hole | Token::Mark('_' | '-')) => Neighbors::NONE,
                (None, _) => {
                    return Err(Violation::new(point, "a moved dot: the board has none here"));
                }
            };
        }
        // A dot's character shows no direction: it is joined to whatever points at it.
        for pair in self.pairs() {
            for dot in pair.dots {
                let points_back = |side: Direction| {
                    self.step(dot, side).is_some_and(|next| {
                        holds_pipes(next) && links[next].contains(side.opposite())
                    })
                };
                links[dot] = Neighbors::straight(points_back);
            }
        }
        self.link_adjacent_dots(&mut links);
        Ok(links)
    }

    /// What a `+` among pipes stands for: both lanes, or none where a bridge may stay idle.
    fn bare_bridge(&self) -> Neighbors {
        Neighbors::straight(|_| self.must_fill())
    }
}

fn pipe(token: Token) -> Option<Neighbors> {
    let Token::Mark(mark) = token else { return None };
    pipe_sides(if JUNCTIONS.contains(mark) { '┼' } else { mark })
}
