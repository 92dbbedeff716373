//! Builds hub labels by pruned Dijkstra searches. Hubs are added one at a time, each only to the
//! corners whose distance to it the earlier hubs do not already give.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::corner_graph::CornerGraph;
use super::labels::{Entry, Labels};
use super::order::Forest;
use super::trees::{Place, Trees};
use crate::route::grid::cost::{Cost, FAR};
use crate::utils::random::Random;

/// Past these limits labels take more than seconds to build, and contraction is used instead.
pub const MAX_CORNERS: usize = 40_000;
const MAX_ENTRIES: usize = 4_000_000;
const MAX_WORK: usize = 1_500_000_000;

/// Each round of picking hubs samples trees until they have this many nodes per corner. With 4, the
/// labels of a map of noise are an eighth larger.
const SAMPLE_DEPTH: usize = 12;

/// `None` if the labels would be too large.
pub fn label(graph: &CornerGraph) -> Option<Labels> {
    if graph.len() > MAX_CORNERS {
        return None;
    }
    let mut builder = Labelling::new(graph);
    let mut random = Random::new(0);
    let mut waiting: Vec<u32> = (0..graph.len() as u32).collect();
    while !waiting.is_empty() {
        let mut forest = Forest::new(graph.len());
        let mut sampled = 0;
        while sampled < waiting.len() && forest.len() < SAMPLE_DEPTH * graph.len() {
            let pick = sampled + random.below(waiting.len() - sampled);
            waiting.swap(sampled, pick);
            builder.grow_tree(waiting[sampled])?;
            forest.add_tree(builder.tree.iter().map(|node| (node.corner, node.parent)));
            sampled += 1;
        }
        for corner in forest.pick_hubs(sampled == waiting.len()) {
            builder.add_hub(corner)?;
        }
        waiting.retain(|&corner| !builder.is_hub[corner as usize]);
    }
    Some(Labels::new(builder.labels, &builder.places, builder.trees))
}

/// A corner in a shortest-route tree. Parents come before their children.
#[derive(Clone, Copy)]
struct TreeNode {
    corner: u32,
    /// The parent's place in the tree.
    parent: u32,
    cost: Cost,
}

struct Labelling<'a> {
    graph: &'a CornerGraph,
    labels: Vec<Vec<Entry>>,
    places: Vec<Vec<Place>>,
    trees: Trees,
    is_hub: Vec<bool>,
    hubs: usize,
    entries: usize,
    work: usize,
    tree: Vec<TreeNode>,
    costs: Vec<Cost>,
    root_to_hub: Vec<Cost>,
}

impl<'a> Labelling<'a> {
    fn new(graph: &'a CornerGraph) -> Self {
        Self {
            graph,
            labels: vec![Vec::new(); graph.len()],
            places: vec![Vec::new(); graph.len()],
            trees: Trees::default(),
            is_hub: vec![false; graph.len()],
            hubs: 0,
            entries: 0,
            work: 0,
            tree: Vec::new(),
            costs: vec![FAR; graph.len()],
            root_to_hub: vec![FAR; graph.len()],
        }
    }

    /// Dijkstra's search from `root`, cut off wherever the labels already give the distance.
    fn grow_tree(&mut self, root: u32) -> Option<()> {
        for entry in &self.labels[root as usize] {
            self.root_to_hub[entry.tag()] = entry.cost();
        }
        self.tree.clear();
        self.costs[root as usize] = 0;
        let mut reached = vec![root];
        let mut open = BinaryHeap::from([Reverse((0, root as u16, 0_u16))]);
        while let Some(Reverse((cost, corner, parent))) = open.pop() {
            let index = usize::from(corner);
            if cost > self.costs[index] {
                continue;
            }
            let (label, links) = (&self.labels[index], self.graph.links(index));
            self.work += label.len();
            if label.iter().any(|entry| self.root_to_hub[entry.tag()] + entry.cost() <= cost) {
                continue;
            }
            self.work += 4 * links.len() + 50;
            for link in links {
                let known = &mut self.costs[link.corner as usize];
                if cost + link.cost < *known && !self.is_hub[link.corner as usize] {
                    *known = cost + link.cost;
                    reached.push(link.corner);
                    open.push(Reverse((*known, link.corner as u16, self.tree.len() as u16)));
                }
            }
            self.tree.push(TreeNode { corner: corner.into(), parent: parent.into(), cost });
        }
        for corner in reached {
            self.costs[corner as usize] = FAR;
        }
        for entry in &self.labels[root as usize] {
            self.root_to_hub[entry.tag()] = FAR;
        }
        let fits = self.tree.last().is_none_or(|furthest| furthest.cost <= Entry::MAX_COST);
        (fits && self.work <= MAX_WORK).then_some(())
    }

    fn add_hub(&mut self, corner: u32) -> Option<()> {
        self.grow_tree(corner)?;
        let tree =
            self.tree.iter().map(|node| (self.graph.point(node.corner), node.parent as usize));
        for (node, place) in self.tree.iter().zip(self.trees.add_tree(&tree.collect_vec())) {
            self.labels[node.corner as usize].push(Entry::new(node.cost, self.hubs));
            self.places[node.corner as usize].push(place);
        }
        self.is_hub[corner as usize] = true;
        self.hubs += 1;
        self.entries += self.tree.len();
        (self.entries <= MAX_ENTRIES).then_some(())
    }
}
