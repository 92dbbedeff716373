//! How paths cross the frontier, and how one more cell changes that.
//!
//! A *plug* is a place where a path may cross: the bottom of each column's last filled cell, and
//! the right side of the very last. A piece of path that touches no dot has both ends on the
//! frontier. Such pieces cannot cross, so their ends nest like brackets and need no names.

use super::layer::State;
use super::step::{CellStep, FIRST_COLOR, Plug, UNUSED};

const OPENS: Plug = 1;
const CLOSES: Plug = 2;

/// The bits of a choice of exits.
pub const RIGHT: u8 = 1;
pub const DOWN: u8 = 2;

/// A byte for each plug, from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Plugs<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> State for Plugs<WORDS> {
    #[inline]
    fn hash(&self) -> u64 {
        // A folded multiplication takes two words at once, so the look-up need not wait long.
        let fold = |pair: &[u64]| {
            let product = u128::from(pair[0] ^ 0x243f_6a88_85a3_08d3)
                * u128::from(pair[pair.len() - 1] ^ 0x9e37_79b9_7f4a_7c15);
            (product >> 64) as u64 ^ product as u64
        };
        self.0.chunks(2).fold(0, |hash, pair| hash.rotate_left(5) ^ fold(pair))
    }
}

impl<const WORDS: usize> Plugs<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    fn get(&self, at: usize) -> Plug {
        // Picking the word without indexing lets the plugs stay in registers.
        let pick =
            |found, (index, &word): (usize, &u64)| if index == at / 8 { word } else { found };
        (self.0.iter().enumerate().fold(0, pick) >> (at % 8 * 8)) as Plug
    }

    #[inline]
    fn with(mut self, at: usize, plug: Plug) -> Self {
        let change = u64::from(self.get(at) ^ plug) << (at % 8 * 8);
        for (index, word) in self.0.iter_mut().enumerate() {
            *word ^= if index == at / 8 { change } else { 0 };
        }
        self
    }

    /// Where the other end of the bracket at `at` is.
    #[inline]
    fn partner(&self, mut at: usize) -> usize {
        let bracket = self.get(at);
        let (stride, mut depth) = (if bracket == OPENS { 1 } else { -1 }, 1);
        while depth > 0 {
            at = at.wrapping_add_signed(stride);
            let plug = self.get(at);
            depth += i32::from(plug == bracket) - i32::from(plug == OPENS + CLOSES - bracket);
        }
        at
    }

    /// Whether two colours alternate, as in `A B A B`, with no bracket to tunnel through. The dots
    /// on the rim ahead continue the frontier round the unfilled part of the board.
    fn must_cross(&self, rim_ahead: &[Plug]) -> bool {
        let mut level = Nesting::default();
        let (mut outer, mut depth) = ([Nesting::default(); TRACKED_DEPTH], 0);
        for mut word in self.0 {
            while word != 0 {
                let shift = word.trailing_zeros() & !7;
                let plug = (word >> shift) as Plug;
                word &= !(0xff << shift);
                match plug {
                    OPENS if depth == TRACKED_DEPTH => return false,
                    OPENS => (outer[depth], depth) = (std::mem::take(&mut level), depth + 1),
                    CLOSES => (level, depth) = (outer[depth - 1], depth - 1),
                    _ if level.crosses(plug) => return true,
                    _ => {}
                }
            }
        }
        rim_ahead.iter().any(|&color| level.crosses(color))
    }

    /// Makes room for the unused plug on the left of a new row.
    #[inline]
    fn next_row(self) -> Self {
        let carried = |index: usize| index.checked_sub(1).map_or(0, |below| self.0[below] >> 56);
        Self(std::array::from_fn(|index| self.0[index] << 8 | carried(index)))
    }

    /// Whether any path comes into the step's cell.
    #[inline(always)]
    pub fn meets(&self, step: &CellStep) -> bool {
        self.get(step.column) | self.get(step.column + 1) != UNUSED
    }

    /// Leads the plugs that meet a cell into it, if they can meet there. The cell in column `x`
    /// takes in the plugs `x` and `x + 1`, and its exits later take their places:
    ///
    /// ```text
    ///           before                   after
    ///           ┌─above─┬─────                   ┌─────
    ///          left     :                      right
    ///     ──────┘ . . . :         ──────┬──down──┘
    /// ```
    ///
    /// Meanwhile those two places hold what must leave the cell: nothing, one end at `x`, or both
    /// ends of a new piece.
    #[inline(always)]
    pub fn enter(&self, step: &CellStep) -> Option<Self> {
        let x = step.column;
        let (left, above) = (self.get(x), self.get(x + 1));
        // A dot acts as a third plug coming in.
        let (plugs, first, second) = match (left, above, step.dot) {
            (UNUSED, UNUSED, UNUSED) if step.is_hole => return Some(*self),
            (UNUSED, UNUSED, UNUSED) => (*self, OPENS, CLOSES),
            (only, UNUSED, UNUSED) | (UNUSED, only, UNUSED) | (UNUSED, UNUSED, only) => {
                (*self, only, UNUSED)
            }
            (_, _, UNUSED) => (self.join([(left, x), (above, x + 1)])?, UNUSED, UNUSED),
            (only, UNUSED, dot) | (UNUSED, only, dot) => {
                (self.join([(only, x + usize::from(left == UNUSED)), (dot, x)])?, UNUSED, UNUSED)
            }
            _ => return None,
        };
        Some(plugs.with(x, first).with(x + 1, second))
    }

    /// After [`Plugs::enter`], calls `emit` for each way to leave the cell, with the exits taken.
    #[inline(always)]
    pub fn leave(&self, step: &CellStep, mut emit: impl FnMut(Self, u8)) {
        let x = step.column;
        let (first, second) = (self.get(x), self.get(x + 1));
        // A join can make colours cross too, but checking there costs more than it saves.
        if step.dot != UNUSED && self.must_cross(&step.rim_ahead) {
            return;
        }
        let finish = |plugs: Self| if step.ends_row { plugs.next_row() } else { plugs };
        if step.below.admits(first) && step.right.admits(second) {
            emit(
                finish(*self),
                (u8::from(first != UNUSED) * DOWN) | (u8::from(second != UNUSED) * RIGHT),
            );
        }
        if first != UNUSED
            && second == UNUSED
            && step.below.admits(UNUSED)
            && step.right.admits(first)
        {
            emit(finish(self.with(x, UNUSED).with(x + 1, first)), RIGHT);
        }
    }

    /// Joins two ends, given with their places, unless that closes a loop or mixes colours.
    #[inline]
    fn join(self, [(one, at), (other, other_at)]: [(Plug, usize); 2]) -> Option<Self> {
        match (one, other) {
            (OPENS, CLOSES) => None,
            (CLOSES, OPENS) => Some(self),
            (OPENS, OPENS) | (FIRST_COLOR.., OPENS | CLOSES) => {
                Some(self.with(self.partner(other_at), one))
            }
            (OPENS | CLOSES, _) => Some(self.with(self.partner(at), other)),
            _ => (one == other).then_some(self),
        }
    }
}

/// Looking for crossings only saves work, so it may leave out deep brackets and late colours.
const TRACKED_DEPTH: usize = 4;

/// The coloured ends met so far between one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// The last colours met once and not enclosed, a byte each with the latest lowest.
    stack: u128,
    stacked: u64,
    /// Colours met once between the two ends of another.
    enclosed: u64,
}

impl Nesting {
    /// Takes the next end, and says whether its partner is enclosed.
    #[inline]
    fn crosses(&mut self, color: Plug) -> bool {
        let bit = |color: Plug| 1_u64.checked_shl(color.into()).unwrap_or(0);
        if self.stacked & bit(color) == 0 {
            self.stack = self.stack << 8 | u128::from(color);
            self.stacked |= bit(color);
            return self.enclosed & bit(color) != 0;
        }
        while self.stack != 0 {
            let top = self.stack as Plug;
            self.stack >>= 8;
            self.stacked &= !bit(top);
            if top == color {
                break;
            }
            self.enclosed |= bit(top);
        }
        false
    }
}
