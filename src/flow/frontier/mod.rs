//! Dynamic programming over a frontier that moves through the board one cell at a time.
//!
//! All that the filled part of a board means to the rest is how the paths' loose ends cross the
//! frontier. Partial solutions that agree on that are merged, so solutions can be counted without
//! listing them. The cost grows exponentially with the board's shorter side only.
//!
//! It also depends a thousandfold on which side the frontier starts from, so frontiers from all
//! sides race, and the one with the best outlook always moves next.

mod layer;
mod plan;
mod plugs;
mod step;
mod tally;

use std::cmp::Reverse;

use self::layer::Layer;
use self::plan::Plan;
use self::plugs::Plugs;
use self::tally::Tally;
pub use self::tally::{Big, Capped, Witness};
use super::limits::Progress;
use super::{Board, GaveUp, Limits};

/// How many states are handled between looks at the clock.
const CHECK_EVERY: usize = 4096;

/// What a pass over a board came to.
pub enum Pass<T> {
    /// The tally of all solutions, or `None` if there is none.
    Finished(Option<T>),
    OverBudget,
}

/// A board, set up for passes.
pub struct Frontier<'a> {
    board: &'a Board,
    plans: Vec<Plan>,
}

impl<'a> Frontier<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, plans: Plan::candidates(board) }
    }

    /// Looks for one solution, handling at most `budget` states.
    pub fn solve(&self, budget: usize, limits: &Limits) -> Result<Progress, GaveUp> {
        let mut witness = Witness::default();
        Ok(match self.race(&mut witness, budget, limits)? {
            Some((plan, Some(last))) => {
                Progress::Found(plan.links(self.board, witness.choices(last)))
            }
            Some((_, None)) => Progress::Exhausted,
            None => Progress::Paused,
        })
    }

    /// Tallies the solutions, handling at most `budget` states.
    pub fn pass<T: Tally>(
        &self,
        tally: &mut T,
        budget: usize,
        limits: &Limits,
    ) -> Result<Pass<T::Value>, GaveUp> {
        Ok(self
            .race(tally, budget, limits)?
            .map_or(Pass::OverBudget, |(_, total)| Pass::Finished(total)))
    }

    fn race<T: Tally>(
        &self,
        tally: &mut T,
        budget: usize,
        limits: &Limits,
    ) -> Result<Option<Winner<'_, T>>, GaveUp> {
        match self.plans.iter().map(|plan| plan.width).max().unwrap_or(0) {
            0..16 => race::<T, 2>(&self.plans, tally, budget, limits),
            16..32 => race::<T, 4>(&self.plans, tally, budget, limits),
            _ => race::<T, { Board::MAX_SIDE / 8 + 1 }>(&self.plans, tally, budget, limits),
        }
    }
}

/// The plan that finished first, and its tally.
type Winner<'a, T> = (&'a Plan, Option<<T as Tally>::Value>);

/// One plan's frontier, part of the way through the board.
struct Runner<'a, V, const WORDS: usize> {
    plan: &'a Plan,
    steps_taken: usize,
    states: Vec<(Plugs<WORDS>, V)>,
}

impl<V, const WORDS: usize> Runner<'_, V, WORDS> {
    /// A guess at the work ahead. States tend to multiply, so a head start counts for much.
    fn outlook(&self) -> u64 {
        const DOUBLINGS: usize = 13;
        let (steps, left) = (self.plan.steps.len(), self.plan.steps.len() - self.steps_taken);
        let (whole, part) = (DOUBLINGS * left / steps, DOUBLINGS * left % steps);
        (self.states.len() as u64 * (steps + part) as u64) << whole
    }
}

fn race<'a, T: Tally, const WORDS: usize>(
    plans: &'a [Plan],
    tally: &mut T,
    mut budget: usize,
    limits: &Limits,
) -> Result<Option<Winner<'a, T>>, GaveUp> {
    let start = |plan| Runner { plan, steps_taken: 0, states: vec![(Plugs::NONE, tally.start())] };
    let mut waiting: Vec<Runner<'_, T::Value, WORDS>> = plans.iter().map(start).collect();
    let mut next = Layer::new();
    let entry_bytes = size_of::<(Plugs<WORDS>, T::Value)>() + tally.heap_bytes_per_value();
    loop {
        waiting.sort_by_key(|runner| Reverse(runner.outlook()));
        let mut leader = waiting.pop().expect("the leader always comes back");
        let Some(step) =
            leader.plan.steps.get(leader.steps_taken).filter(|_| !leader.states.is_empty())
        else {
            return Ok(Some((leader.plan, leader.states.pop().map(|(_, total)| total))));
        };
        let Some(left) = budget.checked_sub(leader.states.len()) else { return Ok(None) };
        budget = left;
        let own = next.bytes_after_reset(leader.states.len(), entry_bytes);
        loop {
            let listed: usize =
                waiting.iter().chain([&leader]).map(|runner| runner.states.capacity()).sum();
            match limits.check_memory(own + listed * entry_bytes + tally.shared_bytes()) {
                Err(_) if !waiting.is_empty() => drop(waiting.remove(0)),
                fits => break fits?,
            }
        }
        next.reset(leader.states.len());
        for chunk in leader.states.chunks(CHECK_EVERY) {
            limits.check_time()?;
            for (plugs, value) in chunk {
                plugs.advance(step, |plugs, choice| match next.claim(&plugs) {
                    Some(known) => tally.merge(known, value),
                    None => next.states.push((plugs, tally.extend(value, choice))),
                });
            }
        }
        std::mem::swap(&mut leader.states, &mut next.states);
        leader.steps_taken += 1;
        waiting.push(leader);
    }
}
