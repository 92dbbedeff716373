//! A portfolio of frontiers, one from each side of a board.
//!
//! The work can differ a thousandfold with the side that a frontier starts from, so the one with the
//! least expected work always moves next.

use super::layer::{Layer, State, room};
use super::tally::Tally;
use crate::flow::board::links::Links;
use crate::flow::solve::limits::{GaveUp, Limits, Progress};
use crate::utils::memory::can_allocate;

/// How many states are handled between checks of the time limit.
pub const CHECK_EVERY: usize = 4096;

/// Tables of up to this many bytes are made without asking whether the system has room.
const SURELY_AVAILABLE: usize = 4 << 20;

/// One order in which to process a board.
pub trait Plan {
    type State: State;
    type Step;
    /// The most states that one state adds to the layer.
    const GROWTH: usize;

    fn start(&self) -> Self::State;
    fn steps(&self) -> &[Self::Step];
    /// How much the dots just past the first `taken` steps are expected to prune the states, in
    /// quarter halvings.
    fn pruning_ahead(&self, _taken: usize) -> usize {
        0
    }
    /// Takes `states` one step on, by way of `layer`. Each becomes at most two, and each of those is
    /// tallied with two bits that name its choice.
    fn advance<T: Tally>(
        step: &Self::Step,
        states: &mut Vec<(Self::State, T::Value)>,
        layer: &mut Layer<Self::State, T::Value>,
        tally: &mut T,
        limits: &Limits,
    ) -> Result<(), GaveUp>;
    /// The links that each step's choice stands for, given from the last step to the first.
    fn links(&self, choices: &mut dyn Iterator<Item = u8>) -> Links;
}

/// A pass over a board, which can be paused and resumed.
pub trait Pass<T> {
    /// Handles up to `budget` more states. Any unused budget is kept for the next turn.
    fn resume(&mut self, budget: usize, limits: &Limits) -> Result<Progress<T>, GaveUp>;

    /// Goes on to the end.
    fn finish(&mut self, limits: &Limits) -> Result<Option<T>, GaveUp> {
        loop {
            match self.resume(usize::MAX, limits)? {
                Progress::Found(total) => return Ok(Some(total)),
                Progress::Exhausted => return Ok(None),
                Progress::Paused => {}
            }
        }
    }
}

impl<T, P: Pass<T> + ?Sized> Pass<T> for &mut P {
    fn resume(&mut self, budget: usize, limits: &Limits) -> Result<Progress<T>, GaveUp> {
        P::resume(self, budget, limits)
    }
}

/// One plan's frontier, part of the way through the board.
struct Frontier<P: Plan, V> {
    plan: P,
    steps_taken: usize,
    states: Vec<(P::State, V)>,
}

impl<P: Plan, V> Frontier<P, V> {
    /// A guess at the work ahead: the number of states, times the growth that is still expected.
    fn expected_work(&self) -> u64 {
        /// The growth expected over a whole board, in quarter doublings. With less, all frontiers
        /// advance together. With more, the work stays with one that started well by luck.
        const GROWTH: usize = 32;
        /// Keeps the exponent positive, and the result within 64 bits.
        const MAX_PRUNING: usize = 64;
        /// 16 × 2^(n/4)
        const QUARTERS: [u64; 4] = [16, 19, 23, 27];
        let steps = self.plan.steps().len().max(1);
        let growth = GROWTH * (steps - self.steps_taken) / steps
            + MAX_PRUNING.saturating_sub(self.plan.pruning_ahead(self.steps_taken));
        (self.states.len() as u64 * QUARTERS[growth % 4]) << (growth / 4)
    }
}

pub struct Portfolio<P: Plan, T: Tally> {
    frontiers: Vec<Frontier<P, T::Value>>,
    next: Layer<P::State, T::Value>,
    tally: T,
    credit: usize,
    /// Why a step was left half done, after which the portfolio cannot go on.
    failure: Option<GaveUp>,
    /// The most bytes that the system is known to have room for.
    granted: usize,
}

impl<P: Plan, T: Tally> Portfolio<P, T> {
    pub fn new(plans: Vec<P>, mut tally: T) -> Self {
        let start = |plan: P| Frontier {
            states: vec![(plan.start(), tally.start())],
            plan,
            steps_taken: 0,
        };
        Self {
            frontiers: plans.into_iter().map(start).collect(),
            next: Layer::new(),
            tally,
            credit: 0,
            failure: None,
            granted: SURELY_AVAILABLE,
        }
    }

    /// An insertion sort of the few frontiers. The standard sort would be compiled for each plan and
    /// tally, which adds seconds to every first build.
    fn put_leader_last(&mut self) {
        for mut at in 1..self.frontiers.len() {
            while at > 0
                && self.frontiers[at - 1].expected_work() < self.frontiers[at].expected_work()
            {
                self.frontiers.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    /// Checks that the tables can grow to `bytes` and still leave memory for everything else, such as
    /// big numbers and the SAT solver, whose allocations abort the program when they fail.
    fn check_system_has(&mut self, bytes: usize) -> Result<(), GaveUp> {
        if bytes > self.granted {
            // An eighth more is granted, so that checks are rare, and another eighth is left spare.
            let held = self.listed() + self.next.states.capacity();
            let held_bytes = held * size_of::<(P::State, T::Value)>();
            if !can_allocate((bytes + bytes / 4).saturating_sub(held_bytes)) {
                return Err(GaveUp::OutOfMemory);
            }
            self.granted = bytes + bytes / 8;
        }
        Ok(())
    }

    /// How many states the frontiers' lists have room for.
    fn listed(&self) -> usize {
        self.frontiers.iter().map(|frontier| frontier.states.capacity()).sum()
    }

    /// Drops the frontiers with the most expected work until the leader's next step fits.
    fn make_room(&mut self, parents: usize, limits: &Limits) -> Result<(), GaveUp> {
        let entry_bytes = size_of::<(P::State, T::Value)>() + self.tally.heap_bytes_per_value();
        let fixed = self.next.bytes_after_reset(P::GROWTH * parents, entry_bytes)
            + self.tally.shared_bytes();
        let own = &self.frontiers[self.frontiers.len() - 1].states;
        let growth = room(own, 2 * parents).saturating_sub(own.capacity());
        loop {
            let bytes = fixed + (self.listed() + growth) * entry_bytes;
            match limits.check_memory(bytes).and_then(|()| self.check_system_has(bytes)) {
                Err(_) if self.frontiers.len() > 1 => drop(self.frontiers.remove(0)),
                fits => return fits,
            }
        }
    }
}

impl<P: Plan, T: Tally> Pass<T::Total> for Portfolio<P, T> {
    fn resume(&mut self, budget: usize, limits: &Limits) -> Result<Progress<T::Total>, GaveUp> {
        const HAS_LEADER: &str = "the leader is never dropped";
        self.credit = self.credit.saturating_add(budget);
        loop {
            self.failure.map_or(Ok(()), Err)?;
            self.put_leader_last();
            let leader = self.frontiers.last_mut().expect(HAS_LEADER);
            let parents = leader.states.len();
            if parents == 0 || leader.steps_taken == leader.plan.steps().len() {
                let last = leader.states.last().cloned();
                let total = last.map(|(_, value)| {
                    self.tally.total(value, &|choices| leader.plan.links(choices))
                });
                return Ok(total.map_or(Progress::Exhausted, Progress::Found));
            }
            let Some(left) = self.credit.checked_sub(parents) else { return Ok(Progress::Paused) };
            self.credit = left;
            self.make_room(parents, limits)?;

            let Self { frontiers, next, tally, .. } = self;
            let leader = frontiers.last_mut().expect(HAS_LEADER);
            let step = &leader.plan.steps()[leader.steps_taken];
            let room = next.reset(P::GROWTH * parents);
            let taken =
                room.and_then(|()| P::advance(step, &mut leader.states, next, tally, limits));
            self.failure = taken.err();
            leader.steps_taken += 1;
        }
    }
}
