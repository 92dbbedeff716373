//! Picks hubs greedily. The next hub is always the corner that lies on the most sampled routes not
//! yet covered.

use std::collections::BinaryHeap;

/// Sampled shortest-route trees, each stored depth first so that a subtree is a range.
pub struct Forest {
    nodes: Vec<Node>,
    /// Each corner's latest node.
    latest: Vec<u32>,
    /// For each corner, how many uncovered routes of the sample pass through it or end at it.
    scores: Vec<u32>,
}

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    corner: u32,
    parent: u32,
    /// The same corner's node in an earlier tree.
    earlier: u32,
    /// The subtree's nodes: all of them, and those whose route from the root is still uncovered.
    extent: u32,
    uncovered: u32,
}

impl Forest {
    pub fn new(corners: usize) -> Self {
        Self { nodes: Vec::new(), latest: vec![NONE; corners], scores: vec![0; corners] }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a tree, given as corners with their parents' places. The root comes first.
    pub fn add_tree(&mut self, tree: impl Iterator<Item = (u32, u32)>) {
        let tree: Vec<_> = tree.collect();
        let mut extents = vec![1; tree.len()];
        for (place, &(_, parent)) in tree.iter().enumerate().skip(1).rev() {
            extents[parent as usize] += extents[place];
        }
        let root = self.nodes.len() as u32;
        self.nodes.resize(self.nodes.len() + tree.len(), Node::default());
        // For each node so far: where it went, and where its next child goes.
        let mut placed: Vec<(u32, u32)> = Vec::with_capacity(tree.len());
        for (&(corner, parent), extent) in tree.iter().zip(extents) {
            let (parent, at) = match placed.get_mut(parent as usize) {
                Some((parent, free)) => (*parent, std::mem::replace(free, *free + extent)),
                None => (NONE, root),
            };
            placed.push((at, at + 1));
            let earlier = std::mem::replace(&mut self.latest[corner as usize], at);
            self.nodes[at as usize] = Node { corner, parent, earlier, extent, uncovered: extent };
            // Being sampled as a root says nothing about a corner.
            self.scores[corner as usize] += if parent == NONE { 1 } else { extent };
        }
    }

    /// The next hubs, best first. Picking stops once half the sample is covered, because the rest
    /// is too small to be representative. That does not apply if the sample is `complete`, with a
    /// tree from every corner that is not yet a hub.
    pub fn pick_hubs(mut self, complete: bool) -> Vec<u32> {
        let scored = self.scores.iter().copied().zip(0..).filter(|&(score, _)| score > 0);
        let mut candidates: BinaryHeap<(u32, u32)> = scored.collect();
        let (mut hubs, mut covered) = (Vec::new(), 0);
        while let Some((score, corner)) = candidates.pop()
            && (complete || 2 * covered < self.nodes.len())
        {
            if score > self.scores[corner as usize] {
                candidates.push((self.scores[corner as usize], corner));
                continue;
            }
            hubs.push(corner);
            let mut at = self.latest[corner as usize];
            while at != NONE {
                covered += self.cover(at as usize);
                at = self.nodes[at as usize].earlier;
            }
        }
        hubs
    }

    /// Takes the routes through one node out of every score, and returns how many there were.
    fn cover(&mut self, top: usize) -> usize {
        let Node { mut parent, extent, uncovered, .. } = self.nodes[top];
        while parent != NONE && uncovered > 0 {
            self.discount(parent as usize, uncovered);
            parent = self.nodes[parent as usize].parent;
        }
        let mut at = top;
        while at < top + extent as usize {
            let node = self.nodes[at];
            self.discount(at, node.uncovered);
            at += if node.uncovered == 0 { node.extent as usize } else { 1 };
        }
        uncovered as usize
    }

    fn discount(&mut self, at: usize, routes: u32) {
        let node = &mut self.nodes[at];
        node.uncovered -= routes;
        if node.parent != NONE {
            self.scores[node.corner as usize] -= routes;
        }
    }
}
