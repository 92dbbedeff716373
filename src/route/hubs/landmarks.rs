//! A* over the corner graph, with the triangle inequality on far-flung corners as its estimate.

use itertools::Itertools;

use super::graph::{Graph, Link};
use crate::route::components::Components;
use crate::route::cost::{self, Cost};
use crate::route::search::{Scale, Search, Space, Visit};
use crate::utils::Point;

const LANDMARKS: usize = 32;
/// How many landmarks one query consults: those that say the most about its start.
const ACTIVE: usize = 6;

/// Each landmark's distance to every corner. Landmarks lie in the largest component, and
/// elsewhere every distance is 0, which estimates nothing.
pub struct Landmarks(Vec<Vec<Cost>>);

/// How a query's ends join the graph.
pub struct Ends<'a> {
    pub entries: &'a [Link],
    pub exits: &'a [Link],
    pub goal: Point,
}

impl Landmarks {
    pub fn new(graph: &Graph) -> Self {
        let components = Components::new(&graph.sight.map.open);
        let component = |corner| components.of(graph.layout().cell(graph.point(corner as u32)));
        let sizes = (0..graph.len()).map(component).counts();
        let Some(seed) = (0..graph.len()).max_by_key(|&corner| sizes[&component(corner)]) else {
            // With no corners, every route is in plain sight.
            return Self(Vec::new());
        };

        let mut search = Search::new(graph.len(), false, Scale::even(graph.layout()));
        // Each landmark is the corner furthest from all before it.
        let mut nearest = vec![Cost::MAX; graph.len()];
        let mut landmark = seed;
        let tables = std::iter::repeat_with(|| {
            search.run(&Flood(graph), landmark, |_| false, |_| ());
            let table =
                (0..graph.len()).map(|corner| search.cost(corner).unwrap_or(0)).collect_vec();
            for (nearest, &cost) in nearest.iter_mut().zip(&table) {
                *nearest = cost.min(*nearest);
            }
            landmark = nearest.iter().position_max().unwrap_or(seed);
            table
        });
        Self(tables.take(LANDMARKS).collect())
    }

    /// Appends the corners of a shortest route between two connected ends.
    pub fn find(
        &self,
        graph: &Graph,
        ends: &Ends<'_>,
        search: &mut Search,
        route: &mut Vec<Point>,
        mut observe: impl FnMut(u32),
    ) {
        let distance = |table: &[Cost], links: &[Link]| {
            let via = |link: &Link| table[link.corner as usize] + link.cost;
            links.iter().map(via).min().unwrap_or(0)
        };
        let mut guides: [_; LANDMARKS] = std::array::from_fn(|landmark| {
            let table = &self.0[landmark][..];
            let to_goal = distance(table, ends.exits);
            (to_goal.abs_diff(distance(table, ends.entries)), table, to_goal)
        });
        guides.select_nth_unstable_by_key(ACTIVE, |&(bound, ..)| std::cmp::Reverse(bound));
        let active = std::array::from_fn(|index| (guides[index].1, guides[index].2));
        let (start, goal) = (graph.len(), graph.len() + 1);
        let last_exit = ends.exits.iter().map(|link| link.corner).max().unwrap_or(0);
        let first_exit = ends.exits.iter().map(|link| link.corner).min().unwrap_or(0);
        let space = Guided { graph, ends, active, exit_range: first_exit..=last_exit };
        search.run(
            &space,
            start,
            |node| node == goal,
            |node| {
                if node < start {
                    observe(node as u32);
                }
            },
        );
        let (before, corners) =
            (route.len(), search.ancestry(&space, goal).filter(|&node| node < start));
        route.extend(corners.map(|corner| graph.point(corner as u32)));
        route[before..].reverse();
    }
}

/// The graph with no estimate, which makes the search Dijkstra's.
struct Flood<'a>(&'a Graph);

impl Space for Flood<'_> {
    fn estimate(&self, _: usize) -> Cost {
        0
    }

    fn expand(&self, visit: Visit, search: &mut Search) {
        for link in self.0.links(visit.node) {
            search.offer(link.corner as usize, visit.cost + link.cost, 0, || 0);
        }
    }
}

/// The graph with two more nodes after its corners: the query's start and its goal.
struct Guided<'a> {
    graph: &'a Graph,
    ends: &'a Ends<'a>,
    /// Landmarks' distances to the corners, and to the goal.
    active: [(&'a [Cost], Cost); ACTIVE],
    exit_range: std::ops::RangeInclusive<u32>,
}

impl Space for Guided<'_> {
    #[inline]
    fn estimate(&self, node: usize) -> Cost {
        if node >= self.graph.len() {
            return 0;
        }
        let offset = self.ends.goal - self.graph.point(node as u32);
        let unobstructed = cost::unobstructed(self.graph.sight.moves, offset);
        self.active
            .iter()
            .map(|&(table, goal)| table[node].abs_diff(goal))
            .fold(unobstructed, Cost::max)
    }

    #[inline]
    fn expand(&self, visit: Visit, search: &mut Search) {
        let mut offer = |node: usize, cost: Cost| {
            let next = Visit { node, cost: visit.cost + cost, arrival: 0 };
            search.offer_from(self, visit.node, next, || self.estimate(node));
        };
        let corner = visit.node as u32;
        if self.exit_range.contains(&corner)
            && let Some(exit) = self.ends.exits.iter().find(|exit| exit.corner == corner)
        {
            offer(self.graph.len() + 1, exit.cost);
        }
        let is_start = visit.node == self.graph.len();
        for link in if is_start { self.ends.entries } else { self.graph.links(visit.node) } {
            offer(link.corner as usize, link.cost);
        }
    }
}
