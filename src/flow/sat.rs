//! The rules as a satisfiability problem: a complete method that is good at loose boards.
//!
//! There is a variable for each possible link, and each cell's colour is a binary number that a
//! link copies. Loops are not encoded. Those in a model are merged into their neighbours where
//! possible, and forbidden otherwise.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use super::limits::Progress;
use super::links::Links;
use super::{Board, Cell, GaveUp, Limits};
use crate::utils::Direction::{self, East, North, South, West};
use crate::utils::{Grid, Neighbors, Point};

/// Stops the solver after a number of conflicts, or at a limit.
struct Budget {
    conflicts_left: usize,
    limits: Limits,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], _: batsat::ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.limits.check_time().is_err()
    }
}

/// A search for solutions that can be paused and resumed.
pub struct Sat<'a> {
    board: &'a Board,
    solver: Solver<Budget>,
    /// Each cell's links to the east and the south.
    exits: Grid<[Option<Lit>; 2]>,
}

impl<'a> Sat<'a> {
    pub fn new(board: &'a Board, limits: &Limits) -> Self {
        let budget = Budget { conflicts_left: 0, limits: limits.clone() };
        let mut solver = Solver::new(SolverOpts::default(), budget);
        let exits = Grid::from_fn(board.width(), board.height(), |point| {
            [East, South].map(|step| board.moves(point).contains(step).then(|| fresh(&mut solver)))
        });
        let mut sat = Self { board, solver, exits };
        sat.require_degrees();
        sat.require_colors();
        sat.forbid_smallest_loops();
        sat
    }

    fn edge(&self, point: Point, step: Direction) -> Option<Lit> {
        let owner = if matches!(step, North | West) { point + step } else { point };
        self.exits.get(owner)?[usize::from(matches!(step, North | South))]
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    fn require_degrees(&mut self) {
        for point in self.board.points() {
            let edges =
                Direction::STRAIGHT.iter().filter_map(|&step| self.edge(point, step)).collect_vec();
            let degree = self.board.degree(point);
            for too_many in edges.iter().combinations(degree + 1) {
                self.clause(too_many.into_iter().map(|&edge| !edge));
            }
            for at_least_one in edges.iter().combinations((edges.len() + 1).saturating_sub(degree))
            {
                self.clause(at_least_one.into_iter().copied());
            }
        }
    }

    fn require_colors(&mut self) {
        let board = self.board;
        for bit in 0..board.pairs().len().next_power_of_two().ilog2() {
            let bits = Grid::from_fn(board.width(), board.height(), |point| {
                (board.cell(point) != Cell::Hole).then(|| fresh(&mut self.solver))
            });
            for point in board.points() {
                let Some(here) = bits[point] else { continue };
                if let Cell::Dot(pair) = board.cell(point) {
                    self.clause([if pair >> bit & 1 == 1 { here } else { !here }]);
                }
                for step in [East, South] {
                    if let Some(edge) = self.edge(point, step)
                        && let Some(there) = bits[point + step]
                    {
                        self.clause([!edge, !here, there]);
                        self.clause([!edge, here, !there]);
                    }
                }
            }
        }
    }

    fn forbid_smallest_loops(&mut self) {
        for point in self.board.points() {
            let sides =
                [(point, East), (point, South), (point + East, South), (point + South, East)];
            let edges: Option<Vec<_>> =
                sides.iter().map(|&(at, step)| Some(!self.edge(at, step)?)).collect();
            if let Some(edges) = edges {
                self.clause(edges);
            }
        }
    }

    /// Forbids having all the links of `cells` at once.
    pub fn forbid(&mut self, links: &Links, cells: impl IntoIterator<Item = Point>) {
        let exits = cells.into_iter().cartesian_product([East, South]);
        let used = exits.filter(|&(point, step)| links[point].contains(step));
        let edges = used.filter_map(|(point, step)| Some(!self.edge(point, step)?)).collect_vec();
        self.clause(edges);
    }

    /// Searches for about `conflicts` more conflicts.
    pub fn resume(&mut self, conflicts: usize) -> Result<Progress, GaveUp> {
        self.solver.cb_mut().conflicts_left = conflicts;
        loop {
            let outcome = self.solver.solve_limited(&[]);
            if outcome == lbool::FALSE {
                return Ok(Progress::Exhausted);
            }
            if outcome != lbool::TRUE {
                return self.solver.cb().limits.check_time().map(|()| Progress::Paused);
            }
            let mut links = self.model();
            let loops = loops(self.board, &links);
            for ring in &loops {
                self.forbid(&links, ring.iter().copied());
            }
            if absorb_loops(self.board, &mut links, loops) {
                return Ok(Progress::Found(links));
            }
        }
    }

    fn model(&self) -> Links {
        let mut links = self.board.grid(Neighbors::NONE);
        for (point, step) in
            self.board.points().collect_vec().into_iter().cartesian_product([East, South])
        {
            if self.edge(point, step).is_some_and(|edge| self.solver.value_lit(edge) == lbool::TRUE)
            {
                self.board.link(&mut links, point, step);
            }
        }
        links
    }
}

fn fresh(solver: &mut Solver<Budget>) -> Lit {
    Lit::new(solver.new_var_default(), true)
}

/// The closed loops among links that give every cell its degree.
fn loops(board: &Board, links: &Links) -> Vec<Vec<Point>> {
    let mut seen = board.grid(false);
    let mut pieces = Vec::new();
    for start in board.pairs().iter().map(|pair| pair.dots[0]).chain(board.points()) {
        if !seen[start] {
            pieces.push(
                board
                    .follow(links, start)
                    .take_while({
                        let mut first = true;
                        move |&point| std::mem::take(&mut first) || point != start
                    })
                    .inspect(|&point| seen[point] = true)
                    .collect(),
            );
        }
    }
    pieces.split_off(board.pairs().len())
}

/// Splices each loop into a path or loop that runs alongside it, and says whether none is left.
fn absorb_loops(board: &Board, links: &mut Links, loops: Vec<Vec<Point>>) -> bool {
    let mut rings = board.grid(0);
    let mut left = 0;
    for ring in loops {
        left += 1;
        for point in ring {
            rings[point] = left;
        }
    }
    // Ring 0 stands for all the paths, which must never be spliced with each other.
    let mut merged_into = (0..=left).collect_vec();
    while left > 0 {
        let before = left;
        for point in board.points() {
            for (along, across) in [(East, South), (South, East)] {
                let parallel = |at: Point| links.get(at).is_some_and(|sides| sides.contains(along));
                if !parallel(point) || !parallel(point + across) {
                    continue;
                }
                let (one, other) = (merged_into[rings[point]], merged_into[rings[point + across]]);
                if one != other {
                    for at in [point, point + across] {
                        links[at] = links[at].without(along);
                        links[at + along] = links[at + along].without(along.opposite());
                    }
                    board.link(links, point, across);
                    board.link(links, point + along, across);
                    let gone = merged_into.iter_mut().filter(|ring| **ring == one.max(other));
                    gone.for_each(|ring| *ring = one.min(other));
                    left -= 1;
                }
            }
        }
        if left == before {
            return false;
        }
    }
    true
}
