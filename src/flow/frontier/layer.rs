//! The states after one more cell, with equal frontiers merged.
//!
//! A general hash map spends most of a count's time missing the cache. Here only a small index is
//! hashed, and the states stay in the order they were made, which keeps those that merge close.

use super::plugs::Plugs;

const VACANT: u32 = u32::MAX;
/// A step turns each state into two at most.
const GROWTH: usize = 2;
/// Slots of the index for each parent, so that it is at most half full.
const SLOTS: usize = 2 * GROWTH;

pub struct Layer<V, const WORDS: usize> {
    pub states: Vec<(Plugs<WORDS>, V)>,
    /// Places in `states`, by open addressing.
    index: Vec<u32>,
}

impl<V, const WORDS: usize> Layer<V, WORDS> {
    pub fn new() -> Self {
        Self { states: Vec::new(), index: Vec::new() }
    }

    /// The bytes that the layer will hold after [`Layer::reset`], at `state_bytes` a state.
    pub fn bytes_after_reset(&self, parents: usize, state_bytes: usize) -> usize {
        if parents >= VACANT as usize / 8 {
            return usize::MAX / 2;
        }
        room(&self.states, GROWTH * parents) * state_bytes
            + room(&self.index, SLOTS * parents) * size_of::<u32>()
    }

    /// Empties the layer and makes room for the successors of `parents` states.
    pub fn reset(&mut self, parents: usize) {
        renew(&mut self.states, GROWTH * parents);
        renew(&mut self.index, SLOTS * parents);
        self.index.resize(SLOTS * parents, VACANT);
    }

    /// The value stored for `plugs`. If there is none, the caller must push one onto `states`.
    #[inline(always)]
    pub fn claim(&mut self, plugs: &Plugs<WORDS>) -> Option<&mut V> {
        let mut slot = ((u128::from(plugs.hash()) * self.index.len() as u128) >> 64) as usize;
        loop {
            match self.index[slot] {
                VACANT => {
                    self.index[slot] = self.states.len() as u32;
                    return None;
                }
                place if self.states[place as usize].0 == *plugs => {
                    return Some(&mut self.states[place as usize].1);
                }
                _ => slot = if slot + 1 == self.index.len() { 0 } else { slot + 1 },
            }
        }
    }
}

/// The capacity to give `list` for `needed` items: what it has, unless that is far off.
fn room<T>(list: &Vec<T>, needed: usize) -> usize {
    if (needed..3 * needed).contains(&list.capacity()) {
        list.capacity()
    } else {
        needed + needed / 4
    }
}

fn renew<T>(list: &mut Vec<T>, needed: usize) {
    let room = room(list, needed);
    list.clear();
    if room != list.capacity() {
        // Freeing first means that the old and the new memory are never held together.
        *list = Vec::new();
        list.reserve_exact(room);
    }
}
