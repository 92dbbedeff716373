//! The states that a search has seen, and the parent of each.

use std::iter::successors;

use super::numbering::Numbering;

/// A state's index in a [`Visited`].
pub type Id = u32;
/// The parent of a start.
pub const NONE: Id = Id::MAX;

pub struct Node<S, D> {
    pub state: S,
    pub parent: Id,
    /// The state's distance or cost.
    pub data: D,
}

/// States in the order of their discovery.
pub struct Visited<S, D, N> {
    pub nodes: Vec<Node<S, D>>,
    numbering: N,
    /// For each number, one more than its state's [`Id`], or zero.
    ids: Vec<u32>,
}

impl<S, D, N: Numbering<S>> Visited<S, D, N> {
    /// `numbers` is an estimate of how many are needed.
    pub fn new(numbering: N, numbers: usize) -> Self {
        // Many searches stop early, so at most 65,536 nodes are reserved in advance.
        let nodes = Vec::with_capacity(numbers.min(1 << 16));
        Self { nodes, numbering, ids: vec![0; numbers] }
    }

    #[inline(always)]
    pub fn number(&mut self, state: &S) -> usize {
        self.numbering.assign(state)
    }

    /// Adds a new state and returns `None`, or returns the [`Id`] of a known state and changes
    /// nothing.
    #[inline(always)]
    pub fn discover(&mut self, number: usize, state: S, parent: Id, data: D) -> Option<Id> {
        if number >= self.ids.len() {
            self.grow(number);
        }
        let known = self.ids[number].checked_sub(1);
        if known.is_none() {
            self.nodes.push(Node { state, parent, data });
            self.ids[number] =
                Id::try_from(self.nodes.len()).expect("a search has under 2^32 states");
        }
        known
    }

    #[cold]
    fn grow(&mut self, number: usize) {
        self.ids.resize((number + 1).next_power_of_two(), 0);
    }

    pub fn find(&self, state: &S) -> Option<Id> {
        self.ids.get(self.numbering.find(state)?)?.checked_sub(1)
    }

    /// The states from a start to `end`.
    pub fn path(&self, end: Id) -> Vec<S>
    where
        S: Clone,
    {
        let nodes =
            successors(self.nodes.get(end as usize), |it| self.nodes.get(it.parent as usize));
        let mut path: Vec<_> = nodes.map(|node| node.state.clone()).collect();
        path.reverse();
        path
    }
}

/// The best paths to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestPaths<S> {
    /// What each of them costs, or how many steps it takes.
    pub cost: u64,
    /// Every state that is on at least one of them, each once.
    pub states: Vec<S>,
}
