//! The search for steps that differ in cost: Dijkstra's, or A* once it has an estimate.

use std::collections::VecDeque;

use super::numbering::Numbering;
use super::start::Search;
use super::visited::{BestPaths, Id, NONE, Visited};
use crate::utils::queue::Queue;

/// The cheapest known path to a state.
pub struct Best {
    cost: u64,
    /// The head of the list of [`Tie`]s with that path, or `NONE`.
    tie: Id,
    is_expanded: bool,
}

/// Another parent, through which a state costs the same.
struct Tie {
    parent: Id,
    earlier: Id,
}

/// A cheapest-first search. It yields each state with its cost, and does no more work than is asked
/// of it, so there may be infinitely many states. [`distance`](Self::distance),
/// [`path_to`](Self::path_to) and [`best_paths`](Self::best_paths) search as far as they need to,
/// without consuming the iterator. A path that would cost over `u64::MAX` is not followed.
pub struct CheapestFirst<S, N, F, E = fn(&S) -> u64> {
    visited: Visited<S, Best, N>,
    /// Each state's best cost with its bits inverted, so that zeroed memory means unseen. Most
    /// successors are rejected by one read of this array.
    inverted_costs: Vec<u64>,
    ties: Vec<Tie>,
    queue: Queue,
    /// States that a query has expanded and the iterator has yet to yield, with their costs.
    backlog: VecDeque<(Id, u64)>,
    successors: F,
    estimate: Option<E>,
}

impl<S: Clone, N: Numbering<S>> Search<S, N> {
    /// Searches from `starts`, where `successors` gives each next state with the cost of the step.
    pub fn cheapest_first<F, I>(
        self,
        starts: impl IntoIterator<Item = S>,
        successors: F,
    ) -> CheapestFirst<S, N, F>
    where
        F: FnMut(&S) -> I,
        I: IntoIterator<Item = (S, u64)>,
    {
        let mut search = CheapestFirst {
            inverted_costs: vec![0; self.numbers],
            visited: Visited::new(self.numbering, self.numbers),
            ties: Vec::new(),
            queue: Queue::default(),
            backlog: VecDeque::new(),
            successors,
            estimate: None,
        };
        for start in starts {
            search.relax(start, NONE, 0);
        }
        search
    }
}

impl<S, N, F, I, E> CheapestFirst<S, N, F, E>
where
    S: Clone,
    N: Numbering<S>,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, u64)>,
    E: FnMut(&S) -> u64,
{
    /// Steers the search by an `estimate` of the cost that remains, which makes it A*.
    ///
    /// A goal's cost is exact if the estimate is admissible (never too high). If it is also
    /// consistent (no step lowers it by more than the step costs), every state's cost is exact and
    /// each state is yielded once.
    pub fn toward<G: FnMut(&S) -> u64>(self, estimate: G) -> CheapestFirst<S, N, F, G> {
        let Self { visited, inverted_costs, ties, queue, backlog, successors, .. } = self;
        CheapestFirst {
            visited,
            inverted_costs,
            ties,
            queue,
            backlog,
            successors,
            estimate: Some(estimate),
        }
    }

    /// The least cost of `state`, or `None` if it cannot be reached.
    pub fn distance(&mut self, state: &S) -> Option<u64> {
        let id = self.search_for(state)?;
        Some(self.visited.nodes[id as usize].data.cost)
    }

    /// A cheapest path from a start to `end`, both included, or `None` if there is none.
    pub fn path_to(&mut self, end: &S) -> Option<Vec<S>> {
        let id = self.search_for(end)?;
        Some(self.visited.path(id))
    }

    /// The states on all cheapest paths to the cheapest goals.
    pub fn best_paths(&mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<BestPaths<S>> {
        let nodes = self.visited.nodes.iter().zip(0..);
        let known = nodes.filter(|(node, _)| node.data.is_expanded && is_goal(&node.state));
        let mut goals: Vec<Id> = known.map(|(_, id)| id).collect();
        let cost_of = |search: &Self, id: Id| search.visited.nodes[id as usize].data.cost;
        let mut best = goals.iter().map(|&id| cost_of(self, id)).min();
        while let Some((id, state, cost)) = self.look_ahead(best.unwrap_or(u64::MAX)) {
            if is_goal(&state) {
                best = Some(best.map_or(cost, |best| best.min(cost)));
                goals.push(id);
            }
        }

        let (cost, mut states) = (best?, Vec::new());
        let mut is_listed = vec![false; self.visited.nodes.len()];
        let mut stack: Vec<_> = goals.into_iter().filter(|&id| cost_of(self, id) == cost).collect();
        while let Some(id) = stack.pop() {
            if id != NONE && !std::mem::replace(&mut is_listed[id as usize], true) {
                let node = &self.visited.nodes[id as usize];
                let tie = |id: Id| self.ties.get(id as usize);
                let ties = std::iter::successors(tie(node.data.tie), |it| tie(it.earlier));
                stack.extend(ties.map(|tie| tie.parent).chain([node.parent]));
                states.push(node.state.clone());
            }
        }
        Some(BestPaths { cost, states })
    }

    /// Searches until `state` has been expanded.
    fn search_for(&mut self, state: &S) -> Option<Id> {
        let id = loop {
            match self.visited.find(state) {
                Some(id) => break id,
                None => self.look_ahead(u64::MAX)?,
            };
        };
        while !self.visited.nodes[id as usize].data.is_expanded {
            self.look_ahead(u64::MAX)?;
        }
        Some(id)
    }

    /// Expands the next state, and leaves it for the iterator to yield.
    #[inline(always)]
    fn look_ahead(&mut self, max_priority: u64) -> Option<(Id, S, u64)> {
        let (id, state, cost) = self.expand(max_priority)?;
        self.backlog.push_back((id, cost));
        Some((id, state, cost))
    }

    /// Expands the next state, unless its priority is over `max_priority`.
    #[inline(always)]
    fn expand(&mut self, max_priority: u64) -> Option<(Id, S, u64)> {
        let (id, state, cost) = loop {
            if self.queue.current() > max_priority {
                return None;
            }
            match self.queue.pop() {
                Some((id, cost)) => {
                    let node = &mut self.visited.nodes[id as usize];
                    if node.data.cost == cost {
                        node.data.is_expanded = true;
                        break (id, node.state.clone(), cost);
                    }
                }
                None if self.queue.advance() => {}
                None => return None,
            }
        };
        // Unlike a `for` loop, this lets a chain or an array of successors unroll.
        (self.successors)(&state).into_iter().fold(
            (),
            #[inline(always)]
            |(), (next, step)| {
                if let Some(cost) = cost.checked_add(step) {
                    self.relax(next, id, cost);
                }
            },
        );
        Some((id, state, cost))
    }

    #[cold]
    fn add_cost(&mut self, number: usize, inverted: u64) {
        self.inverted_costs.resize((2 * self.inverted_costs.len()).max(number + 1), 0);
        self.inverted_costs[number] = inverted;
    }

    #[inline(always)]
    fn relax(&mut self, state: S, parent: Id, cost: u64) {
        let number = self.visited.number(&state);
        match self.inverted_costs.get_mut(number) {
            Some(inverted) if *inverted > !cost => return,
            Some(inverted) => *inverted = !cost,
            None => self.add_cost(number, !cost),
        }
        let best = || Best { cost, tie: NONE, is_expanded: false };
        let id = match self.visited.discover(number, state, parent, best()) {
            None => self.visited.nodes.len() as Id - 1,
            Some(id) => {
                let node = &mut self.visited.nodes[id as usize];
                if cost == node.data.cost {
                    let earlier = std::mem::replace(&mut node.data.tie, self.ties.len() as Id);
                    return self.ties.push(Tie { parent, earlier });
                }
                (node.parent, node.data) = (parent, best());
                id
            }
        };
        let priority = self.estimate.as_mut().map_or(cost, |estimate| {
            let remaining = estimate(&self.visited.nodes[id as usize].state);
            // An inconsistent estimate could give a lower priority than the queue accepts.
            cost.saturating_add(remaining).max(self.queue.current())
        });
        self.queue.push(priority, id, cost);
    }
}

impl<S, N, F, I, E> Iterator for CheapestFirst<S, N, F, E>
where
    S: Clone,
    N: Numbering<S>,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, u64)>,
    E: FnMut(&S) -> u64,
{
    type Item = (S, u64);

    #[inline(always)]
    fn next(&mut self) -> Option<(S, u64)> {
        if let Some((id, cost)) = self.backlog.pop_front() {
            return Some((self.visited.nodes[id as usize].state.clone(), cost));
        }
        self.expand(u64::MAX).map(|(_, state, cost)| (state, cost))
    }
}
