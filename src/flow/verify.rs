//! Judging a solution that a person or another program wrote down.

use super::judge::judge;
use super::links::Links;
use super::print::SHAPES;
use super::read::{Table, Token, tables};
use super::{Board, Cell, GaveUp, Limits, Method, Pair, SolveError, Violation};
use crate::utils::{Bfs, Direction, Grid, Neighbors, ParseError, Point};

/// Pipes that no solution has, and the rounded corners that some programs draw.
const JUNCTIONS: &str = "┼├┤┬┴";
const ROUNDED: [(char, char); 4] = [('╭', '┌'), ('╮', '┐'), ('╰', '└'), ('╯', '┘')];

/// Why an [`Attempt`] was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// It breaks a rule.
    #[error(transparent)]
    Invalid(#[from] Violation),
    /// Tracing its letters passed a limit.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// A claimed solution: drawn with pipes as we print it, or with each cell holding its path's mark.
#[derive(Clone, Debug)]
pub struct Attempt(Grid<Token>);

/// Reads the claimed solutions in a text, which is laid out as a pack of boards is.
///
/// # Errors
/// The text holds none, or one is not a rectangle.
pub fn read_attempts(text: &str) -> Result<Vec<Attempt>, ParseError> {
    // A solution has no `.` to show that its board used `_` or `-` for a colour.
    let attempt = |table: Table<'_>| table.tokens(true).map(Attempt);
    tables(text)?.into_iter().map(attempt).collect()
}

impl Board {
    /// Checks a claimed solution against the rules. A grid of marks is valid if some tracing of
    /// it is, which can take a search.
    ///
    /// # Errors
    /// The first broken rule, or the limit that tracing passed.
    pub fn verify(&self, attempt: &Attempt, limits: &Limits) -> Result<(), VerifyError> {
        let cells = &attempt.0;
        self.check_layout(cells)?;
        let has_pipes = cells.points().any(|point| pipe(cells[point]).is_some());
        let links = if has_pipes { self.drawn_links(cells)? } else { self.trace(cells, limits)? };
        Ok(judge(self, &links)?)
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
                (Cell::Dot(pair), token) if self.pair_of(token) != Some(pair) => {
                    format!("a moved dot: the board has {} here", self.pairs()[pair].mark)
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
        for point in self.points().filter(|&point| self.cell(point) == Cell::Empty) {
            links[point] = match (pipe(cells[point]), cells[point]) {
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
                let points_back = |step: Direction| {
                    self.cell(dot + step) == Cell::Empty
                        && links[dot + step].contains(step.opposite())
                };
                links[dot] = Neighbors::straight(points_back);
            }
            let [first, second] = pair.dots;
            let unused = links[first].is_empty() && links[second].is_empty();
            if let Some(step) = Direction::from_offset(second - first)
                && unused
                && !step.is_diagonal()
            {
                self.link(&mut links, first, step);
            }
        }
        Ok(links)
    }

    /// Finds a path through each colour's cells, by solving those cells as a board of their own.
    fn trace(&self, cells: &Grid<Token>, limits: &Limits) -> Result<Links, VerifyError> {
        let owners = Grid::from_fn(self.width(), self.height(), |point| self.pair_of(cells[point]));
        if let Some(point) = self.points().find(|&point| owners[point].is_none()) {
            return Err(
                Violation::new(point, "a gap: no colour of the board fills this cell").into()
            );
        }
        let mut links = self.grid(Neighbors::NONE);
        for (index, pair) in self.pairs().iter().enumerate() {
            let owned = |point| owners[point] == Some(index);
            let region = Self::new(self.width(), self.height(), vec![pair.clone()], owned);
            match region.solve(Method::Auto, limits) {
                Ok(pipes) => pipes.paths().for_each(|(_, path)| self.link_along(&mut links, &path)),
                Err(SolveError::GaveUp(limit)) => return Err(limit.into()),
                Err(SolveError::Unsolvable(_)) => return Err(untraceable(&region, pair).into()),
            }
        }
        Ok(links)
    }
}

fn pipe(token: Token) -> Option<Neighbors> {
    let Token::Mark(mark) = token else { return None };
    let square =
        ROUNDED.iter().find(|&&(round, _)| round == mark).map_or(mark, |&(_, square)| square);
    let shape = SHAPES.iter().find(|&&(shape, _)| shape == square);
    let junction = JUNCTIONS.contains(mark).then(|| Neighbors::straight(|_| true));
    shape.map(|&(_, sides)| Neighbors::from_iter(sides)).or(junction)
}

/// Says why no path fills a colour's cells, as precisely as a glance at them allows.
fn untraceable(region: &Board, pair: &Pair) -> Violation {
    let (mark, [first, second]) = (pair.mark, pair.dots);
    let mut joined = region.grid(false);
    Bfs::new(first, |point| region.moves(point)).for_each(|(point, _)| joined[point] = true);
    if !joined[second] {
        Violation::new(
            second,
            format!("a gap: the cells of {mark} do not join this dot to its partner"),
        )
    } else if let Some(point) = region.points().find(|&point| !joined[point]) {
        Violation::new(
            point,
            format!("a detached loop or patch: this {mark} is cut off from its dots"),
        )
    } else if let Some(point) = region.dead_end() {
        Violation::new(
            point,
            format!("a dead end: the path of {mark} cannot pass through this cell"),
        )
    } else {
        Violation::new(first, format!("no single path from this dot fills every cell of {mark}"))
    }
}
