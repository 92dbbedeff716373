//! The rules as a satisfiability problem: a complete method for every kind of board.
//!
//! There is a variable for each edge, and each node's colour is a binary number that an edge
//! copies. Loops are not encoded. Those in a model are merged into their neighbours where possible,
//! and forbidden otherwise.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use super::graph::Graph;
use super::limits::{GaveUp, Limits, Progress};
use super::links::Links;
use crate::utils::forest::find_root;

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
    /// Those in which no path runs beside itself, as in designed levels. Where cells may stay
    /// empty, any solution can be pulled taut, so finding none is a proof.
    Taut,
    /// Taut ones in which no bend could be flipped over an empty cell, as in designed Numberlink
    /// puzzles, where that would be a second solution.
    Rigid,
}

/// A search for solutions that can be paused and resumed.
pub struct Sat<'a> {
    graph: &'a Graph,
    solver: Solver<Budget>,
    edges: Vec<Lit>,
    rings: Vec<Vec<usize>>,
}

impl<'a> Sat<'a> {
    pub fn new(graph: &'a Graph, paths: Paths, limits: &Limits) -> Self {
        let budget = Budget { conflicts_left: 0, limits: limits.clone() };
        let mut solver = Solver::new(SolverOpts::default(), budget);
        let edges = graph.edges.iter().map(|_| fresh(&mut solver)).collect();
        let mut sat = Self { graph, solver, edges, rings: graph.short_rings() };
        sat.require_degrees();
        sat.require_colors();
        for ring in sat.rings.clone() {
            // All but one edge of a ring are a U-turn.
            let too_many = ring.len() - usize::from(paths != Paths::Any);
            ring.into_iter().combinations(too_many).for_each(|edges| sat.forbid_all(edges));
        }
        if paths == Paths::Rigid {
            sat.forbid_loose_bends();
        }
        sat
    }

    /// Where a path bends round one corner of a square, the opposite corner is visited.
    fn forbid_loose_bends(&mut self) {
        let graph = self.graph;
        for ring in self.rings.clone().iter().filter(|ring| ring.len() == 4) {
            for (&a, &b, &c, &d) in ring.iter().circular_tuple_windows() {
                let corner =
                    graph.edges[c].ends.into_iter().find(|end| graph.edges[d].ends.contains(end));
                let ways_in = corner.into_iter().flat_map(|node| &graph.nodes[node].edges);
                let visited =
                    ways_in.filter(|it| it.0 != c && it.0 != d).map(|it| self.edges[it.0]);
                self.clause(visited.chain([!self.edges[a], !self.edges[b]]).collect_vec());
            }
        }
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    fn forbid_all(&mut self, edges: impl IntoIterator<Item = usize>) {
        self.clause(edges.into_iter().map(|edge| !self.edges[edge]).collect_vec());
    }

    fn require_degrees(&mut self) {
        for node in &self.graph.nodes {
            let edges = node.edges.iter().map(|&(edge, _)| self.edges[edge]).collect_vec();
            for too_many in edges.iter().combinations(node.degree() + 1) {
                self.clause(too_many.into_iter().map(|&edge| !edge));
            }
            if node.color.is_some() || self.graph.board.must_fill() {
                for some in
                    edges.iter().combinations((edges.len() + 1).saturating_sub(node.degree()))
                {
                    self.clause(some.into_iter().copied());
                }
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

    /// Rules out a solution that is known already.
    pub fn forbid(&mut self, links: &Links) {
        let graph = self.graph;
        self.forbid_all((0..graph.edges.len()).filter(|&edge| graph.has(links, edge)));
    }

    /// How many literals have been propagated so far, which is a fair measure of the work.
    pub fn work(&self) -> usize {
        self.solver.num_propagations() as usize
    }

    /// Searches for about `conflicts` more conflicts.
    pub fn resume(&mut self, conflicts: usize) -> Result<Progress, GaveUp> {
        self.solver.cb_mut().conflicts_left = conflicts;
        loop {
            let outcome = self.solver.solve_limited(&[]);
            if outcome == lbool::FALSE {
                return Ok(Progress::Exhausted);
            } else if outcome != lbool::TRUE {
                return self.solver.cb().limits.check_time().map(|()| Progress::Paused);
            }
            let is_used = self.edges.iter().map(|&edge| self.solver.value_lit(edge) == lbool::TRUE);
            let mut model = Model::new(self.graph, is_used.collect());
            for ring in model.loops() {
                self.forbid_all(ring);
            }
            if !self.graph.board.must_fill() || model.absorb_loops(&self.rings) {
                return Ok(Progress::Found(self.graph.links(model.edges_of_paths())));
            }
        }
    }
}

fn fresh(solver: &mut Solver<Budget>) -> Lit {
    Lit::new(solver.new_var_default(), true)
}

/// Edges that join the pairs, and may form loops besides.
struct Model<'a> {
    graph: &'a Graph,
    is_used: Vec<bool>,
    /// The pieces, as a forest over the nodes from 1. All the paths are one piece, whose root is 0.
    pieces: Vec<u32>,
}

impl<'a> Model<'a> {
    fn new(graph: &'a Graph, is_used: Vec<bool>) -> Self {
        let parents = graph
            .nodes
            .iter()
            .zip(1..)
            .map(|(node, own)| if node.color.is_some() { 0 } else { own });
        let mut model =
            Self { graph, is_used, pieces: std::iter::once(0).chain(parents).collect() };
        model.used().into_iter().for_each(|edge| model.join(edge));
        model
    }

    fn used(&self) -> Vec<usize> {
        self.is_used.iter().positions(|&is_used| is_used).collect()
    }

    fn piece(&mut self, edge: usize) -> usize {
        find_root(&mut self.pieces, self.graph.edges[edge].ends[0] + 1)
    }

    fn join(&mut self, edge: usize) {
        let [one, other] =
            self.graph.edges[edge].ends.map(|node| find_root(&mut self.pieces, node + 1));
        self.pieces[one.max(other)] = one.min(other) as u32;
    }

    /// Each loop's edges.
    fn loops(&mut self) -> Vec<Vec<usize>> {
        let placed = self.used().into_iter().map(|edge| (self.piece(edge), edge));
        let placed = placed.filter(|&(piece, _)| piece != 0).sorted().collect_vec();
        placed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|ring| ring.iter().map(|it| it.1).collect())
            .collect()
    }

    fn edges_of_paths(&mut self) -> Vec<usize> {
        self.used().into_iter().filter(|&edge| self.piece(edge) == 0).collect()
    }

    /// Splices each loop into a path or loop that runs alongside it, and says whether none is left.
    fn absorb_loops(&mut self, rings: &[Vec<usize>]) -> bool {
        let mut left = self.loops().len();
        while left > 0 {
            let before = left;
            for ring in rings {
                let &[a, b, c, d] = &ring[..] else { continue };
                for (along, across) in [([a, c], [b, d]), ([b, d], [a, c])] {
                    if along.iter().all(|&edge| self.is_used[edge])
                        && self.piece(along[0]) != self.piece(along[1])
                    {
                        for (old, new) in along.into_iter().zip(across) {
                            (self.is_used[old], self.is_used[new]) = (false, true);
                        }
                        self.join(across[0]);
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
}
