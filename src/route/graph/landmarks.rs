//! Lower bounds on distances, from the triangle inequality and the distances to a few corners,
//! called landmarks.
//!
//! Distances are in coarse units, so that a corner's all fit in one cache line and are compared a
//! vector at a time. Each link is rounded down by itself. A bound therefore never changes along a
//! link by more than the link costs, which is what keeps A* exact.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use itertools::Itertools;

use super::corner_graph::Link;
use super::sight::Sight;
use crate::route::astar::{AStar, Scale, Space, Visit};
use crate::route::grid::components::Components;
use crate::route::grid::cost::{Cost, DIAGONAL, SPARE_BITS, STRAIGHT};
use crate::route::grid::moves::Moves;
use crate::utils::Point;

const LANDMARKS: usize = 32;
/// From fine to coarse, units that divide both kinds of step with little left over.
const UNITS: [Cost; 6] =
    [STRAIGHT / 169, DIAGONAL / 99, STRAIGHT / 29, DIAGONAL / 17, STRAIGHT / 5, STRAIGHT];

/// The distance to each landmark in units, saturated at `u16::MAX`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances([u16; LANDMARKS]);

/// Landmarks lie in the largest component. Elsewhere every distance is 0, which bounds nothing.
pub struct Landmarks {
    corners: Vec<Distances>,
    unit: Cost,
}

/// The distances from the landmarks to an end of a query, which its links join to the graph.
pub struct Target {
    /// Over the linked corners, `near` is the minimum of the corner's distance plus its link's
    /// cost, and `far` is the maximum of its distance minus that cost.
    near: Distances,
    far: Distances,
}

impl Landmarks {
    /// Picks landmarks in a graph of the corners at `points`. The map is cut into sectors around a
    /// central corner, and each sector's landmark is its corner with the longest route from there.
    /// Landmarks on the rim give better bounds than ones that are spread evenly.
    pub fn new<I: Iterator<Item = Link>>(
        Sight { map, moves, .. }: &Sight,
        points: &[[u32; 2]],
        links: impl Fn(usize) -> I + Copy,
    ) -> Self {
        let mut corners = vec![Distances([0; LANDMARKS]); points.len()];
        let point = |corner: usize| Point::new(points[corner][0].into(), points[corner][1].into());
        let components = Components::new(&map.open);
        let component = |corner| components.of(map.layout().cell(point(corner)));
        let sizes = (0..points.len()).map(component).counts();
        let middle = Point::new(map.width() as i64 / 2, map.height() as i64 / 2);
        let rank =
            |&corner: &usize| (Reverse(sizes[&component(corner)]), point(corner).manhattan(middle));
        let Some(centre) = (0..points.len()).min_by_key(rank) else {
            return Self { corners, unit: STRAIGHT };
        };

        let mut search = AStar::new(points.len(), false, Scale::even(map.layout()));
        let mut flood = |from: usize, unit: Cost| {
            search.run(&mut DijkstraSpace { links, unit }, from, |_| false, |_| ());
            (0..points.len()).map(|corner| search.cost(corner).unwrap_or(0) / unit).collect_vec()
        };
        let from_centre = flood(centre, 1);
        let longest = 2 * from_centre.iter().max().unwrap_or(&0);
        let fits = |unit: &Cost| *moves == Moves::Eight && longest / unit < 1 << 16;
        let unit = UNITS.into_iter().find(fits).unwrap_or(STRAIGHT) >> SPARE_BITS << SPARE_BITS;
        let mut furthest = [(0, centre); LANDMARKS];
        for (corner, &distance) in from_centre.iter().enumerate() {
            let Point { x, y } = point(corner) - point(centre);
            let turns = (y as f64).atan2(x as f64) / TAU + 1.0;
            let sector = (turns * LANDMARKS as f64).round() as usize % LANDMARKS;
            furthest[sector] = furthest[sector].max((distance, corner));
        }
        for (index, (_, landmark)) in furthest.into_iter().enumerate() {
            for (corner, units) in flood(landmark, unit).into_iter().enumerate() {
                corners[corner].0[index] = units.try_into().unwrap_or(u16::MAX);
            }
        }
        Self { corners, unit }
    }

    /// The end that `links` join to the graph.
    pub fn target(&self, links: impl Iterator<Item = Link>) -> Target {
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

    /// A lower bound on the cost from `corner` to the target through one of the target's links.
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
struct DijkstraSpace<F> {
    links: F,
    unit: Cost,
}

impl<F: Fn(usize) -> I, I: Iterator<Item = Link>> Space for DijkstraSpace<F> {
    fn expand(&mut self, visit: Visit, search: &mut AStar) {
        for link in (self.links)(visit.node) {
            let cost = visit.cost + link.cost / self.unit * self.unit;
            search.offer(Visit { node: link.corner as usize, cost, arrival: 0 }, || 0);
        }
    }
}
