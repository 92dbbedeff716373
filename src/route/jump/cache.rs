//! The successors of jump point search nodes, kept from query to query.
//!
//! They are packed tightly, because touching fresh memory costs about as much as finding them.

use std::ops::Range;

use crate::route::grid::moves::{AT_START, Arrival};

/// The cache is emptied when it has this many words. That is 16 MiB. A game map of 512×512 cells
/// needs less than a tenth of it.
const MAX_WORDS: usize = 1 << 21;

/// From the lowest bit: 3 bits of arrival, 8 of leading steps, 26 of straight steps and 27 of node.
#[derive(Clone, Copy)]
pub struct Successor(u64);

impl Successor {
    #[inline]
    pub fn new(node: usize, arrival: Arrival, [leading, straight]: [u64; 2]) -> Self {
        debug_assert!(leading < 1 << 8 && straight < 1 << 26 && node < 1 << 27);
        Self((node as u64) << 37 | straight << 11 | leading << 3 | arrival as u64)
    }

    #[inline]
    pub fn node(self) -> usize {
        (self.0 >> 37) as usize
    }

    #[inline]
    pub fn arrival(self) -> Arrival {
        self.0 as usize % 8
    }

    /// The leading steps from the parent, and the straight steps after them.
    #[inline]
    pub fn steps(self) -> [u64; 2] {
        [(self.0 >> 3) % (1 << 8), (self.0 >> 11) % (1 << 26)]
    }
}

/// The successors of one node for one arrival.
pub struct List {
    pub range: Range<usize>,
    /// The most leading steps that can be taken from the node before a wall or a pause.
    pub longest_sweep: i64,
}

pub struct JumpCache {
    /// For each node, where four of its lists begin in `words`, or 0. The four straight arrivals
    /// have a place each, which they share with the rarer diagonal ones.
    begins: Vec<[u32; 4]>,
    /// Each list comes after a header in the same format, which has the list's length in place of
    /// a node and its longest sweep in place of the straight steps.
    pub words: Vec<Successor>,
    /// How many of the words are lists that can be found again.
    kept: usize,
}

impl JumpCache {
    pub const BYTES_PER_NODE: usize = size_of::<[u32; 4]>();

    pub fn new(nodes: usize) -> Self {
        Self { begins: vec![[0; 4]; nodes], words: Vec::new(), kept: 0 }
    }

    pub fn is_half_full(&self) -> bool {
        self.words.len() > MAX_WORDS / 2
    }

    #[inline(always)]
    pub fn get(&self, node: usize, arrival: Arrival) -> Option<List> {
        let begin = *self.begins[node].get(arrival / 2)? as usize;
        let header = self.words.get(begin.wrapping_sub(1)).filter(|it| it.arrival() == arrival)?;
        Some(List { range: begin..begin + header.node(), longest_sweep: header.steps()[1] as i64 })
    }

    /// Stores the list that `scan` appends. `scan` returns its longest sweep. The start's list
    /// lasts only until the next one is stored.
    #[inline]
    pub fn insert(
        &mut self,
        node: usize,
        arrival: Arrival,
        scan: impl FnOnce(&mut Vec<Successor>) -> i64,
    ) -> List {
        if self.kept >= MAX_WORDS {
            *self = Self::new(self.begins.len());
        }
        self.words.truncate(self.kept);
        self.words.push(Successor(0));
        let (begin, longest_sweep) = (self.words.len(), scan(&mut self.words));
        let range = begin..self.words.len();
        if arrival != AT_START {
            self.words[begin - 1] = Successor::new(range.len(), arrival, [0, longest_sweep as u64]);
            (self.begins[node][arrival / 2], self.kept) = (begin as u32, range.end);
        }
        List { range, longest_sweep }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_starts_again() {
        let mut cache = JumpCache::new(2);
        let widest = Successor::new((1 << 27) - 1, 7, [255, (1 << 26) - 1]);
        cache.insert(0, 1, |list| {
            list.extend(std::iter::repeat_n(widest, MAX_WORDS));
            5
        });
        assert_eq!(
            cache.get(0, 1).map(|it| (it.range.len(), it.longest_sweep)),
            Some((MAX_WORDS, 5))
        );
        assert!(cache.get(0, 0).is_none() && cache.get(0, AT_START).is_none());
        cache.insert(1, 1, |_| 0);
        assert!(cache.get(0, 1).is_none() && cache.get(1, 1).is_some() && cache.words.len() == 1);
    }
}
