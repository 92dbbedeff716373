//! The heavy tier: a graph of the walls' corners, with its distances stored as hub labels.
//!
//! A query links its two ends to their first jump points and reads the rest from the labels, with
//! no search. A map of noise has too many corners for labels, and gets A* over the same graph with
//! landmarks for its estimate.

mod graph;
mod guided;
mod labelling;
mod labels;
mod landmarks;
mod order;
mod sight;
mod trees;

use self::graph::{Graph, Link};
use self::guided::Guided;
use self::labels::{Labels, Meeting};
use self::landmarks::{Landmarks, Target};
use super::cost::{self, Cost};
use super::jps_plus::JumpTable;
use super::search::Search;
use super::{Declined, Map, Moves};
use crate::utils::Point;
use crate::utils::layout::Cell;

pub use self::labelling::tries_labels;

/// With more links than this at a query's ends, it pays to rule some out before reading labels.
const FEW_LINKS: usize = 16;

pub struct Hubs {
    graph: Graph,
    landmarks: Landmarks,
    labels: Option<(Labels, JumpTable)>,
}

/// What one query at a time needs.
#[derive(Default)]
pub struct Scratch {
    entries: Vec<Link>,
    exits: Vec<Link>,
    /// For the entries and the exits, the least that a route by each can cost.
    bounds: [Vec<Cost>; 2],
    labels: labels::Scratch,
}

impl Hubs {
    pub fn new(map: &Map, moves: Moves) -> Result<Self, Declined> {
        let graph = Graph::new(map, moves)?;
        let jumps_fit = map.width().max(map.height()) <= JumpTable::LONGEST_JUMP;
        let labels = jumps_fit.then(|| labelling::label(&graph)).flatten();
        let labels = labels.map(|labels| (labels, JumpTable::new(&map.open, moves)));
        Ok(Self { landmarks: Landmarks::new(&graph), graph, labels })
    }

    /// How many nodes a query's search needs: the corners and the two ends, or none with labels.
    pub fn nodes(&self) -> usize {
        if self.labels.is_some() { 0 } else { self.graph.len() + 2 }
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
        waypoints.push(from);
        if sight.is_clear_between(from, to) {
            return waypoints.push(to);
        }
        let Scratch { entries, exits, .. } = scratch;
        if let Some((labels, jumps)) = &self.labels {
            self.link_to_jump_points(jumps, from, entries);
            let lead = self.link_to_jump_points(jumps, to, exits);
            entries.iter().chain(&*exits).for_each(|link| observe(link.corner));
            let direct = self.by_one_corner(entries, to, lead);
            match self.meet(labels, [from, to], direct.map_or(Cost::MAX, |it| it.0), scratch) {
                Some(meeting) => labels.walk(&meeting, waypoints),
                None => waypoints.extend(direct.map(|(_, corner)| corner)),
            }
        } else {
            graph.attach(from, entries);
            graph.attach(to, exits);
            Guided::new(graph, &self.landmarks, [entries, exits], to)
                .find(search, waypoints, observe);
        }
        // Only the goal's canonical way to the last corner is known to be free, not its reverse.
        waypoints.extend([sight.moves.bend(to, waypoints[waypoints.len() - 1]), to]);
    }

    /// Replaces `links`, and returns the most steps that a leading move can take from `end`.
    fn link_to_jump_points(&self, jumps: &JumpTable, end: Point, links: &mut Vec<Link>) -> i64 {
        let graph = &self.graph;
        links.clear();
        jumps.jump_points(graph.layout(), graph.sight.moves, end, |corner| {
            links.push(graph.link(end, corner));
        })
    }

    /// The goal may see one of the start's jump points without passing one of its own, after at
    /// most `lead` leading steps. This is the best such, with the cost of the route.
    fn by_one_corner(&self, entries: &[Link], to: Point, lead: i64) -> Option<(Cost, Point)> {
        let (sight, mut best) = (&self.graph.sight, None);
        for link in entries {
            let corner = self.graph.point(link.corner);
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
    /// Of many links, the most promising pair is tried first. Only those whose lower bounds are
    /// below the cost of that route can give a better one.
    fn meet(
        &self,
        labels: &Labels,
        [from, to]: [Point; 2],
        mut limit: Cost,
        scratch: &mut Scratch,
    ) -> Option<Meeting> {
        let Scratch { entries, exits, bounds, labels: hubs } = scratch;
        let mut guess = None;
        if entries.len() + exits.len() > FEW_LINKS {
            let entry = self.bound(entries, to, &self.landmarks.target(exits), &mut bounds[0])?;
            let exit = self.bound(exits, from, &self.landmarks.target(entries), &mut bounds[1])?;
            guess = labels.meet(&[entry], &[exit], hubs).filter(|guess| guess.cost < limit);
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
        labels.meet(entries, exits, hubs).filter(|best| best.cost < limit).or(guess)
    }

    /// Replaces `bounds` by those of `links` toward the other end, and returns the lowest's link.
    fn bound(
        &self,
        links: &[Link],
        end: Point,
        target: &Target,
        bounds: &mut Vec<Cost>,
    ) -> Option<Link> {
        bounds.clear();
        bounds.extend(links.iter().map(|link| {
            let crow =
                cost::unobstructed(self.graph.sight.moves, end - self.graph.point(link.corner));
            link.cost + crow.max(self.landmarks.bound(link.corner as usize, target))
        }));
        links
            .iter()
            .zip(bounds.iter().copied())
            .min_by_key(|&(_, bound)| bound)
            .map(|(&link, _)| link)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::route::Route;
    use crate::route::search::Scale;
    use crate::utils::Random;

    #[test]
    fn on_noise_landmarks_run_and_save_most_expansions() {
        let mut random = Random::new(1);
        // An open rim joins the map's four corners.
        let is_open = |at: Point| at.x % 399 == 0 || at.y % 399 == 0 || random.below(4) > 0;
        let map = Map::from_fn(400, 400, is_open).unwrap();
        for moves in [Moves::Four, Moves::Eight] {
            let mut hubs = Hubs::new(&map, moves).unwrap();
            assert!(hubs.labels.is_none());
            let cross = |hubs: &Hubs| {
                let mut search = Search::new(hubs.nodes(), true, Scale::even(map.layout()));
                let (mut scratch, mut points, mut expanded) = (Scratch::default(), Vec::new(), 0);
                let (from, to) = (Point::new(0, 180), Point::new(399, 220));
                hubs.find(from, to, &mut search, &mut scratch, &mut points, |_| expanded += 1);
                (Route::through(&points, moves).length(), expanded)
            };
            let guided = cross(&hubs);
            hubs.landmarks = Landmarks::blank(&hubs.graph);
            let blind = cross(&hubs);
            assert_eq!(guided.0, blind.0);
            assert!(0 < guided.1 && 2 * guided.1 < blind.1, "{guided:?} and {blind:?}");
        }
    }
}
