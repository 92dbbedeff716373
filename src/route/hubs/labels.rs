//! Hub labels: each corner stores its distance to a few hubs, chosen so that any two corners share
//! a hub on a shortest route between them.
//!
//! Hubs are added one at a time, each only to the corners whose distance to it the earlier hubs do
//! not already give. See Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for
//! Shortest Paths" (2012).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Link};
use super::order::Forest;
use crate::route::cost::Cost;
use crate::utils::Random;

/// Past these limits labels take more than seconds to build, and landmarks serve instead.
pub const MAX_CORNERS: usize = 40_000;
const MAX_ENTRIES: usize = 4_000_000;
const MAX_WORK: usize = 1_500_000_000;

/// How many nodes of sampled trees, for each corner, a round of picking hubs is based on.
const SAMPLE_DEPTH: usize = 12;
/// More than any distance, and small enough to add to one.
const FAR: Cost = Cost::MAX / 2;

/// A corner's distance to one hub.
#[derive(Clone, Copy)]
struct Entry {
    cost: Cost,
    /// The hub's place in the order of picking.
    hub: u32,
    /// The next corner on the way to the hub, and where in that corner's label the hub is.
    next: u16,
    next_place: u16,
}

pub struct Labels {
    first_entry: Vec<u32>,
    entries: Vec<Entry>,
}

/// For each hub, the cost of the best way to it from the start. `FAR` between queries.
#[derive(Default)]
pub struct Scratch {
    from_start: Vec<Cost>,
}

impl Labels {
    /// `None` if the labels would be too large.
    pub fn new(graph: &Graph) -> Option<Self> {
        if graph.len() > MAX_CORNERS {
            return None;
        }
        let mut builder = Builder::new(graph);
        let mut random = Random::new(0);
        let mut waiting: Vec<u32> = (0..graph.len() as u32).collect();
        while !waiting.is_empty() {
            let mut forest = Forest::new(graph.len());
            let mut sampled = 0;
            while sampled < waiting.len() && forest.len() < SAMPLE_DEPTH * graph.len() {
                let pick = sampled + random.below(waiting.len() - sampled);
                waiting.swap(sampled, pick);
                builder.grow_tree(waiting[sampled])?;
                forest.plant(builder.tree.iter().map(|node| (node.corner, node.parent)));
                sampled += 1;
            }
            for corner in forest.pick_hubs(sampled == waiting.len()) {
                builder.add_hub(corner)?;
            }
            waiting.retain(|&corner| !builder.is_hub[corner as usize]);
        }
        let mut first_entry = vec![0];
        let mut entries = Vec::with_capacity(builder.entries);
        for label in builder.labels {
            entries.extend(label);
            first_entry.push(entries.len() as u32);
        }
        Some(Self { first_entry, entries })
    }

    #[inline]
    fn label(&self, corner: u32) -> &[Entry] {
        let corner = corner as usize;
        &self.entries[self.first_entry[corner] as usize..self.first_entry[corner + 1] as usize]
    }

    /// Appends the corners of a shortest route that enters by one of `entries` and leaves by one
    /// of `exits`, and returns its cost.
    pub fn find(
        &self,
        entries: &[Link],
        exits: &[Link],
        scratch: &mut Scratch,
        route: &mut Vec<u32>,
    ) -> Option<Cost> {
        let from_start = &mut scratch.from_start;
        from_start.resize(self.first_entry.len(), FAR);
        let entered = || {
            entries
                .iter()
                .flat_map(|link| self.label(link.corner).iter().map(move |entry| (link, entry)))
        };
        entered().for_each(|(link, entry)| {
            let known = &mut from_start[entry.hub as usize];
            *known = (*known).min(link.cost + entry.cost);
        });
        let cost = self.meet(entries, exits, from_start, route);
        entered().for_each(|(_, entry)| from_start[entry.hub as usize] = FAR);
        cost
    }

    fn meet(
        &self,
        entries: &[Link],
        exits: &[Link],
        from_start: &[Cost],
        route: &mut Vec<u32>,
    ) -> Option<Cost> {
        let through = |entry: &Entry| from_start[entry.hub as usize] + entry.cost;
        let via = |link: &Link| {
            link.cost + self.label(link.corner).iter().map(through).fold(FAR, Cost::min)
        };
        let (cost, exit) =
            exits.iter().map(|link| (via(link), link)).min_by_key(|&(cost, _)| cost)?;
        let last =
            self.label(exit.corner).iter().find(|entry| through(entry) + exit.cost == cost)?;
        let first = entries.iter().find_map(|link| {
            let label = self.label(link.corner);
            let entry = label[label.binary_search_by_key(&last.hub, |entry| entry.hub).ok()?];
            (link.cost + entry.cost == from_start[last.hub as usize])
                .then_some((link.corner, entry))
        })?;
        self.walk_to_hub(first, route);
        let middle = route.len();
        self.walk_to_hub((exit.corner, *last), route);
        route.pop();
        route[middle..].reverse();
        Some(cost)
    }

    fn walk_to_hub(&self, (corner, mut entry): (u32, Entry), route: &mut Vec<u32>) {
        route.push(corner);
        while entry.cost > 0 {
            route.push(entry.next.into());
            entry = self.label(entry.next.into())[usize::from(entry.next_place)];
        }
    }
}

/// A corner in a shortest-route tree. Parents come before their children.
#[derive(Clone, Copy)]
struct TreeNode {
    corner: u32,
    /// The parent's place in the tree.
    parent: u32,
    cost: Cost,
}

struct Builder<'a> {
    graph: &'a Graph,
    labels: Vec<Vec<Entry>>,
    is_hub: Vec<bool>,
    hubs: u32,
    entries: usize,
    work: usize,
    tree: Vec<TreeNode>,
    costs: Vec<Cost>,
    root_to_hub: Vec<Cost>,
}

impl<'a> Builder<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            labels: vec![Vec::new(); graph.len()],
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
            self.root_to_hub[entry.hub as usize] = entry.cost;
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
            if label.iter().any(|entry| self.root_to_hub[entry.hub as usize] + entry.cost <= cost) {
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
            self.root_to_hub[entry.hub as usize] = FAR;
        }
        (self.work <= MAX_WORK).then_some(())
    }

    fn add_hub(&mut self, corner: u32) -> Option<()> {
        self.grow_tree(corner)?;
        for node in &self.tree {
            let next = self.tree[node.parent as usize].corner;
            let next_place = self.labels[next as usize].len().saturating_sub(1) as u16;
            let entry = Entry { cost: node.cost, hub: self.hubs, next: next as u16, next_place };
            self.labels[node.corner as usize].push(entry);
        }
        self.is_hub[corner as usize] = true;
        self.hubs += 1;
        self.entries += self.tree.len();
        (self.entries <= MAX_ENTRIES).then_some(())
    }
}
