//! The search for steps that all cost the same.

use super::numbering::Numbering;
use super::start::Search;
use super::visited::{BestPaths, Id, NONE, Visited};

/// A breadth-first search. It yields each state with its number of steps, nearest first, and does
/// no more work than is asked of it, so there may be infinitely many states.
/// [`distance`](Self::distance), [`path_to`](Self::path_to) and [`best_paths`](Self::best_paths)
/// search as far as they need to, without consuming the iterator.
pub struct BreadthFirst<S, N, F> {
    /// This is also the queue: the states from `expanded` on are waiting to be expanded.
    visited: Visited<S, u32, N>,
    expanded: usize,
    /// How many states the iterator has yielded. Queries can expand more than that.
    yielded: usize,
    successors: F,
}

impl<S: Clone, N: Numbering<S>> Search<S, N> {
    /// Searches from `starts`, where `successors` gives the states that are one step away.
    pub fn breadth_first<F, I>(
        self,
        starts: impl IntoIterator<Item = S>,
        successors: F,
    ) -> BreadthFirst<S, N, F>
    where
        F: FnMut(&S) -> I,
        I: IntoIterator<Item = S>,
    {
        let mut visited = Visited::new(self.numbering, self.numbers);
        for start in starts {
            let number = visited.number(&start);
            visited.discover(number, start, NONE, 0);
        }
        BreadthFirst { visited, expanded: 0, yielded: 0, successors }
    }
}

impl<S, N, F, I> BreadthFirst<S, N, F>
where
    S: Clone,
    N: Numbering<S>,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    /// The fewest steps to `state`, or `None` if it cannot be reached.
    pub fn distance(&mut self, state: &S) -> Option<u32> {
        let id = self.search_for(state)?;
        Some(self.visited.nodes[id as usize].data)
    }

    /// A shortest path from a start to `end`, both included, or `None` if there is none.
    pub fn path_to(&mut self, end: &S) -> Option<Vec<S>> {
        let id = self.search_for(end)?;
        Some(self.visited.path(id))
    }

    /// The states on all shortest paths to the nearest goals. It calls `successors` a second time
    /// for some states.
    pub fn best_paths(&mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S>> {
        let mut first = 0;
        let steps = loop {
            // All states at one distance are known once those at the distance before are expanded.
            while self.expanded < first && self.expand().is_some() {}
            let node = self.visited.nodes.get(first)?;
            if is_goal(&node.state) {
                break node.data;
            }
            first += 1;
        };

        let nodes = &self.visited.nodes;
        let mut is_on_path = vec![false; nodes.partition_point(|node| node.data <= steps)];
        let mut states = Vec::new();
        for (id, node) in nodes[..is_on_path.len()].iter().enumerate().rev() {
            let leads_on = |next: S| {
                let next = self.visited.find(&next).unwrap_or(NONE) as usize;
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

    /// Searches until `state` has been discovered.
    fn search_for(&mut self, state: &S) -> Option<Id> {
        loop {
            match self.visited.find(state) {
                Some(id) => return Some(id),
                None => self.expand()?,
            };
        }
    }

    /// Takes the next state from the queue, and adds its new successors.
    #[inline(always)]
    fn expand(&mut self) -> Option<(S, u32)> {
        let node = self.visited.nodes.get(self.expanded)?;
        let (id, state, steps) = (self.expanded as Id, node.state.clone(), node.data);
        self.expanded += 1;
        // Unlike a `for` loop, this lets a chain or an array of successors unroll.
        (self.successors)(&state).into_iter().fold(
            (),
            #[inline(always)]
            |(), next| {
                let number = self.visited.number(&next);
                self.visited.discover(number, next, id, steps + 1);
            },
        );
        Some((state, steps))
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
        let next = if self.yielded < self.expanded {
            let node = &self.visited.nodes[self.yielded];
            (node.state.clone(), node.data)
        } else {
            self.expand()?
        };
        self.yielded += 1;
        Some(next)
    }
}
