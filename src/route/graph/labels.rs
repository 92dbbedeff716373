//! Hub labels: each corner stores its distance to a few hubs, chosen so that any two corners share
//! a hub on a shortest route between them.
//!
//! See Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths"
//! (2012).

use std::ops::Range;

use super::corner_graph::Link;
use super::trees::{Place, Trees};
use crate::route::grid::cost::{self, Cost, SPARE_BITS};
use crate::utils::Point;

const TAG_BITS: u32 = u16::BITS;
const TAG: u64 = (1 << TAG_BITS) - 1;
/// More than any route through a hub, and small enough to add an entry to.
const FAR: Entry = Entry(3 << 62);

/// A cost in the high bits and a tag in the low bits, so that the minimum of some entries gives
/// both the least cost and its tag. In a label, the tag is the hub's index in the order of picking.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    /// The most that a label may hold. Two of these and two links stay below [`FAR`].
    pub const MAX_COST: Cost = 250_000 * cost::STRAIGHT;

    #[inline]
    pub fn new(cost: Cost, tag: usize) -> Self {
        Self(cost << (TAG_BITS - SPARE_BITS) | tag as u64)
    }

    #[inline]
    pub fn cost(self) -> Cost {
        (self.0 & !TAG) >> (TAG_BITS - SPARE_BITS)
    }

    #[inline]
    pub fn tag(self) -> usize {
        (self.0 & TAG) as usize
    }

    /// Adds the cost of `other`, and keeps the tag.
    #[inline]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + (other.0 & !TAG))
    }
}

pub struct Labels {
    first_entry: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry, its corner's place in its hub's tree. They are stored apart from the
    /// entries, because a query reads only two.
    places: Vec<Place>,
    trees: Trees,
}

/// A route's first corner, hub and last corner.
pub struct Meeting {
    pub cost: Cost,
    first: usize,
    hub: usize,
    last: usize,
}

impl Labels {
    /// From each corner's entries and their places, in the order of their hubs.
    pub fn new(labels: Vec<Vec<Entry>>, places: &[Vec<Place>], mut trees: Trees) -> Self {
        let mut first_entry = vec![0];
        let mut entries = Vec::with_capacity(labels.iter().map(Vec::len).sum());
        let places = places.concat();
        for label in labels {
            entries.extend(label);
            first_entry.push(entries.len() as u32);
        }
        trees.shrink_to_fit();
        Self { first_entry, entries, places, trees }
    }

    #[inline]
    fn range(&self, corner: usize) -> Range<usize> {
        self.first_entry[corner] as usize..self.first_entry[corner + 1] as usize
    }

    #[inline]
    fn label(&self, link: &Link) -> &[Entry] {
        &self.entries[self.range(link.corner as usize)]
    }

    /// A shortest route that enters by one of `entries` and leaves by one of `exits`.
    ///
    /// `hubs` is working memory: for each hub, the best way to it from the start, tagged with its
    /// first corner. It holds only [`FAR`] between queries.
    pub fn meet(&self, entries: &[Link], exits: &[Link], hubs: &mut Vec<Entry>) -> Option<Meeting> {
        hubs.resize(self.first_entry.len(), FAR);
        let from_start = &mut hubs[..];
        for link in entries {
            let way_in = Entry::new(link.cost, link.corner as usize);
            for &entry in self.label(link) {
                let known = &mut from_start[entry.tag()];
                *known = way_in.plus(entry).min(*known);
            }
        }
        let via = |link: &Link| {
            let through = self.label(link).iter().map(|entry| entry.plus(from_start[entry.tag()]));
            (through.fold(FAR, Entry::min).plus(Entry::new(link.cost, 0)), link.corner as usize)
        };
        let best = exits.iter().map(via).min_by_key(|&(best, _)| best);
        let meeting = best.filter(|&(best, _)| best < FAR).map(|(best, last)| {
            let hub = best.tag();
            Meeting { cost: best.cost(), first: from_start[hub].tag(), hub, last }
        });
        for link in entries {
            self.label(link).iter().for_each(|entry| from_start[entry.tag()] = FAR);
        }
        meeting
    }

    /// Appends the corners of a meeting's route.
    pub fn walk(&self, meeting: &Meeting, route: &mut Vec<Point>) {
        let place = |corner| {
            let range = self.range(corner);
            let before = self.entries[range.clone()].partition_point(|it| it.tag() < meeting.hub);
            self.places[range.start + before]
        };
        self.trees.walk(place(meeting.first), place(meeting.last), route);
    }
}
