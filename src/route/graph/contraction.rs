//! Removes corners from the corner graph, and adds shortcuts so that no distance changes.
//!
//! Removing a corner with one edge removes a dead end, and removing one with two edges shortens a
//! corridor. The corners that are never removed form the *core*.
//!
//! See Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies" (2008).

use super::corner_graph::CornerGraph;
use super::edges::{Edge, EdgeLists, Path, Shortcuts};
use crate::route::grid::cost::{Cost, FAR};

/// A corner with more edges than this stays, because searching around it takes too long.
const MANY_EDGES: usize = 24;
/// The most edges that a removal may add to the graph. On noise, a higher limit slows the climb to
/// the core by as much as it speeds up the search inside it.
const MAX_GROWTH: i16 = 3;
/// How many corners in a row one round may remove from a corridor. Each round is a pass over
/// memory, and with 8 the first one removes most of a maze.
const CORRIDOR_LEVELS: u16 = 8;
/// The limit on growth rises once a round removes less than one corner in this many.
const SLOW_ROUND: usize = 10;

/// Which corners are removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Those with up to three edges, which is nearly all of a maze. Removing one cannot add edges
    /// to the graph, so no search is needed.
    Quick,
    /// Also those whose removal adds at most [`MAX_GROWTH`] edges.
    Thorough,
}

pub struct Contraction {
    /// A removed corner keeps the edges that it had when it was removed.
    pub edges: EdgeLists,
    pub shortcuts: Shortcuts,
    pub core: Vec<u32>,
    /// In the order of their removal.
    pub removed: Vec<u32>,
    /// Costs from one end of a shortcut that is being considered. [`FAR`] between uses.
    nearby: Vec<Cost>,
}

impl Contraction {
    /// Removes corners in rounds, first those that add the fewest edges.
    ///
    /// A round removes only short chains of neighbours. A corridor therefore becomes a balanced
    /// tree of shortcuts, which a query climbs in a logarithmic number of steps.
    pub fn new(graph: &CornerGraph, effort: Effort) -> Self {
        let mut this = Self {
            edges: undirected(graph),
            shortcuts: Shortcuts::default(),
            core: Vec::new(),
            removed: Vec::with_capacity(graph.len()),
            nearby: vec![FAR; if effort == Effort::Quick { 0 } else { graph.len() }],
        };
        let mut core: Vec<u32> = (0..graph.len() as u32).collect();
        // A corner's level exceeds those of its removed neighbours. A round fills a range of
        // levels.
        let (mut range, mut levels) = (0..0_u16, vec![0; graph.len()]);
        // How many edges each corner's removal would add, when that was last worked out.
        let (mut growth, mut pairs) = (vec![0; graph.len()], Vec::new());
        let mut limit = -1;
        while limit <= if effort == Effort::Quick { 0 } else { MAX_GROWTH } {
            let before = core.len();
            range = range.end..range.end + if limit < 0 { CORRIDOR_LEVELS } else { 1 };
            core.retain(|&corner| {
                let index = corner as usize;
                let level = range.start.max(levels[index]);
                match this.edges[corner] {
                    _ if level == range.end => return true,
                    [] | [_] => {}
                    [a, b] => pairs.push([a, b]),
                    [a, b, c] if limit >= 0 => pairs.extend([[a, b], [a, c], [b, c]]),
                    _ if effort == Effort::Quick || growth[index] > limit => return true,
                    ref edges if edges.len() > MANY_EDGES => return true,
                    _ => {
                        this.find_shortcuts(corner, &mut pairs);
                        growth[index] = pairs.len() as i16 - this.edges[corner].len() as i16;
                        if growth[index] > limit {
                            pairs.clear();
                            return true;
                        }
                    }
                }
                for edge in 0..this.edges[corner].len() {
                    let neighbor = this.edges[corner][edge].to;
                    levels[neighbor as usize] = levels[neighbor as usize].max(level + 1);
                    this.edges.remove(neighbor, corner);
                }
                pairs.drain(..).for_each(|pair| this.add_shortcut(graph.points[index], pair));
                this.removed.push(corner);
                false
            });
            limit += i16::from((before - core.len()) * SLOW_ROUND <= before);
        }
        Self { core, ..this }
    }

    /// Appends the pairs of a corner's edges that need a shortcut: those whose far ends
    /// are not joined as cheaply by up to three other edges.
    fn find_shortcuts(&mut self, corner: u32, pairs: &mut Vec<[Edge; 2]>) {
        let Self { edges, nearby, .. } = self;
        let of = |corner: u32| &edges[corner];
        let mut rest = of(corner);
        while let [start, ends @ ..] = rest
            && !ends.is_empty()
        {
            let firsts = || of(start.to).iter().filter(|it| it.to != corner).take(MANY_EDGES);
            for first in firsts() {
                let mut reach =
                    |to: u32, cost: Cost| nearby[to as usize] = cost.min(nearby[to as usize]);
                reach(first.to, first.cost);
                for second in of(first.to) {
                    reach(second.to, first.cost + second.cost);
                }
            }
            nearby[corner as usize] = FAR;
            for end in ends {
                let cost = start.cost + end.cost;
                let is_as_cheap = |last: &Edge| nearby[last.to as usize] + last.cost <= cost;
                if nearby[end.to as usize] > cost && !of(end.to).iter().any(is_as_cheap) {
                    pairs.push([*start, *end]);
                }
            }
            for first in firsts() {
                nearby[first.to as usize] = FAR;
                for second in of(first.to) {
                    nearby[second.to as usize] = FAR;
                }
            }
            rest = ends;
        }
    }

    /// Joins the far ends of two edges from `middle`, unless an edge already does so as cheaply.
    #[inline]
    fn add_shortcut(&mut self, middle: [u32; 2], [start, end]: [Edge; 2]) {
        let cost = start.cost + end.cost;
        if let Some(existing) = self.edges[start.to].iter().find(|edge| edge.to == end.to) {
            if existing.cost <= cost {
                return;
            }
            self.edges.remove(start.to, end.to);
            self.edges.remove(end.to, start.to);
        }
        let path = self.shortcuts.join(middle, [start.path, end.path]);
        self.edges.push(start.to, Edge { to: end.to, path, cost });
        self.edges.push(end.to, Edge { to: start.to, path: path.reversed(), cost });
    }
}

/// The graph's links, each stored at both its ends.
fn undirected(graph: &CornerGraph) -> EdgeLists {
    let degrees = (0..graph.len()).map(|corner| graph.links(corner).len());
    let mut edges = EdgeLists::with_capacities(degrees);
    for from in 0..graph.len() as u32 {
        for link in graph.links(from as usize).filter(|link| link.corner > from) {
            let edge = Edge { to: link.corner, path: Path::default(), cost: link.cost };
            edges.push(from, edge);
            edges.push(link.corner, Edge { to: from, ..edge });
        }
    }
    edges
}
