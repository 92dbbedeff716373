//! A board as nodes and edges, for the methods that serve every kind.
//!
//! A wall takes an edge away, a warp adds one, a bridge is two nodes, and a hex has six neighbours.

use itertools::Itertools;

use super::links::Links;
use super::{Board, Cell};
use crate::utils::Direction::{self, East, South};
use crate::utils::Point;

pub struct Node {
    pub point: Point,
    /// The pair whose dot this is.
    pub color: Option<usize>,
    /// Each edge, with the node at its other end.
    pub edges: Vec<(usize, usize)>,
}

impl Node {
    /// How many of its edges are used if a path visits it.
    pub fn degree(&self) -> usize {
        if self.color.is_some() { 1 } else { 2 }
    }
}

/// A step that a path could take, which leaves the first of its `ends` by `side`.
pub struct Edge {
    pub ends: [usize; 2],
    pub side: Direction,
}

pub struct Graph {
    pub board: Board,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The edges that a player has drawn, which every solution must have.
    pub required: Vec<usize>,
}

impl Graph {
    pub fn new(board: &Board) -> Self {
        let (mut first_node, mut nodes) = (board.grid(0), Vec::new());
        for point in board.points() {
            first_node[point] = nodes.len();
            let color = board.pair_at(point);
            let lanes = 1 + usize::from(board.cell(point) == Cell::Bridge);
            nodes.extend((0..lanes).map(|_| Node { point, color, edges: Vec::new() }));
        }
        let node =
            |point, side| first_node[point] + usize::from(board.lane_name(point, side) == South);
        let mut edges = Vec::new();
        for point in board.points() {
            for side in board.moves(point).into_iter().filter(|&side| side >= East) {
                let ends = [node(point, side), node(board.through(point, side), side)];
                nodes[ends[0]].edges.push((edges.len(), ends[1]));
                nodes[ends[1]].edges.push((edges.len(), ends[0]));
                edges.push(Edge { ends, side });
            }
        }
        Self { board: board.clone(), nodes, edges, required: Vec::new() }
    }

    /// The graph whose solutions are those of `board` that contain `links`.
    pub fn requiring(board: &Board, links: &Links) -> Self {
        let graph = Self::new(board);
        Self { required: graph.edges_of(links).collect(), ..graph }
    }

    /// The side by which `edge` leaves `node`.
    pub fn side(&self, edge: usize, node: usize) -> Direction {
        let Edge { ends, side } = self.edges[edge];
        if ends[0] == node { side } else { side.opposite() }
    }

    pub fn edges_of(&self, links: &Links) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(|&edge| self.has(links, edge))
    }

    pub fn links(&self, edges: impl IntoIterator<Item = usize>) -> Links {
        let mut links = self.board.no_links();
        for Edge { ends, side } in edges.into_iter().map(|edge| &self.edges[edge]) {
            self.board.link(&mut links, self.nodes[ends[0]].point, *side);
        }
        links
    }

    pub fn has(&self, links: &Links, edge: usize) -> bool {
        let Edge { ends, side } = self.edges[edge];
        links[self.nodes[ends[0]].point].contains(side)
    }

    /// Whether `links`, which join the pairs, leave no node empty.
    pub fn is_filled(&self, links: &Links) -> bool {
        self.nodes.iter().all(|node| node.edges.iter().any(|&(edge, _)| self.has(links, edge)))
    }

    /// The rings of three and of four nodes, each as its edges in order.
    pub fn short_rings(&self) -> Vec<Vec<usize>> {
        let mut rings = Vec::new();
        for (first, node) in self.nodes.iter().enumerate() {
            // Each ring is found from its lowest node.
            let onward = |node: &Node| {
                node.edges.iter().copied().filter(|&(_, next)| next > first).collect_vec()
            };
            for [(out, one), (back, other)] in onward(node).into_iter().array_combinations() {
                for (second, across) in onward(&self.nodes[one]) {
                    if across == other {
                        rings.push(vec![out, second, back]);
                    } else if let Some(&(third, _)) =
                        self.nodes[across].edges.iter().find(|it| it.1 == other)
                    {
                        rings.push(vec![out, second, third, back]);
                    }
                }
            }
        }
        rings
    }

    /// For each edge, whether every solution has it or none does, where degrees alone show that.
    pub fn forced_edges(&self) -> Vec<Option<bool>> {
        let mut known = vec![None; self.edges.len()];
        for &edge in &self.required {
            known[edge] = Some(true);
        }
        let mut pending = (0..self.nodes.len()).collect_vec();
        while let Some(node) = pending.pop().map(|node| &self.nodes[node]) {
            let count =
                |state| node.edges.iter().filter(|&&(edge, _)| known[edge] == state).count();
            let (sure, open) = (count(Some(true)), count(None));
            let is_visited = self.board.must_fill() || node.color.is_some() || sure > 0;
            let verdict = match () {
                () if sure >= node.degree() => false,
                () if is_visited && sure + open <= node.degree() => true,
                () => continue,
            };
            for &(edge, next) in &node.edges {
                if known[edge].is_none() {
                    known[edge] = Some(verdict);
                    pending.push(next);
                }
            }
        }
        known
    }
}
