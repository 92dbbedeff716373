//! Timing a solver so that no cache of its own can flatter it.

use std::time::{Duration, Instant};

use super::answers::expected::tidy;
use super::answers::inputs::Input;
use super::answers::record::Record;
use super::session::Session;
use super::worker::execute::Printing;
use super::worker::facts::Facts;
use super::worker::program::Solver;
use super::worker::timing::{Change, Timing};
use crate::shell::exit::Fault;

/// A variant that takes longer than this is timed by single runs.
const SLOW: Duration = Duration::from_millis(150);
/// A generous bound on repeating a variant that was fast the first time.
const REPEAT_LIMIT: Duration = Duration::from_secs(5);
/// A first call must be slow in this many processes running before state is blamed.
const PROBES: usize = 5;
/// How long each of two revisions is timed before the other has its turn.
const TURN: Duration = Duration::from_millis(15);

/// A solver that has answered an input, and the record of that.
pub struct Subject<'a> {
    pub session: &'a Session,
    pub solver: &'a Solver,
    pub input: &'a Input,
    pub record: &'a mut Record,
    pub timeout: Duration,
}

/// Nanoseconds a call, for the generator and for the solver.
type Samples = [Vec<u64>; 2];
const STAGES: [&str; 2] = ["parse", "solve"];

impl Subject<'_> {
    /// Replaces a fast solver's one timing by the medians of about `time`'s worth.
    pub fn time(&mut self, time: Duration) -> Result<(), Fault> {
        if self.record.answer.is_none() || self.is_slow() {
            return Ok(());
        }
        self.record.fresh_processes = self.leaves_state()?;
        let (start, mut samples) = (Instant::now(), self.sample(time)?);
        while self.record.fresh_processes && (start.elapsed() < time || samples[1].len() < PROBES) {
            let more = self.sample(time)?;
            if more[1].is_empty() || start.elapsed() > self.timeout {
                break;
            }
            samples.iter_mut().zip(more).for_each(|(all, more)| all.extend(more));
        }
        self.store(samples);
        Ok(())
    }

    /// Times this and its `old` self in turns, so that a busy machine slows both alike.
    pub fn race(&mut self, old: &mut Subject<'_>) -> Result<Change, Fault> {
        // Only like can be held against like.
        let is_slow = self.is_slow() || old.is_slow();
        let is_fresh = is_slow || self.leaves_state()? || old.leaves_state()?;
        (self.record.fresh_processes, old.record.fresh_processes) = (is_fresh, is_fresh);
        let (fewest, most) = if is_slow { (2, 7) } else { (5, 31) };
        let mut turns = [Samples::default(), Samples::default()];
        for round in 0..most {
            // What may be a change gets more turns in which to prove itself.
            if round >= fewest && Change::is_plainly_none(&turns[0], &turns[1]) {
                break;
            }
            for side in [round % 2, 1 - round % 2] {
                let samples = if side == 0 { self.sample(TURN)? } else { old.sample(TURN)? };
                for (bests, samples) in turns[side].iter_mut().zip(samples) {
                    bests.extend(samples.into_iter().min());
                }
            }
        }
        let change = Change::between(&turns[0], &turns[1]);
        let [new_turns, old_turns] = turns;
        self.store(new_turns);
        old.store(old_turns);
        self.record.fresh_processes &= !is_slow;
        Ok(change)
    }

    fn is_slow(&self) -> bool {
        self.record.total().is_some_and(|total| Duration::from_nanos(total.median) >= SLOW)
    }

    fn store(&mut self, [parse, solve]: Samples) {
        // A solver that failed when it was repeated keeps its one timing.
        if let Some(solve) = Timing::of(solve) {
            (self.record.parse, self.record.solve) = (Timing::of(parse), Some(solve));
        }
    }

    fn ask(&self, arguments: &[&str]) -> Result<Facts, Fault> {
        let limit = if self.is_slow() { self.timeout } else { self.timeout.min(REPEAT_LIMIT) };
        Ok(self.session.execute(arguments, self.input, Printing::Dropped, Some(limit))?.facts)
    }

    /// One process's worth of samples.
    fn sample(&self, time: Duration) -> Result<Samples, Fault> {
        let facts = if self.record.fresh_processes {
            self.ask(&["once", &self.solver.id, "0"])?
        } else {
            self.ask(&["repeat", &self.solver.id, &time.as_millis().to_string()])?
        };
        Ok(STAGES.map(|stage| facts.numbers(stage)))
    }

    /// Whether a second call is another thing than the first: far quicker, or with another result.
    fn leaves_state(&self) -> Result<bool, Fault> {
        let mut suspects = STAGES.to_vec();
        for _ in 0..PROBES {
            let facts = self.ask(&["probe", &self.solver.id])?;
            if facts.get("answer").map(tidy) != self.record.answer {
                return Ok(true);
            }
            suspects.retain(|stage| match facts.numbers(stage)[..] {
                [first, second, ref faults @ ..] => {
                    first > coldest(second, faults.first().copied())
                }
                _ => false,
            });
            if suspects.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The most nanoseconds that a first call can take for no other reason than being the first.
fn coldest(second: u64, page_faults: Option<u64>) -> u64 {
    // Cold caches and branch predictors cost a short call many times its length, but not for long.
    let processor = 15_000 + second / 4 + (10 * second).min(150_000);
    // A page that is fresh in the first call must be touched again in the second, if nothing is
    // kept. So its fault is excused only in proportion to that second call.
    let memory = page_faults
        .map_or(200_000 + 3 * second, |faults| (3_000 * faults).min(30_000 + 50 * second));
    second + processor + memory
}
