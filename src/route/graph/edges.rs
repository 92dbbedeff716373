//! The edges of a graph that is being contracted, and the corners that each edge skips.

use std::ops::Index;

use crate::route::grid::cost::Cost;
use crate::utils::Point;

#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub to: u32,
    pub path: Path,
    pub cost: Cost,
}

/// The corners that an edge skips: twice the index of its shortcut, plus one if it runs backward.
/// Index 0, the default, stands for an edge of the corner graph, which skips none.
#[derive(Clone, Copy, Default)]
pub struct Path(u32);

impl Path {
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Two edges that met at a removed corner.
#[derive(Clone, Copy)]
struct Shortcut {
    middle: [u32; 2],
    /// From the middle to the start, and from the middle to the end.
    halves: [Path; 2],
}

#[derive(Default)]
pub struct Shortcuts(Vec<Shortcut>);

impl Shortcuts {
    /// The path that leads back along `halves[0]` to the point `middle`, and on along `halves[1]`.
    pub fn join(&mut self, middle: [u32; 2], halves: [Path; 2]) -> Path {
        self.0.push(Shortcut { middle, halves });
        Path(2 * self.0.len() as u32)
    }

    /// Appends the corners of `path`. The recursion is no deeper than the rounds of contraction.
    pub fn unpack(&self, mut path: Path, route: &mut Vec<Point>) {
        while path.0 > 1 {
            let Shortcut { middle: [x, y], halves } = self.0[path.0 as usize / 2 - 1];
            let backward = path.0 as usize % 2;
            self.unpack(halves[backward].reversed(), route);
            route.push(Point::new(x.into(), y.into()));
            path = halves[1 - backward];
        }
    }
}

/// A growable list of edges for each corner, all in one allocation. With a `Vec` for each corner,
/// preparing a maze takes about half as long again.
pub struct EdgeLists {
    edges: Vec<Edge>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

impl EdgeLists {
    pub fn with_capacities(capacities: impl Iterator<Item = usize>) -> Self {
        let mut end = 0;
        let spans = capacities.map(|capacity| {
            end += capacity;
            Span { start: (end - capacity) as u32, len: 0, capacity: capacity as u32 }
        });
        let spans = spans.collect();
        let mut edges = Vec::with_capacity(2 * end);
        edges.resize(end, Edge::default());
        Self { edges, spans }
    }

    #[inline]
    pub fn push(&mut self, corner: u32, edge: Edge) {
        let span = &mut self.spans[corner as usize];
        if span.len == span.capacity {
            let (start, moved) = (span.start as usize, self.edges.len());
            (span.start, span.capacity) = (moved as u32, 2 * span.len + 1);
            self.edges.extend_from_within(start..start + span.len as usize);
            self.edges.resize(moved + span.capacity as usize, edge);
        }
        self.edges[(span.start + span.len) as usize] = edge;
        span.len += 1;
    }

    /// Removes the edge from `corner` to `to`, which exists.
    #[inline]
    pub fn remove(&mut self, corner: u32, to: u32) {
        let span = &mut self.spans[corner as usize];
        span.len -= 1;
        let last = self.edges[(span.start + span.len) as usize];
        for edge in &mut self.edges[span.start as usize..][..span.len as usize] {
            *edge = *std::hint::select_unpredictable(edge.to == to, &last, edge);
        }
    }
}

impl Index<u32> for EdgeLists {
    type Output = [Edge];

    #[inline]
    fn index(&self, corner: u32) -> &[Edge] {
        let Span { start, len, .. } = self.spans[corner as usize];
        &self.edges[start as usize..][..len as usize]
    }
}
