//! The search for steps that all cost the same.

use super::numbering::Numbering;
use super::trail::{BestPaths, Id, NONE, Trail};

/// A breadth-first search. It yields each state with its number of steps, nearest first, and does
/// no more work than is asked of it, so the states may be endless.
pub struct BreadthFirst<S, N, F> {
    /// This is the queue too: it ends with the states that are not yielded yet.
    trail: Trail<S, u32, N>,
    yielded: usize,
    successors: F,
}

impl<S, N, F, I> BreadthFirst<S, N, F>
where
    S: Clone,
    N: Numbering<S>,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    pub(super) fn new(
        mut trail: Trail<S, u32, N>,
        starts: impl IntoIterator<Item = S>,
        successors: F,
    ) -> Self {
        for start in starts {
            let number = trail.number(&start);
            trail.discover(number, start, NONE, 0);
        }
        Self { trail, yielded: 0, successors }
    }

    /// The fewest steps to `state`, if the search has got that far.
    pub fn distance(&self, state: &S) -> Option<u32> {
        Some(self.trail.nodes[self.trail.find(state)? as usize].data)
    }

    /// A shortest path from a start to `end`, both included, if the search has got that far.
    pub fn path_to(&self, end: &S) -> Option<Vec<S>> {
        Some(self.trail.path(self.trail.find(end)?))
    }

    /// Every shortest way to the nearest goals. It searches as far as that takes, and asks for some
    /// states' successors a second time.
    pub fn best_paths(&mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S>> {
        let mut first = 0;
        let steps = loop {
            // A ring of states is complete once the one before it has been expanded.
            while self.yielded < first && self.next().is_some() {}
            let node = self.trail.nodes.get(first)?;
            if is_goal(&node.state) {
                break node.data;
            }
            first += 1;
        };

        let nodes = &self.trail.nodes;
        let mut is_on_path = vec![false; nodes.partition_point(|node| node.data <= steps)];
        let mut states = Vec::new();
        for (id, node) in nodes[..is_on_path.len()].iter().enumerate().rev() {
            let leads_on = |next: S| {
                let next = self.trail.find(&next).unwrap_or(NONE) as usize;
                is_on_path.get(next) == Some(&true) && nodes[next].data == node.data + 1
            };
            is_on_path[id] = if node.data == steps {
                is_goal(&node.state)
            } else {
                (self.successors)(&node.state).into_iter().any(leads_on)
            };
            states.extend(is_on_path[id].then(|| node.state.clone()));
        }
        Some(BestPaths { cost: steps.into(), states })
    }
}

impl<S, N, F, I> Iterator for BreadthFirst<S, N, F>
where
    S: Clone,
    N: Numbering<S>,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    type Item = (S, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(S, u32)> {
        let node = self.trail.nodes.get(self.yielded)?;
        let (id, state, steps) = (self.yielded as Id, node.state.clone(), node.data);
        self.yielded += 1;
        // Unlike a `for` loop, this lets a chain or an array of successors unroll.
        (self.successors)(&state).into_iter().fold(
            (),
            #[inline(always)]
            |(), next| {
                let number = self.trail.number(&next);
                self.trail.discover(number, next, id, steps + 1);
            },
        );
        Some((state, steps))
    }
}
