//! The techniques that work on a graph of the walls' corners, where all shortest routes turn.
//!
//! `Corridors` contracts the graph's dead ends and corridors, which is quick. `Hubs` stores the
//! graph's distances as hub labels. If there are too many corners for that, as on a map of noise,
//! it contracts most of the graph instead.

mod contraction;
mod corner_graph;
mod edges;
mod hierarchy;
mod labelled;
mod labelling;
mod labels;
mod landmarks;
mod order;
mod sight;
mod trees;

use self::contraction::Effort;
use self::corner_graph::{CornerGraph, Link};
use self::hierarchy::Hierarchy;
use self::labelled::Labelled;
pub use self::labelling::MAX_CORNERS as MAX_LABELLED_CORNERS;
use super::astar::{AStar, Scale};
use super::grid::moves::Moves;
use super::map::Map;
use super::technique::{Declined, Technique};
use crate::utils::Point;

pub struct GraphRouter {
    graph: CornerGraph,
    index: Index,
}

enum Index {
    Labelled(Labelled),
    Contracted(Hierarchy),
}

/// One thread's working memory.
#[derive(Default)]
pub struct GraphMemory {
    /// The links that join the start to the graph, and those that join the goal.
    entries: Vec<Link>,
    exits: Vec<Link>,
    labelled: labelled::LabelMemory,
    backward: Option<AStar>,
}

impl GraphRouter {
    /// `technique` is `Corridors` or `Hubs`.
    pub fn new(map: &Map, moves: Moves, technique: Technique) -> Result<Self, Declined> {
        let graph = CornerGraph::new(map, moves, technique)?;
        let index = if technique == Technique::Corridors {
            Index::Contracted(Hierarchy::new(&graph, Effort::Quick))
        } else if let Some(labelled) = Labelled::new(&graph) {
            Index::Labelled(labelled)
        } else {
            Index::Contracted(Hierarchy::new(&graph, Effort::Thorough))
        };
        Ok(Self { graph, index })
    }

    /// How many nodes a query's search needs: the corners and the two ends, or none with labels.
    pub fn nodes(&self) -> usize {
        if self.is_contracted() { self.graph.len() + 2 } else { 0 }
    }

    pub fn is_contracted(&self) -> bool {
        matches!(self.index, Index::Contracted(_))
    }

    /// Appends the waypoints of a shortest route between two connected cells.
    pub fn find(
        &self,
        [from, to]: [Point; 2],
        search: &mut AStar,
        GraphMemory { entries, exits, labelled: scratch, backward }: &mut GraphMemory,
        waypoints: &mut Vec<Point>,
        observe: impl FnMut(Point),
    ) {
        let (graph, sight) = (&self.graph, &self.graph.sight);
        waypoints.push(from);
        if sight.is_clear_between(from, to) {
            return waypoints.push(to);
        }
        match &self.index {
            Index::Labelled(labelled) => {
                labelled.find(graph, [from, to], [entries, exits], scratch, waypoints, observe);
            }
            Index::Contracted(hierarchy) => {
                graph.attach(from, entries);
                graph.attach(to, exits);
                let make = || AStar::new(self.nodes(), true, Scale::even(graph.layout()));
                let searches = [search, backward.get_or_insert_with(make)];
                hierarchy.find([entries, exits], to, searches, waypoints, observe);
            }
        }
        // Only the goal's canonical way to the last corner is known to be free, not its reverse.
        waypoints.extend([sight.moves.bend(to, waypoints[waypoints.len() - 1]), to]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::{Route, Router};
    use crate::utils::random::Random;

    /// `Hubs` contracts only large maps, which are too slow to try in such variety.
    #[test]
    fn thorough_contraction_keeps_every_length_and_saves_expansions() {
        let (mut random, mut expanded) = (Random::new(1), [0, 0]);
        for (walls, moves) in itertools::iproduct!([3, 10, 20, 30, 38], [Moves::Four, Moves::Eight])
        {
            let map = Map::from_fn(90, 70, |_| random.below(100) >= walls).unwrap();
            let naive = Router::with_technique(&map, moves, Technique::Naive).unwrap();
            let both = [Effort::Quick, Effort::Thorough].map(|effort| {
                let graph = CornerGraph::new(&map, moves, Technique::Hubs).unwrap();
                GraphRouter { index: Index::Contracted(Hierarchy::new(&graph, effort)), graph }
            });
            let mut search = AStar::new(both[0].nodes(), true, Scale::even(map.layout()));
            let mut scratch = GraphMemory::default();
            for _ in 0..200 {
                let ends =
                    [(); 2].map(|()| Point::new(random.below(90) as i64, random.below(70) as i64));
                let Ok(length) = naive.length(ends[0], ends[1]) else { continue };
                for (hubs, expanded) in both.iter().zip(&mut expanded) {
                    let mut points = Vec::new();
                    hubs.find(ends, &mut search, &mut scratch, &mut points, |_| *expanded += 1);
                    let route = Route::through(points, moves);
                    assert!(route.length() == length && route.cells().all(|at| map.is_open(at)));
                }
            }
        }
        assert!(0 < expanded[1] && 2 * expanded[1] < expanded[0], "{expanded:?}");
    }
}
