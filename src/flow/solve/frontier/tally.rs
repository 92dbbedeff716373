//! What is kept about the partial solutions that share a frontier.

use num_bigint::BigUint;

use crate::flow::board::links::Links;

type Decoder<'a> = dyn Fn(&mut dyn Iterator<Item = u8>) -> Links + 'a;

/// A way to sum up sets of partial solutions.
pub trait Tally {
    type Value: Clone;
    type Total;

    /// The value of the one way to fill no cells.
    fn start(&mut self) -> Self::Value;
    /// `value` after one more cell has taken the exits `choice`. A count stays as it is.
    fn extend(&mut self, value: &Self::Value, _choice: u8) -> Self::Value {
        value.clone()
    }
    /// Adds more partial solutions to `known`.
    fn merge(&self, known: &mut Self::Value, more: &Self::Value);

    /// The final result, from the last value. `links` turns a chain of choices into a solution.
    fn total(&self, last: Self::Value, links: &Decoder<'_>) -> Self::Total;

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
    type Total = u128;

    fn total(&self, last: u128, _: &Decoder<'_>) -> u128 {
        last
    }

    fn start(&mut self) -> u128 {
        1
    }

    fn merge(&self, known: &mut u128, more: &u128) {
        *known = known.saturating_add(*more);
    }
}

/// Counts without a cap, on a board of this many edges.
pub struct Big(pub usize);

impl Tally for Big {
    type Value = BigUint;
    type Total = BigUint;

    fn total(&self, last: BigUint, _: &Decoder<'_>) -> BigUint {
        last
    }

    fn start(&mut self) -> BigUint {
        1_u8.into()
    }

    fn merge(&self, known: &mut BigUint, more: &BigUint) {
        *known += more;
    }

    /// An edge is used or not, so a count has at most a bit for each.
    fn heap_bytes_per_value(&self) -> usize {
        self.0 / 8 + 32
    }
}

/// Remembers one partial solution of each set, as its choices.
///
/// A value's low half holds the latest choices, two bits each, below a marker bit. When that is full
/// the value moves to the chain, and the high half of the next names it there, from 1.
#[derive(Default)]
pub struct Witness {
    chain: Vec<u64>,
}

impl Witness {
    const EMPTY: u64 = 1;
    const FULL: u64 = 1 << 30;
}

impl Tally for Witness {
    type Value = u64;
    type Total = Links;

    fn start(&mut self) -> u64 {
        Self::EMPTY
    }

    #[inline]
    fn extend(&mut self, &(mut value): &u64, choice: u8) -> u64 {
        if value & Self::FULL != 0 {
            self.chain.push(value);
            value = (self.chain.len() as u64) << 32 | Self::EMPTY;
        }
        value >> 32 << 32 | u64::from(value as u32) << 2 | u64::from(choice)
    }

    fn merge(&self, _: &mut u64, _: &u64) {}

    fn total(&self, last: u64, links: &Decoder<'_>) -> Links {
        let earlier = |&value: &u64| Some(self.chain[((value >> 32) as usize).checked_sub(1)?]);
        let choices = |value: u64| {
            (0..(value as u32).ilog2() / 2).map(move |at| (value >> (2 * at)) as u8 & 3)
        };
        links(&mut std::iter::successors(Some(last), earlier).flat_map(choices))
    }

    fn shared_bytes(&self) -> usize {
        2 * self.chain.len() * size_of::<u64>()
    }
}
