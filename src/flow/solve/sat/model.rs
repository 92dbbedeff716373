//! What the solver found, and the loops in it.

use itertools::Itertools;

use crate::flow::board::graph::{Graph, Node};
use crate::utils::forest::find_root;

/// Edges that join the pairs, and may form loops besides.
pub struct Model<'a> {
    graph: &'a Graph,
    is_used: Vec<bool>,
    /// The pieces, as a forest over the nodes from 1. All the paths are one piece, whose root is 0.
    pieces: Vec<u32>,
}

impl<'a> Model<'a> {
    pub fn new(graph: &'a Graph, is_used: Vec<bool>) -> Self {
        let parent = |(node, own): (&Node, u32)| if node.color.is_some() { 0 } else { own };
        let pieces = std::iter::once(0).chain(graph.nodes.iter().zip(1..).map(parent)).collect();
        let mut model = Self { graph, is_used, pieces };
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
    pub fn loops(&mut self) -> Vec<Vec<usize>> {
        let placed = self.used().into_iter().map(|edge| (self.piece(edge), edge));
        let placed = placed.filter(|&(piece, _)| piece != 0).sorted_unstable().collect_vec();
        placed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|ring| ring.iter().map(|it| it.1).collect())
            .collect()
    }

    pub fn edges_of_paths(&mut self) -> Vec<usize> {
        self.used().into_iter().filter(|&edge| self.piece(edge) == 0).collect()
    }

    /// Splices each loop into a path or loop that runs alongside it, and says whether none is left.
    pub fn absorb_loops(&mut self, rings: &[Vec<usize>]) -> bool {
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
