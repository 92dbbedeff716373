//! The rules as a satisfiability problem: a complete method for every kind of board.
//!
//! There is a variable for each edge, and each node's colour is a binary number that an edge
//! copies. Loops are not encoded. Those in a model are merged into their neighbours where possible,
//! and forbidden otherwise.

mod model;
mod slack;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use self::model::Model;
use self::slack::{Bend, Dip};
use super::limits::{GaveUp, Limits, Progress};
use crate::flow::board::graph::{Graph, Node};
use crate::flow::board::links::Links;

/// Below the solver's usual 0.95, which keeps its attention on one part of the board at a time.
const ACTIVITY_DECAY: f64 = 0.9;
/// Learnt clauses kept for each given one. The solver resets its limit to this at every turn.
/// With its default of a third, a long search spends most of its time deleting clauses.
const LEARNT_SHARE: f64 = 1.0;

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

/// Which solutions are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    Any,
    /// Those in which no path runs beside itself, as in designed levels.
    Taut,
    /// Those with no [`slack`]. These may leave cells empty, whatever the board's rules.
    Sagged,
    /// Taut ones in which no bend could be flipped over an empty cell, as in designed Numberlink
    /// puzzles, where that would be a second solution.
    Rigid,
}

impl Paths {
    /// If a search for one of these kinds finds no more solutions, the board has no more.
    pub const COMPLETE: [Self; 2] = [Self::Any, Self::Sagged];
}

/// A search for solutions that can be paused and resumed.
pub struct Sat<'a> {
    graph: &'a Graph,
    solver: Solver<Budget>,
    edges: Vec<Lit>,
    rings: Vec<Vec<usize>>,
    must_fill: bool,
    /// Edges that the next turn assumes, each until it is part of a contradiction.
    kept: Vec<Lit>,
}

impl<'a> Sat<'a> {
    pub fn new(graph: &'a Graph, paths: Paths, limits: &Limits) -> Self {
        let budget = Budget { conflicts_left: 0, limits: limits.clone() };
        let options = SolverOpts {
            var_decay: ACTIVITY_DECAY,
            learntsize_factor: LEARNT_SHARE,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, budget);
        let edges = graph.edges.iter().map(|_| fresh(&mut solver)).collect();
        let must_fill = graph.board.must_fill() && paths != Paths::Sagged;
        let rings = graph.short_rings();
        let mut sat = Self { graph, solver, edges, rings, must_fill, kept: Vec::new() };
        for &edge in &graph.required {
            sat.clause([sat.edges[edge]]);
        }
        sat.require_degrees();
        sat.require_colors();
        for ring in sat.rings.clone() {
            // All but one edge of a ring are a U-turn.
            let too_many = ring.len() - usize::from(paths != Paths::Any);
            ring.into_iter().combinations(too_many).for_each(|edges| sat.forbid_all(edges));
        }
        if matches!(paths, Paths::Sagged | Paths::Rigid) {
            let bends = slack::bends(graph, &sat.rings);
            let loose = bends.iter().filter(|bend| bend.sags || paths == Paths::Rigid);
            loose.for_each(|bend| sat.forbid_flipping(bend));
        }
        if paths == Paths::Sagged {
            sat.forbid_empty_dips();
        }
        sat
    }

    /// Where a path takes `bend`, another stretch comes to the node inside it.
    fn forbid_flipping(&mut self, bend: &Bend) {
        // With a variable for the bend, the solver learns shorter clauses.
        let (is_taken, [one, other]) =
            (fresh(&mut self.solver), bend.edges.map(|it| self.edges[it]));
        self.clause([!is_taken, one]);
        self.clause([!is_taken, other]);
        self.clause([is_taken, !one, !other]);
        let inside = &self.graph.nodes[bend.inside];
        let ways_in = inside.edges.iter().filter(|(edge, _)| !bend.flipped.contains(edge));
        let ways_in = ways_in.map(|&(edge, _)| self.edges[edge]).collect_vec();
        self.require_enough(&ways_in, inside.degree(), Some(!is_taken));
    }

    fn forbid_empty_dips(&mut self) {
        let graph = self.graph;
        let visited = graph.nodes.iter().map(|node| self.is_visited(node)).collect_vec();
        for Dip { edges, inside } in slack::dips(graph) {
            let unused = edges.into_iter().map(|edge| !self.edges[edge]);
            self.clause(unused.chain(inside.into_iter().map(|node| visited[node])).collect_vec());
        }
    }

    /// A new variable for whether a path comes to `node`.
    fn is_visited(&mut self, node: &Node) -> Lit {
        let visited = fresh(&mut self.solver);
        let edges = self.edges_at(node);
        for &edge in &edges {
            self.clause([!edge, visited]);
        }
        self.require_enough(&edges, node.degree(), Some(!visited));
        visited
    }

    /// At least `degree` of the `edges` are used, or else `unless` holds.
    fn require_enough(&mut self, edges: &[Lit], degree: usize, unless: Option<Lit>) {
        for some in edges.iter().copied().combinations((edges.len() + 1).saturating_sub(degree)) {
            self.clause(some.into_iter().chain(unless));
        }
    }

    fn edges_at(&self, node: &Node) -> Vec<Lit> {
        node.edges.iter().map(|&(edge, _)| self.edges[edge]).collect()
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    fn forbid_all(&mut self, edges: impl IntoIterator<Item = usize>) {
        self.clause(edges.into_iter().map(|edge| !self.edges[edge]).collect_vec());
    }

    fn require_degrees(&mut self) {
        for node in &self.graph.nodes {
            let edges = self.edges_at(node);
            for too_many in edges.iter().combinations(node.degree() + 1) {
                self.clause(too_many.into_iter().map(|&edge| !edge));
            }
            if node.color.is_some() || self.must_fill {
                self.require_enough(&edges, node.degree(), None);
            } else {
                for &way_in in &edges {
                    self.clause(
                        edges.iter().map(|&edge| if edge == way_in { !edge } else { edge }),
                    );
                }
            }
        }
    }

    fn require_colors(&mut self) {
        let graph = self.graph;
        for bit in 0..graph.board.pairs().len().next_power_of_two().ilog2() {
            let bits = graph.nodes.iter().map(|_| fresh(&mut self.solver)).collect_vec();
            for (node, &here) in graph.nodes.iter().zip(&bits) {
                if let Some(color) = node.color {
                    self.clause([if color >> bit & 1 == 1 { here } else { !here }]);
                }
            }
            for (index, edge) in graph.edges.iter().enumerate() {
                let ([here, there], edge) = (edge.ends.map(|node| bits[node]), self.edges[index]);
                self.clause([!edge, !here, there]);
                self.clause([!edge, here, !there]);
            }
        }
    }

    /// Has the next turn keep as much of `links` as it easily can.
    pub fn keep(&mut self, links: &Links) {
        self.kept = self.graph.edges_of(links).map(|edge| self.edges[edge]).collect();
    }

    /// Rules out a solution that is known already.
    pub fn forbid(&mut self, links: &Links) {
        let graph = self.graph;
        self.forbid_all(graph.edges_of(links));
    }

    /// How many literals have been propagated so far, which is a fair measure of the work.
    pub fn work(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// Searches for about `conflicts` more conflicts.
    pub fn resume(&mut self, conflicts: usize) -> Result<Progress, GaveUp> {
        self.solver.cb_mut().conflicts_left = conflicts;
        let mut kept = std::mem::take(&mut self.kept);
        loop {
            let outcome = self.solver.solve_limited(&kept);
            if outcome == lbool::FALSE {
                if self.solver.unsat_core().is_empty() {
                    return Ok(Progress::Exhausted);
                }
                kept.retain(|edge| !self.solver.unsat_core_contains_var(edge.var()));
                continue;
            } else if outcome != lbool::TRUE {
                return self.solver.cb().limits.check_time().map(|()| Progress::Paused);
            }
            let is_used = self.edges.iter().map(|&edge| self.solver.value_lit(edge) == lbool::TRUE);
            let mut model = Model::new(self.graph, is_used.collect());
            for ring in model.loops() {
                self.forbid_all(ring);
            }
            if !self.must_fill || model.absorb_loops(&self.rings) {
                return Ok(Progress::Found(self.graph.links(model.edges_of_paths())));
            }
        }
    }
}

fn fresh(solver: &mut Solver<Budget>) -> Lit {
    Lit::new(solver.new_var_default(), true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::solve::frontier::{self, Capped};
    use crate::flow::{Board, Generator, Method, Shape};
    use crate::utils::Direction::{East, South};
    use crate::utils::Point;
    use crate::utils::random::Random;

    /// A designed level, often with a dot moved, a pair taken out, or made another kind.
    fn spoiled_level(seed: u64) -> Option<Board> {
        let mut random = Random::new(seed);
        let level = Generator::new(6, 5).generate(seed).unwrap();
        let mut dots = level.pairs().iter().flat_map(|pair| pair.dots).collect_vec();
        let mut board = Board::builder(6, 5);
        for _ in 0..random.below(3) {
            let at = Point::new(random.below(5) as i64, random.below(4) as i64);
            match random.below(6) {
                0 => dots[random.below(4)] = at,
                1 => dots.truncate(4.max(dots.len() - 2)),
                2 => board = board.wall(at, at + [East, South][random.below(2)]),
                3 => board = board.warp_row(at.y),
                4 => board = board.bridge(at),
                _ => board = board.shape(Shape::Hex { odd_columns_higher: at.x % 2 == 0 }),
            }
        }
        let pairs = dots.chunks(2).zip('A'..);
        pairs.fold(board, |board, (dots, mark)| board.pair(mark, dots[0], dots[1])).build().ok()
    }

    /// The number of sagged solutions, if they all fill the board.
    fn filled_count(graph: &Graph) -> Option<u128> {
        let (mut sat, mut count) = (Sat::new(graph, Paths::Sagged, &Limits::default()), 0);
        while let Progress::Found(links) = sat.resume(usize::MAX).unwrap() {
            count += graph.is_filled(&links).then_some(1)?;
            sat.forbid(&links);
        }
        Some(count)
    }

    #[test]
    fn keeping_a_solution_finds_it_first_and_loses_no_other() {
        let limits = Limits::default();
        for board in (0..200).filter_map(spoiled_level) {
            let graph = Graph::new(&board);
            let total = frontier::pass(&graph, Capped).finish(&limits).unwrap().unwrap_or(0);
            let Ok(near) = board.solve(Method::Frontier, &limits) else { continue };
            let mut sat = Sat::new(&graph, Paths::Any, &limits);
            for found in 0..=total.min(5) {
                sat.keep(&near.links);
                match sat.resume(usize::MAX).unwrap() {
                    Progress::Found(links) => {
                        assert!(found < total && (links == near.links) == (found == 0), "{board}");
                        sat.forbid(&links);
                    }
                    _ => assert_eq!(found, total, "{board}"),
                }
            }
        }
    }

    #[test]
    fn sagged_solutions_that_fill_the_board_are_all_that_there_are() {
        let mut outcomes = Vec::new();
        for board in (0..900).filter_map(spoiled_level) {
            let count = |board: &Board| {
                let total = frontier::pass(&Graph::new(board), Capped).finish(&Limits::default());
                total.unwrap().unwrap_or(0)
            };
            let (filled, all) = (count(&board), count(&board.as_numberlink()));
            let sagged = filled_count(&Graph::new(&board));
            assert!(sagged.is_none_or(|it| it == filled && it == all), "{sagged:?} on\n{board}");
            outcomes.push(sagged);
        }
        assert!([None, Some(0), Some(1)].iter().all(|outcome| outcomes.contains(outcome)));
    }
}
