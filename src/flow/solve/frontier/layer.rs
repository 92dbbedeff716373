//! States with equal frontiers merged.
//!
//! A general hash map spends most of a count's time missing the cache. Here only a small index is
//! hashed, and the states stay in the order they were made, which keeps those that merge close.

use super::tally::Tally;
use crate::flow::solve::limits::GaveUp;

/// How the paths cross a frontier.
pub trait State: Copy + Eq {
    /// Its high bits must be well mixed.
    fn hash(&self) -> u64;
}

const VACANT: u32 = u32::MAX;
/// Slots of the index for each state, so that most look-ups end at their first slot.
const SLOTS: usize = 2;

pub struct Layer<S, V> {
    pub states: Vec<(S, V)>,
    /// Places in `states`, by open addressing.
    index: Vec<u32>,
}

impl<S: State, V> Layer<S, V> {
    pub fn new() -> Self {
        Self { states: Vec::new(), index: Vec::new() }
    }

    /// The bytes that the layer will hold after [`Layer::reset`], at `state_bytes` a state.
    pub fn bytes_after_reset(&self, most: usize, state_bytes: usize) -> usize {
        if most >= VACANT as usize / 4 {
            return usize::MAX / 4;
        }
        room(&self.states, most) * state_bytes + room(&self.index, SLOTS * most) * size_of::<u32>()
    }

    /// Empties the layer and makes room for at `most` so many states.
    pub fn reset(&mut self, most: usize) -> Result<(), GaveUp> {
        renew(&mut self.states, most)?;
        renew(&mut self.index, SLOTS * most)?;
        self.index.resize(SLOTS * most, VACANT);
        Ok(())
    }

    /// Merges `value` into that of `state`. If the state is new, `first` gives its value.
    #[inline(always)]
    pub fn add<T: Tally<Value = V>>(
        &mut self,
        state: S,
        value: &V,
        tally: &mut T,
        first: impl FnOnce(&mut T) -> V,
    ) {
        let mut slot = ((u128::from(state.hash()) * self.index.len() as u128) >> 64) as usize;
        loop {
            match self.states.get_mut(self.index[slot] as usize) {
                None => {
                    self.index[slot] = self.states.len() as u32;
                    return self.states.push((state, first(tally)));
                }
                Some((known, total)) if *known == state => return tally.merge(total, value),
                Some(_) => slot = if slot + 1 == self.index.len() { 0 } else { slot + 1 },
            }
        }
    }
}

/// The capacity to give `list` for `needed` items: what it has, unless that is too little, or
/// wastes much. Fresh memory is slow to touch, so a small list doubles and is then left alone.
pub fn room<T>(list: &Vec<T>, needed: usize) -> usize {
    const SMALL: usize = 1 << 20;
    if (needed..SMALL.max(3 * needed)).contains(&list.capacity()) {
        list.capacity()
    } else {
        needed + (needed / 4).max(needed.min(SMALL / 4))
    }
}

/// Empties `list`, and gives it that capacity.
pub fn renew<T>(list: &mut Vec<T>, needed: usize) -> Result<(), GaveUp> {
    let room = room(list, needed);
    list.clear();
    if room != list.capacity() {
        // Freeing first means that the old and the new memory are never held together.
        *list = Vec::new();
        list.try_reserve_exact(room).map_err(|_| GaveUp::OutOfMemory)?;
    }
    Ok(())
}
