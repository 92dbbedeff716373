//! A* over the corner graph, with landmarks for its estimate.

use std::ops::RangeInclusive;

use super::graph::{Graph, Link};
use super::landmarks::{Landmarks, Target};
use crate::route::cost::{self, Cost};
use crate::route::search::{Search, Space, Visit};
use crate::utils::Point;

/// How many of a corner's links are weighed at a time.
const BATCH: usize = 16;

/// The graph with two more nodes after its corners: the query's start and its goal.
pub struct Guided<'a> {
    graph: &'a Graph,
    landmarks: &'a Landmarks,
    entries: &'a [Link],
    exits: &'a [Link],
    exit_range: RangeInclusive<u32>,
    goal: Point,
    target: Target,
}

impl<'a> Guided<'a> {
    pub fn new(
        graph: &'a Graph,
        landmarks: &'a Landmarks,
        [entries, exits]: [&'a [Link]; 2],
        goal: Point,
    ) -> Self {
        let corners = || exits.iter().map(|link| link.corner);
        let exit_range = corners().min().unwrap_or(0)..=corners().max().unwrap_or(0);
        Self { graph, landmarks, entries, exits, exit_range, goal, target: landmarks.target(exits) }
    }

    /// Appends the corners of a shortest route between the two ends, which are connected.
    pub fn find(&self, search: &mut Search, route: &mut Vec<Point>, mut observe: impl FnMut(u32)) {
        let (start, goal) = (self.graph.len(), self.graph.len() + 1);
        let observe = |node| {
            if node < start {
                observe(node as u32);
            }
        };
        search.run(self, start, |node| node == goal, observe);
        let before = route.len();
        let corners = search.ancestry(self, goal).filter(|&node| node < start);
        route.extend(corners.map(|corner| self.graph.point(corner as u32)));
        route[before..].reverse();
    }

    #[inline(always)]
    fn follow(&self, visit: Visit, node: usize, cost: Cost, search: &mut Search) {
        let next = Visit { node, cost: visit.cost + cost, arrival: 0 };
        search.offer_from(self, visit.node, next, || self.estimate(node));
    }
}

impl Space for Guided<'_> {
    #[inline(always)]
    fn estimate(&self, node: usize) -> Cost {
        if node >= self.graph.len() {
            return 0;
        }
        let offset = self.goal - self.graph.point(node as u32);
        cost::unobstructed(self.graph.sight.moves, offset)
            .max(self.landmarks.bound(node, &self.target))
    }

    #[inline]
    fn expand(&self, visit: Visit, search: &mut Search) {
        let corner = visit.node as u32;
        if self.exit_range.contains(&corner)
            && let Some(exit) = self.exits.iter().find(|exit| exit.corner == corner)
        {
            self.follow(visit, self.graph.len() + 1, exit.cost, search);
        }
        if visit.node == self.graph.len() {
            for link in self.entries {
                self.follow(visit, link.corner as usize, link.cost, search);
            }
            return;
        }
        // Which links improve on anything is a toss-up. With no branch on that, and the estimates in a
        // loop of their own, their cache misses overlap.
        let mut links = self.graph.links(visit.node);
        while links.len() > 0 {
            let (mut better, mut count) = ([(0, 0, 0); BATCH], 0);
            for link in links.by_ref().take(BATCH) {
                let (node, cost) = (link.corner as usize, visit.cost + link.cost);
                better[count % BATCH] = (node, cost, 0);
                count += usize::from(search.would_improve(node, cost));
            }
            for (node, _, estimate) in &mut better[..count] {
                *estimate = self.estimate(*node);
            }
            for &(node, cost, estimate) in &better[..count] {
                search.offer_from(self, visit.node, Visit { node, cost, arrival: 0 }, || estimate);
            }
        }
    }
}
