//! Queries on a contracted corner graph.
//!
//! Any two corners are joined by a shortest route that first moves to corners that were removed
//! later, then crosses the core, and then does the reverse. So a query climbs from the goal to the
//! core, and then runs A* from the start, which climbs too and ends at any corner of the goal's
//! climb. In the core, landmarks guide it.
//!
//! See Bauer and others, "Combining Hierarchical and Goal-Directed Speed-Up Techniques for
//! Dijkstra's Algorithm" (2010).

use itertools::Itertools;

use super::contraction::{Contraction, Effort};
use super::corner_graph::{CornerGraph, Link};
use super::edges::{Edge, Shortcuts};
use super::landmarks::{Landmarks, Target};
use crate::route::astar::{AStar, Space, Visit};
use crate::route::grid::cost::{self, Cost};
use crate::route::grid::moves::Moves;
use crate::utils::Point;

/// How many of a node's edges are tested at a time.
const BATCH: usize = 16;

/// The core is numbered column by column within bands of this many rows.
const BAND: u32 = 32;

/// Its nodes are the corners, renumbered: first the core, then the rest from the last one removed.
/// A search adds two more, for its start and its goal.
pub struct Hierarchy {
    /// Each corner's node.
    nodes: Vec<u32>,
    points: Vec<[u32; 2]>,
    core_len: usize,
    /// Where each node's edges begin. Outside the core, they all lead to lower numbers.
    first_edge: Vec<u32>,
    edges: Vec<Edge>,
    shortcuts: Shortcuts,
    landmarks: Option<Landmarks>,
    moves: Moves,
}

impl Hierarchy {
    pub fn new(graph: &CornerGraph, effort: Effort) -> Self {
        let Contraction { edges: lists, shortcuts, mut core, removed, .. } =
            Contraction::new(graph, effort);
        // Nodes that are close on the map should be close in memory.
        core.sort_unstable_by_key(|&corner| {
            let [x, y] = graph.points[corner as usize];
            (y / BAND, x, y)
        });
        let corners = || core.iter().chain(removed.iter().rev()).map(|&corner| corner as usize);
        let mut nodes = vec![0; graph.len()];
        corners().zip(0..).for_each(|(corner, node)| nodes[corner] = node);
        let (mut first_edge, mut edges) =
            (vec![0], Vec::with_capacity(corners().map(|it| lists[it as u32].len()).sum()));
        let renumbered = |&edge: &Edge| Edge { to: nodes[edge.to as usize], ..edge };
        for corner in corners() {
            edges.extend(lists[corner as u32].iter().map(renumbered));
            first_edge.push(edges.len() as u32);
        }
        let points = corners().map(|corner| graph.points[corner]).collect_vec();
        let links = |node: usize| {
            let edges = &edges[first_edge[node] as usize..first_edge[node + 1] as usize];
            edges.iter().map(|edge| Link { corner: edge.to, cost: edge.cost })
        };
        let landmarks = (effort == Effort::Thorough)
            .then(|| Landmarks::new(&graph.sight, &points[..core.len()], links));
        let (core_len, moves) = (core.len(), graph.sight.moves);
        Self { nodes, points, core_len, first_edge, edges, shortcuts, landmarks, moves }
    }

    /// Appends the corners of a shortest route between two connected cells, which `entries` and
    /// `exits` join to the graph.
    pub fn find(
        &self,
        [entries, exits]: [&[Link]; 2],
        to: Point,
        [forward, backward]: [&mut AStar; 2],
        route: &mut Vec<Point>,
        mut observe: impl FnMut(Point),
    ) {
        let (start, goal) = (self.nodes.len(), self.nodes.len() + 1);
        let (mut climb, mut in_core) = (Climb { hierarchy: self, links: exits }, Vec::new());
        let note_core = |node| {
            if node < self.core_len {
                in_core.push(node);
            }
        };
        backward.run(&mut climb, start, |_| false, note_core);
        let link = |node| Some(Link { corner: node as u32, cost: backward.cost(node)? });
        let target =
            self.landmarks.as_ref().map(|it| (it, it.target(in_core.into_iter().filter_map(link))));

        let mut space = Guided { hierarchy: self, links: entries, backward, to, target };
        let observe_corner = |node| {
            if node < start {
                observe(self.point(node));
            }
        };
        forward.run(&mut space, start, |node| node == goal, observe_corner);
        let mut nodes = forward.ancestry(goal).filter(|&node| node < start).collect_vec();
        let Some(&meeting) = nodes.first() else { return };
        nodes.reverse();
        nodes.extend(backward.ancestry(meeting).skip(1).filter(|&node| node < start));
        route.push(self.point(nodes[0]));
        for (from, to) in nodes.into_iter().tuple_windows() {
            let mut edges = self.edges(from.max(to)).iter();
            let edge = edges.find(|edge| edge.to as usize == from.min(to));
            let path = edge.expect("a search followed this edge").path;
            self.shortcuts.unpack(if from > to { path } else { path.reversed() }, route);
            route.push(self.point(to));
        }
    }

    #[inline]
    fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edge[node] as usize..self.first_edge[node + 1] as usize]
    }

    #[inline]
    fn point(&self, node: usize) -> Point {
        let [x, y] = self.points[node];
        Point::new(x.into(), y.into())
    }

    /// Follows a node's edges, or `links` if it is the start.
    #[inline(always)]
    fn expand(&self, space: &impl Space, links: &[Link], visit: Visit, search: &mut AStar) {
        let next =
            |node: u32, cost| Visit { node: node as usize, cost: visit.cost + cost, arrival: 0 };
        if visit.node == self.nodes.len() {
            for link in links {
                let next = next(self.nodes[link.corner as usize], link.cost);
                search.offer_from(visit.node, next, || space.estimate(next.node));
            }
            return;
        }
        // Which edges improve on a node is hard to predict. With no branch on that, and with the
        // estimates in a loop of their own, the cache misses overlap.
        let mut better = [(0, 0); BATCH];
        for edges in self.edges(visit.node).chunks(BATCH) {
            let mut count = 0;
            for (index, edge) in edges.iter().enumerate() {
                better[count % BATCH].0 = index;
                count +=
                    usize::from(search.would_improve(edge.to as usize, visit.cost + edge.cost));
            }
            for (index, estimate) in &mut better[..count] {
                *estimate = space.estimate(edges[*index].to as usize);
            }
            for &(index, estimate) in &better[..count] {
                search
                    .offer_from(visit.node, next(edges[index].to, edges[index].cost), || estimate);
            }
        }
    }
}

/// Dijkstra's search from the goal, which stops at the core.
struct Climb<'a> {
    hierarchy: &'a Hierarchy,
    links: &'a [Link],
}

impl Space for Climb<'_> {
    #[inline]
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        if visit.node >= self.hierarchy.core_len {
            self.hierarchy.expand(self, self.links, visit, search);
        }
    }
}

/// A* from the start. Each node that the goal's climb reached has one more edge, to the goal.
struct Guided<'a> {
    hierarchy: &'a Hierarchy,
    links: &'a [Link],
    backward: &'a AStar,
    to: Point,
    target: Option<(&'a Landmarks, Target)>,
}

impl Space for Guided<'_> {
    /// The estimate is higher in the core. It is still consistent, as no edge leaves the core.
    #[inline(always)]
    fn estimate(&self, node: usize) -> Cost {
        let Hierarchy { core_len, points, moves, .. } = self.hierarchy;
        if node >= points.len() {
            return 0;
        }
        let direct = cost::unobstructed(*moves, self.to - self.hierarchy.point(node));
        match &self.target {
            Some((landmarks, target)) if node < *core_len => {
                direct.max(landmarks.bound(node, target))
            }
            _ => direct,
        }
    }

    #[inline]
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        let start = self.hierarchy.nodes.len();
        if let Some(rest) = self.backward.cost(visit.node).filter(|_| visit.node < start) {
            let goal = Visit { node: start + 1, cost: visit.cost + rest, arrival: 0 };
            search.offer_from(visit.node, goal, || 0);
        }
        self.hierarchy.expand(self, self.links, visit, search);
    }
}
