//! What is kept about the partial solutions that share a frontier.

use num_bigint::BigUint;

/// A way to sum up sets of partial solutions.
pub trait Tally {
    type Value;

    /// The value of the one way to fill no cells.
    fn start(&mut self) -> Self::Value;
    /// `value` after one more cell has taken the exits `choice`.
    fn extend(&mut self, value: &Self::Value, choice: u8) -> Self::Value;
    /// Adds more partial solutions to `known`.
    fn merge(&self, known: &mut Self::Value, more: &Self::Value);

    fn heap_bytes_per_value(&self) -> usize {
        0
    }

    fn shared_bytes(&self) -> usize {
        0
    }
}

/// Counts, stopping at `u128::MAX`. A result below that is exact.
pub struct Capped;

impl Tally for Capped {
    type Value = u128;

    fn start(&mut self) -> u128 {
        1
    }

    fn extend(&mut self, value: &u128, _: u8) -> u128 {
        *value
    }

    fn merge(&self, known: &mut u128, more: &u128) {
        *known = known.saturating_add(*more);
    }
}

/// Counts without a cap, on a board of this many cells.
pub struct Big(pub usize);

impl Tally for Big {
    type Value = BigUint;

    fn start(&mut self) -> BigUint {
        1_u8.into()
    }

    fn extend(&mut self, value: &BigUint, _: u8) -> BigUint {
        value.clone()
    }

    fn merge(&self, known: &mut BigUint, more: &BigUint) {
        *known += more;
    }

    /// A cell has at most two choices, so a count has at most a bit for each.
    fn heap_bytes_per_value(&self) -> usize {
        self.0 / 8 + 32
    }
}

/// Remembers one partial solution of each set, as a chain of choices.
#[derive(Default)]
pub struct Witness {
    /// Each entry is the previous entry's number, from 1, and a choice in the low two bits.
    chain: Vec<u64>,
}

impl Witness {
    /// The choices that led to `last`, from the last cell to the first.
    pub fn choices(&self, last: usize) -> impl Iterator<Item = u8> {
        let entry = |number: usize| Some(self.chain[number.checked_sub(1)?]);
        std::iter::successors(entry(last), move |&link| entry((link >> 2) as usize))
            .map(|link| link as u8 & 3)
    }
}

impl Tally for Witness {
    type Value = usize;

    fn start(&mut self) -> usize {
        0
    }

    fn extend(&mut self, value: &usize, choice: u8) -> usize {
        self.chain.push((*value as u64) << 2 | u64::from(choice));
        self.chain.len()
    }

    fn merge(&self, _: &mut usize, _: &usize) {}

    fn shared_bytes(&self) -> usize {
        2 * self.chain.len() * size_of::<u64>()
    }
}
