//! The open list: a ring of buckets, one for each priority.
//!
//! Priorities never fall and seldom rise by much, so a push and a pop take constant time. Within
//! a bucket the newest entry comes first, which dives toward the goal among equally good cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 64 * 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    rank: u64,
    node: u32,
    next: u32,
}

pub struct Queue {
    /// The lowest bucket that may hold an entry.
    current: u64,
    heads: Box<[u32; RING]>,
    /// A bit for each bucket that may be in use, and a bit for each of those words that is.
    used: [u64; RING / 64],
    used_words: u64,
    entries: Vec<Entry>,
    free: u32,
    /// Entries too far ahead for the ring: bucket, node and rank.
    distant: BinaryHeap<Reverse<(u64, u32, u64)>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            current: 0,
            heads: Box::new([NONE; RING]),
            used: [0; RING / 64],
            used_words: 0,
            entries: Vec::new(),
            free: NONE,
            distant: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue for priorities from `lowest` up.
    #[cfg(feature = "route")]
    pub fn restart(&mut self, lowest: u64) {
        while let Some(slot) = self.next_used(0) {
            self.heads[slot] = NONE;
            self.mark_unused(slot);
        }
        self.entries.clear();
        self.distant.clear();
        self.free = NONE;
        self.current = lowest;
    }

    /// The priority of what [`Queue::pop`] gives. Nothing lower may be pushed.
    #[inline]
    pub fn current(&self) -> u64 {
        self.current
    }

    /// Adds a node. Its `rank` comes back with it, by which a search tells a stale entry.
    #[inline]
    pub fn push(&mut self, bucket: u64, node: u32, rank: u64) {
        if bucket - self.current < RING as u64 {
            self.link(bucket, node, rank);
        } else {
            self.distant.push(Reverse((bucket, node, rank)));
        }
    }

    #[inline]
    fn link(&mut self, bucket: u64, node: u32, rank: u64) {
        let slot = bucket as usize % RING;
        let entry = Entry { rank, node, next: self.heads[slot] };
        if let Some(reused) = self.entries.get_mut(self.free as usize) {
            self.heads[slot] = self.free;
            self.free = std::mem::replace(reused, entry).next;
        } else {
            self.heads[slot] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.used[slot / 64] |= 1 << (slot % 64);
        self.used_words |= 1 << (slot / 64);
    }

    /// The newest node of the current bucket, with its rank.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u64)> {
        let head = &mut self.heads[self.current as usize % RING];
        let entry = self.entries.get_mut(*head as usize)?;
        let next = std::mem::replace(&mut entry.next, self.free);
        self.free = std::mem::replace(head, next);
        Some((entry.node, entry.rank))
    }

    /// Moves on from an empty bucket to the next in use, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let slot = self.current as usize % RING;
        self.mark_unused(slot);
        if let Some(next) = self.next_used(slot) {
            self.current += (next.wrapping_sub(slot) % RING) as u64;
        } else if let Some(&Reverse((bucket, ..))) = self.distant.peek() {
            self.current = bucket;
        } else {
            return false;
        }
        while let Some(&Reverse((bucket, node, rank))) = self.distant.peek()
            && bucket - self.current < RING as u64
        {
            self.distant.pop();
            self.link(bucket, node, rank);
        }
        true
    }

    #[inline]
    fn mark_unused(&mut self, slot: usize) {
        self.used[slot / 64] &= !(1 << (slot % 64));
        self.used_words &= !(u64::from(self.used[slot / 64] == 0) << (slot / 64));
    }

    /// The first slot in use at or after `slot`, round the ring.
    #[inline]
    fn next_used(&self, slot: usize) -> Option<usize> {
        let rest_of_word = self.used[slot / 64] >> (slot % 64);
        if rest_of_word != 0 {
            return Some(slot + rest_of_word.trailing_zeros() as usize);
        }
        let following = slot / 64 + 1;
        let words = self.used_words.rotate_right(following as u32);
        let word = (following + words.trailing_zeros() as usize) % 64;
        (words != 0).then(|| word * 64 + self.used[word].trailing_zeros() as usize)
    }
}
