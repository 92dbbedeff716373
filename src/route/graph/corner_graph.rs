//! The corner graph: the walls' corners, each linked to those in its direct sight.

use super::sight::Sight;
use crate::route::grid::cost::{self, Cost};
use crate::route::grid::layout::Layout;
use crate::route::grid::moves::{self, Moves};
use crate::route::grid::rank::Ranks;
use crate::route::map::Map;
use crate::route::technique::{Declined, Technique};
use crate::utils::Point;

/// These limits keep the graph within about 50 MB, and building it within a few seconds.
const MAX_CORNERS: usize = 500_000;
const MAX_LINKS: usize = 8_000_000;
const MAX_SCANNED: usize = 200_000_000;

/// An edge to a corner that is in direct sight.
#[derive(Clone, Copy)]
pub struct Link {
    pub corner: u32,
    pub cost: Cost,
}

pub struct CornerGraph {
    pub sight: Sight,
    /// Each corner's x and y, in reading order.
    pub points: Vec<[u32; 2]>,
    numbers: Ranks,
    /// Where each corner's links begin.
    first_link: Vec<u32>,
    /// The corner at the far end of each link. Working out its cost is quicker than fetching it.
    links: Vec<u32>,
}

impl CornerGraph {
    pub fn new(map: &Map, moves: Moves, technique: Technique) -> Result<Self, Declined> {
        let at_most = |count, limit, what| {
            if count > limit {
                Err(Declined::TooComplex { technique, limit, what })
            } else {
                Ok(())
            }
        };
        let cells = map.open.cells_where(|first| moves::corners(&map.open, first));
        at_most(cells.len(), MAX_CORNERS, "wall corners")?;
        let points = cells.iter().map(|&cell| map.layout().point(cell as usize));
        let mut graph = Self {
            sight: Sight::new(map, moves),
            points: points.map(|point| [point.x as u32, point.y as u32]).collect(),
            numbers: Ranks::new(&map.open.subset(|first| moves::corners(&map.open, first))),
            first_link: vec![0],
            links: Vec::new(),
        };
        let (mut links, mut scanned) = (Vec::new(), 0);
        for corner in 0..graph.len() as u32 {
            scanned +=
                graph.sight.look_around(graph.point(corner), |seen| links.push(graph.corner(seen)));
            at_most(links.len(), MAX_LINKS, "lines of sight between corners")?;
            at_most(scanned, MAX_SCANNED, "cells in sight of corners")?;
            graph.first_link.push(links.len() as u32);
        }
        links.shrink_to_fit();
        Ok(Self { links, ..graph })
    }

    /// The link from a cell to a corner that an unobstructed way leads to.
    #[inline]
    pub fn link(&self, from: Point, corner: Point) -> Link {
        let cost = cost::unobstructed(self.sight.moves, corner - from);
        Link { corner: self.corner(corner), cost }
    }

    fn corner(&self, point: Point) -> u32 {
        self.numbers.of(self.layout().cell(point)) as u32
    }

    /// Replaces `links` by those that join the open cell `point` to the graph.
    pub fn attach(&self, point: Point, links: &mut Vec<Link>) {
        links.clear();
        if self.sight.is_corner(self.layout().cell(point)) {
            links.push(Link { corner: self.corner(point), cost: 0 });
        } else {
            self.sight.look_around(point, |corner| links.push(self.link(point, corner)));
        }
    }

    pub fn layout(&self) -> &Layout {
        self.sight.map.layout()
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    pub fn point(&self, corner: u32) -> Point {
        let [x, y] = self.points[corner as usize];
        Point::new(x.into(), y.into())
    }

    #[inline]
    pub fn links(&self, corner: usize) -> impl ExactSizeIterator<Item = Link> {
        let (from, moves) = (self.point(corner as u32), self.sight.moves);
        let ends =
            &self.links[self.first_link[corner] as usize..self.first_link[corner + 1] as usize];
        ends.iter().map(move |&corner| Link {
            corner,
            cost: cost::unobstructed(moves, self.point(corner) - from),
        })
    }
}
