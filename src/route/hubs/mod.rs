//! The heavy tier: a graph of the walls' corners, with its distances stored as hub labels.
//!
//! A query links its two ends to their first jump points and reads the rest from the labels, with
//! no search. A map of noise has too many corners for labels, and gets A* over the same graph with
//! landmarks for its estimate.

mod graph;
mod labelling;
mod labels;
mod landmarks;
mod order;
mod sight;
mod trees;

use self::graph::{Graph, Link};
use self::labels::Labels;
use self::landmarks::Landmarks;
use super::cost::{self, Cost};
use super::jps_plus::JumpTable;
use super::search::Search;
use super::{Map, Moves, TooComplex};
use crate::utils::Point;
use crate::utils::layout::Cell;

pub use self::labelling::MAX_CORNERS as MAX_LABELLED_CORNERS;

pub struct Hubs {
    graph: Graph,
    index: Index,
}

enum Index {
    Labels(Labels, JumpTable),
    Landmarks(Landmarks),
}

/// What one query at a time needs.
#[derive(Default)]
pub struct Scratch {
    entries: Vec<Link>,
    exits: Vec<Link>,

    labels: labels::Scratch,
}

impl Hubs {
    pub fn new(map: &Map, moves: Moves) -> Result<Self, TooComplex> {
        let graph = Graph::new(map, moves)?;
        let jumps_fit = map.width().max(map.height()) <= JumpTable::LONGEST_JUMP;
        let index = match jumps_fit.then(|| labelling::label(&graph)).flatten() {
            Some(labels) => Index::Labels(labels, JumpTable::new(&map.open, moves)),
            None => Index::Landmarks(Landmarks::new(&graph)),
        };
        Ok(Self { graph, index })
    }

    /// How many nodes a query's search needs: the corners and the two ends, or none with labels.
    pub fn nodes(&self) -> usize {
        match self.index {
            Index::Labels(..) => 0,
            Index::Landmarks(_) => self.graph.len() + 2,
        }
    }

    /// Appends the waypoints of a shortest route between two connected cells.
    pub fn find(
        &self,
        from: Point,
        to: Point,
        search: &mut Search,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Point>,
        mut observe: impl FnMut(Cell),
    ) {
        let (graph, sight) = (&self.graph, &self.graph.sight);
        let mut observe = |corner: u32| observe(graph.layout().cell(graph.point(corner)));
        let Scratch { entries, exits, labels: hub_costs } = scratch;
        waypoints.push(from);
        match &self.index {
            _ if sight.is_clear_between(from, to) => return waypoints.push(to),
            Index::Landmarks(landmarks) => {
                graph.attach(from, entries);
                graph.attach(to, exits);
                let ends = landmarks::Ends { entries, exits, goal: to };
                landmarks.find(graph, &ends, search, waypoints, observe);
            }
            Index::Labels(labels, jumps) => {
                let mut link_up = |end: Point, links: &mut Vec<Link>| {
                    links.clear();
                    let leads = jumps.jump_points(graph.layout(), sight.moves, end, |corner| {
                        links.push(graph.link(end, corner));
                    });
                    for link in links {
                        observe(link.corner);
                    }
                    leads
                };
                link_up(from, entries);
                let lead = link_up(to, exits);
                let meeting = labels.meet(entries, exits, hub_costs);
                let (mut best, mut only) = (meeting.as_ref().map_or(Cost::MAX, |it| it.cost), None);
                // The goal may see the start's jump point without passing one of its own.
                for link in entries {
                    let bend = graph.point(link.corner);
                    let cost = link.cost + cost::unobstructed(sight.moves, to - bend);
                    let leading_steps = (sight.moves.bend(to, bend).y - to.y).abs();
                    if leading_steps <= lead && cost < best && sight.is_clear_between(to, bend) {
                        (best, only) = (cost, Some(bend));
                    }
                }
                match meeting {
                    Some(meeting) if only.is_none() => labels.walk(&meeting, waypoints),
                    _ => waypoints.extend(only),
                }
            }
        }
        // Only the goal's canonical way to the last corner is known to be free, not its reverse.
        waypoints.extend([sight.moves.bend(to, waypoints[waypoints.len() - 1]), to]);
    }
}
