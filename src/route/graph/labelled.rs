//! Queries on a corner graph with hub labels. A query links its two ends to their first jump points
//! and reads the rest from the labels, with no search.

use itertools::Itertools;

use super::corner_graph::{CornerGraph, Link};
use super::labelling;
use super::labels::{Entry, Labels, Meeting};
use super::landmarks::{Landmarks, Target};
use crate::route::grid::cost::{self, Cost};
use crate::route::jump::Scanner;
use crate::route::jump::jps_plus::JumpTable;
use crate::utils::Point;

/// With more links than this at a query's ends, it pays to rule some out before reading labels.
const FEW_LINKS: usize = 16;

pub struct Labelled {
    labels: Labels,
    jumps: JumpTable,
    landmarks: Landmarks,
}

/// One thread's working memory.
#[derive(Default)]
pub struct LabelMemory {
    /// For the entries and the exits, the least that a route by each can cost.
    bounds: [Vec<Cost>; 2],
    hubs: Vec<Entry>,
}

impl Labelled {
    /// `None` if the map or its labels would be too large.
    pub fn new(graph: &CornerGraph) -> Option<Self> {
        let (sight, layout) = (&graph.sight, graph.layout());
        let jumps_fit = layout.width.max(layout.height) <= JumpTable::LONGEST_JUMP;
        Some(Self {
            labels: jumps_fit.then(|| labelling::label(graph))??,
            jumps: JumpTable::new(&sight.map.open, sight.moves),
            landmarks: Landmarks::new(sight, &graph.points, |corner| graph.links(corner)),
        })
    }

    /// Appends the corners of a shortest route between two connected cells.
    pub fn find(
        &self,
        graph: &CornerGraph,
        [from, to]: [Point; 2],
        [entries, exits]: [&mut Vec<Link>; 2],
        scratch: &mut LabelMemory,
        route: &mut Vec<Point>,
        mut observe: impl FnMut(Point),
    ) {
        self.link_to_jump_points(graph, from, entries);
        let lead = self.link_to_jump_points(graph, to, exits);
        entries.iter().chain(&*exits).for_each(|link| observe(graph.point(link.corner)));
        let direct = Self::by_one_corner(graph, entries, to, lead);
        let limit = direct.map_or(Cost::MAX, |(cost, _)| cost);
        match self.meet(graph, [from, to], limit, [entries, exits], scratch) {
            Some(meeting) => self.labels.walk(&meeting, route),
            None => route.extend(direct.map(|(_, corner)| corner)),
        }
    }

    /// Replaces `links`, and returns the most steps that a leading move can take from `end`.
    fn link_to_jump_points(&self, graph: &CornerGraph, end: Point, links: &mut Vec<Link>) -> i64 {
        links.clear();
        self.jumps.jump_points(&graph.sight.map.open, graph.sight.moves, end, |corner| {
            links.push(graph.link(end, corner));
        })
    }

    /// Finds the cheapest route that turns at only one corner, and returns its cost and that
    /// corner. The labels can miss it, because the goal may see one of the start's jump points
    /// without passing a jump point of its own. `lead` is the goal's longest sweep.
    fn by_one_corner(
        graph: &CornerGraph,
        entries: &[Link],
        to: Point,
        lead: i64,
    ) -> Option<(Cost, Point)> {
        let (sight, mut best) = (&graph.sight, None);
        for link in entries {
            let corner = graph.point(link.corner);
            if (sight.moves.bend(to, corner).y - to.y).abs() <= lead {
                let cost = link.cost + cost::unobstructed(sight.moves, to - corner);
                if best.is_none_or(|(best, _)| cost < best) && sight.is_clear_between(to, corner) {
                    best = Some((cost, corner));
                }
            }
        }
        best
    }

    /// The best route through the labels, if it costs less than `limit`.
    ///
    /// If there are many links, the most promising pair is tried first. Only those whose lower
    /// bounds are below the cost of that route can give a better one.
    fn meet(
        &self,
        graph: &CornerGraph,
        [from, to]: [Point; 2],
        mut limit: Cost,
        [entries, exits]: [&mut Vec<Link>; 2],
        scratch: &mut LabelMemory,
    ) -> Option<Meeting> {
        let LabelMemory { bounds, hubs } = scratch;
        let mut guess = None;
        if entries.len() + exits.len() > FEW_LINKS {
            let goal = self.landmarks.target(exits.iter().copied());
            let entry = self.bound(graph, entries, to, &goal, &mut bounds[0])?;
            let start = self.landmarks.target(entries.iter().copied());
            let exit = self.bound(graph, exits, from, &start, &mut bounds[1])?;
            guess = self.labels.meet(&[entry], &[exit], hubs).filter(|guess| guess.cost < limit);
            limit = guess.as_ref().map_or(limit, |guess| guess.cost);
            for (links, bounds) in [&mut *entries, &mut *exits].into_iter().zip(bounds) {
                let mut kept = 0;
                for (index, &bound) in bounds.iter().enumerate() {
                    links[kept] = links[index];
                    kept += usize::from(bound < limit);
                }
                links.truncate(kept);
            }
        }
        self.labels.meet(entries, exits, hubs).filter(|best| best.cost < limit).or(guess)
    }

    /// Replaces `bounds` by a lower bound on the route to `end` through each of `links`. Returns
    /// the link with the lowest bound.
    fn bound(
        &self,
        graph: &CornerGraph,
        links: &[Link],
        end: Point,
        target: &Target,
        bounds: &mut Vec<Cost>,
    ) -> Option<Link> {
        bounds.clear();
        bounds.extend(links.iter().map(|link| {
            let direct = cost::unobstructed(graph.sight.moves, end - graph.point(link.corner));
            link.cost + direct.max(self.landmarks.bound(link.corner as usize, target))
        }));
        bounds.iter().copied().position_min().map(|lowest| links[lowest])
    }
}
