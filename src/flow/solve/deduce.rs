//! The reasoning that a player can do by eye: counting a cell's ways out, and seeing what a step
//! would cut off.

use itertools::Itertools;

use crate::flow::board::graph::{Graph, Node};
use crate::flow::board::links::Links;
use crate::utils::Point;
use crate::utils::forest::find_root;

/// A visible reason why a drawing cannot be completed. It prints as what the drawing would do.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Flaw {
    #[error("put two pipes in the cell at {0}")]
    Fork(Point),
    #[error("close a loop at {0}")]
    Loop(Point),
    #[error("join {0} to {1}")]
    Mixed(char, char),
    #[error("leave a dead end at {0}")]
    DeadEnd(Point),
    #[error("cut {0} off from its partner")]
    CutOff(char),
    #[error("leave an area around {0} that no pipe can fill")]
    Stranded(Point),
}

/// Where a piece of pipe ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Node(usize),
    Dot { pair: usize },
}

/// Pieces of pipe on a graph, with no fork, loop or mixed colours.
#[derive(Clone)]
pub struct Partial<'a> {
    pub graph: &'a Graph,
    is_used: Vec<bool>,
    /// How many more edges each node can take.
    spare: Vec<usize>,
    /// For a node that can take another edge, the other end of its piece. An empty node is its own.
    far_end: Vec<End>,
}

impl<'a> Partial<'a> {
    pub fn empty(graph: &'a Graph) -> Self {
        let end = |(index, node): (usize, &Node)| {
            node.color.map_or(End::Node(index), |pair| End::Dot { pair })
        };
        Self {
            graph,
            is_used: vec![false; graph.edges.len()],
            spare: graph.nodes.iter().map(Node::degree).collect(),
            far_end: graph.nodes.iter().enumerate().map(end).collect(),
        }
    }

    /// Fails if the drawing has a visible flaw.
    pub fn new(graph: &'a Graph, drawn: &Links) -> Result<Self, Flaw> {
        let board = &graph.board;
        // The graph has no edge between dots of two colours.
        for (pair, dot) in board.pairs().iter().flat_map(|pair| pair.dots.map(|dot| (pair, dot))) {
            let mut foreign = drawn[dot].into_iter().filter(|&it| !board.moves(dot).contains(it));
            if let Some(other) = foreign.find_map(|side| board.pair_at(board.through(dot, side))) {
                return Err(Flaw::Mixed(pair.mark, board.mark(other)));
            }
        }
        let mut partial = Self::empty(graph);
        for edge in graph.edges_of(drawn) {
            partial.add(edge)?;
        }
        partial.check().map(|()| partial)
    }

    /// The pair whose pipe can go on from `node`, if one can. Such a node is called a head.
    pub fn head(&self, node: usize) -> Option<usize> {
        match self.far_end[node] {
            End::Dot { pair } if self.spare[node] > 0 => Some(pair),
            _ => None,
        }
    }

    /// The edges that `node` could still take, each with the node at its other end.
    pub fn ways(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = self.graph.nodes[node].edges.iter().copied();
        edges.filter(|&(edge, _)| !self.is_used[edge] && self.check_edge(edge).is_ok())
    }

    /// How many more edges `node` must take.
    pub fn needed(&self, node: usize) -> usize {
        let may_stay_empty = !self.graph.board.must_fill() && self.spare[node] == 2;
        if may_stay_empty { 0 } else { self.spare[node] }
    }

    /// Whether `node` needs every way that it has left.
    pub fn is_forced(&self, node: usize) -> bool {
        self.needed(node) > 0 && self.ways(node).count() == self.needed(node)
    }

    /// The flaw that shows after taking `edge` and then all forced edges, `rounds` times over.
    pub fn flaw_after(&self, edge: usize, rounds: usize) -> Option<Flaw> {
        let mut trial = self.clone();
        let mut play = || {
            trial.add(edge)?;
            for _ in 0..rounds {
                let forced = (0..trial.spare.len()).filter(|&node| trial.is_forced(node));
                let edges = forced.flat_map(|node| trial.ways(node)).map(|(edge, _)| edge);
                edges.collect_vec().into_iter().try_for_each(|edge| trial.add(edge))?;
            }
            trial.check()
        };
        play().err()
    }

    fn check_edge(&self, edge: usize) -> Result<(), Flaw> {
        let [one, other] = self.graph.edges[edge].ends;
        if let Some(full) = [one, other].into_iter().find(|&node| self.spare[node] == 0) {
            return Err(Flaw::Fork(self.point(full)));
        }
        match (self.far_end[one], self.far_end[other]) {
            (End::Node(end), _) if end == other => Err(Flaw::Loop(self.point(other))),
            (End::Dot { pair }, End::Dot { pair: met }) if pair != met => {
                Err(Flaw::Mixed(self.mark(pair), self.mark(met)))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, edge: usize) -> Result<(), Flaw> {
        if self.is_used[edge] {
            return Ok(());
        }
        self.check_edge(edge)?;
        self.is_used[edge] = true;
        let [one, other] = self.graph.edges[edge].ends.map(|node| {
            self.spare[node] -= 1;
            self.far_end[node]
        });
        for (end, far) in [(one, other), (other, one)] {
            if let End::Node(node) = end {
                self.far_end[node] = far;
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Flaw> {
        let is_stuck = |&node: &usize| self.ways(node).count() < self.needed(node);
        if let Some(node) = (0..self.spare.len()).find(is_stuck) {
            return Err(match self.head(node) {
                Some(pair) => Flaw::CutOff(self.mark(pair)),
                None => Flaw::DeadEnd(self.point(node)),
            });
        }
        self.check_areas()
    }

    /// An area is what a pipe can reach without passing a head. A pipe stays within one area, so both
    /// its heads must touch it.
    pub fn check_areas(&self) -> Result<(), Flaw> {
        let nodes = 0..self.spare.len();
        let mut areas = nodes.clone().map(|node| node as u32).collect_vec();
        for (index, edge) in self.graph.edges.iter().enumerate() {
            let is_passable = self.is_used[index] || self.check_edge(index).is_ok();
            if is_passable && edge.ends.iter().all(|&node| self.head(node).is_none()) {
                let [one, other] = edge.ends.map(|node| find_root(&mut areas, node));
                areas[one] = other as u32;
            }
        }
        let mut can_be_filled = vec![false; areas.len()];
        let heads = nodes.clone().filter_map(|node| Some((self.head(node)?, node)));
        for ((pair, first), (_, second)) in heads.sorted_unstable().tuples() {
            let [near, far] = [first, second]
                .map(|head| self.ways(head).map(|way| find_root(&mut areas, way.1)).collect_vec());
            let shared =
                near.into_iter().filter(|area| *area == second || far.contains(area)).collect_vec();
            if shared.is_empty() {
                return Err(Flaw::CutOff(self.mark(pair)));
            }
            for area in shared {
                can_be_filled[area] = true;
            }
        }
        let mut unfilled = nodes.filter(|&node| self.needed(node) > 0 && self.head(node).is_none());
        match unfilled.find(|&node| !can_be_filled[find_root(&mut areas, node)]) {
            Some(node) => Err(Flaw::Stranded(self.point(node))),
            None => Ok(()),
        }
    }

    fn point(&self, node: usize) -> Point {
        self.graph.nodes[node].point
    }

    fn mark(&self, pair: usize) -> char {
        self.graph.board.mark(pair)
    }
}
