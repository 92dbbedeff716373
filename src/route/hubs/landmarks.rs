//! Lower bounds on distances, from the triangle inequality on far-flung corners.
//!
//! Distances are in coarse units, so that a corner's all fit in one cache line and are compared a
//! vector at a time. Each link is rounded down by itself. A bound therefore never changes along a
//! link by more than the link costs, which is what keeps A* exact.

use itertools::Itertools;

use super::graph::{Graph, Link};
use crate::route::components::Components;
use crate::route::cost::{Cost, DIAGONAL, SPARE_BITS, STRAIGHT};
use crate::route::moves::Moves;
use crate::route::search::{Scale, Search, Space, Visit};

const LANDMARKS: usize = 32;
/// From fine to coarse, units that divide both kinds of step with little left over.
const UNITS: [Cost; 6] =
    [STRAIGHT / 169, DIAGONAL / 99, STRAIGHT / 29, DIAGONAL / 17, STRAIGHT / 5, STRAIGHT];

/// The units to each landmark, or as many as fit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances([u16; LANDMARKS]);

/// Landmarks lie in the largest component. Elsewhere every distance is 0, which bounds nothing.
pub struct Landmarks {
    corners: Vec<Distances>,
    unit: Cost,
}

/// An end of a query, as the landmarks see it through its links.
pub struct Target {
    /// The least of a linked corner's distance plus its link, and the most of it minus its link.
    near: Distances,
    far: Distances,
}

impl Landmarks {
    /// Landmarks that bound nothing.
    pub fn blank(graph: &Graph) -> Self {
        Self { corners: vec![Distances([0; LANDMARKS]); graph.len()], unit: STRAIGHT }
    }

    pub fn new(graph: &Graph) -> Self {
        let components = Components::new(&graph.sight.map.open);
        let component = |corner| components.of(graph.layout().cell(graph.point(corner as u32)));
        let sizes = (0..graph.len()).map(component).counts();

        let Some(seed) = (0..graph.len()).max_by_key(|&corner| sizes[&component(corner)]) else {
            // With no corners, every route is in plain sight.
            return Self::blank(graph);
        };

        let mut search = Search::new(graph.len(), false, Scale::even(graph.layout()));
        let mut flood = |from: usize, unit: Cost| {
            search.run(&Flood { graph, unit }, from, |_| false, |_| ());
            (0..graph.len()).map(|corner| search.cost(corner).unwrap_or(0) / unit).collect_vec()
        };
        let mut landmark = flood(seed, 1).iter().position_max().unwrap_or(seed);
        let longest = flood(landmark, 1).into_iter().max().unwrap_or(0);
        let fits = |unit: &Cost| graph.sight.moves == Moves::Eight && longest / unit < 1 << 16;
        let unit = UNITS.into_iter().find(fits).unwrap_or(STRAIGHT) >> SPARE_BITS << SPARE_BITS;
        // Each landmark is the corner furthest from all before it.
        let (mut corners, mut nearest) = (Self::blank(graph).corners, vec![Cost::MAX; graph.len()]);
        for index in 0..LANDMARKS {
            for (corner, units) in flood(landmark, unit).into_iter().enumerate() {
                corners[corner].0[index] = units.try_into().unwrap_or(u16::MAX);
                nearest[corner] = nearest[corner].min(units);
            }
            landmark = nearest.iter().position_max().unwrap_or(seed);
        }
        Self { corners, unit }
    }

    /// The end that `links` join to the graph.
    pub fn target(&self, links: &[Link]) -> Target {
        let (mut near, mut far) = ([u16::MAX; LANDMARKS], [0; LANDMARKS]);
        for link in links {
            let units = (link.cost / self.unit).try_into().unwrap_or(u16::MAX);
            let distances = &self.corners[link.corner as usize].0;
            for index in 0..LANDMARKS {
                near[index] = near[index].min(distances[index].saturating_add(units));
                far[index] = far[index].max(distances[index].saturating_sub(units));
            }
        }
        Target { near: Distances(near), far: Distances(far) }
    }

    /// No way from `corner` to the target by one of its links costs less.
    #[inline]
    pub fn bound(&self, corner: usize, Target { near, far }: &Target) -> Cost {
        let distances = &self.corners[corner].0;
        let gap = |index: usize| {
            let distance = distances[index];
            near.0[index].saturating_sub(distance).max(distance.saturating_sub(far.0[index]))
        };
        Cost::from((0..LANDMARKS).map(gap).fold(0, u16::max)) * self.unit
    }
}

/// The graph in whole units and with no estimate, which makes the search Dijkstra's.
struct Flood<'a> {
    graph: &'a Graph,
    unit: Cost,
}

impl Space for Flood<'_> {
    fn estimate(&self, _: usize) -> Cost {
        0
    }

    fn expand(&self, visit: Visit, search: &mut Search) {
        for link in self.graph.links(visit.node) {
            let cost = visit.cost + link.cost / self.unit * self.unit;
            search.offer(link.corner as usize, cost, 0, || 0);
        }
    }
}
