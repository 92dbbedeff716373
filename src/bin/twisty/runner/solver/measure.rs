//! Timing a solver, in fresh processes if it caches results between calls.

use std::time::{Duration, Instant};

use super::{Record, Solver};
use crate::runner::inputs::Input;
use crate::runner::ledger::answers::tidy;
use crate::runner::worker::program::{Execution, Job, Outcome};
use crate::runner::worker::protocol::Task;
use crate::runner::worker::timing::{Change, Samples, Timing};
use crate::shell::exit::Fault;

/// A variant that takes longer than this is timed by single runs.
const SLOW: Duration = Duration::from_millis(150);
/// A generous bound on repeating a variant that was fast the first time.
const REPEAT_LIMIT: Duration = Duration::from_secs(5);
/// A solver counts as keeping state only if its first call is slow in this many processes in a row.
const PROBES: usize = 5;
/// How long each of two revisions is timed before the other has its turn.
const TURN: Duration = Duration::from_millis(15);

/// Times a solver that has answered an input, and improves the record of that.
pub struct Stopwatch<'a> {
    pub solver: &'a Solver,
    pub input: &'a Input,
    pub record: &'a mut Record,
    pub timeout: Duration,
}

impl Stopwatch<'_> {
    /// Replaces a fast solver's one timing by the medians of about `time`'s worth.
    pub fn time(&mut self, time: Duration) -> Result<(), Fault> {
        if self.record.answer.is_none() || self.solver.is_outside() || self.is_slow() {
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

    /// Times this and the same solver at an `old` revision in turns, so that a busy machine slows both alike.
    pub fn time_against(&mut self, old: &mut Stopwatch<'_>) -> Result<Change, Fault> {
        // Time both revisions in the same way, or the comparison is unfair.
        let is_slow = self.is_slow() || old.is_slow();
        let is_fresh = is_slow || self.leaves_state()? || old.leaves_state()?;
        (self.record.fresh_processes, old.record.fresh_processes) = (is_fresh, is_fresh);
        let (fewest, most) = if is_slow { (2, 7) } else { (5, 31) };
        let mut turns = [Samples::default(), Samples::default()];
        for round in 0..most {
            // Stop early only if the times are clearly equal.
            if round >= fewest && Change::is_clearly_same(&turns[0], &turns[1]) {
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

    fn ask(&self, task: Task) -> Result<Execution, Fault> {
        let limit = if self.is_slow() { self.timeout } else { self.timeout.min(REPEAT_LIMIT) };
        let (Some(program), Ok(text)) = (&self.solver.program, &self.input.text) else {
            return Ok(Execution::default());
        };
        let env = &self.input.ledger.answers.env;
        program(Job { task, text, env, timeout: Some(limit), under: None }, &mut |_| {})
    }

    /// One process's worth of samples.
    fn sample(&self, time: Duration) -> Result<Samples, Fault> {
        let is_fresh = self.record.fresh_processes;
        Ok(self.ask(if is_fresh { Task::Solve(Duration::ZERO) } else { Task::Sample(time) })?.times)
    }

    /// Whether a second call differs from the first, by being far quicker or by its answer.
    fn leaves_state(&self) -> Result<bool, Fault> {
        let mut suspect_stages = vec![0, 1];
        for _ in 0..PROBES {
            let probe = self.ask(Task::Probe)?;
            let Outcome::Answer(answer) = &probe.outcome else { return Ok(true) };
            if Some(tidy(answer)) != self.record.answer {
                return Ok(true);
            }
            suspect_stages.retain(|&stage| {
                let page_faults = probe.page_faults.get(stage).copied();
                matches!(probe.times[stage][..], [first, second] if first > cold_start_limit(second, page_faults))
            });
            if suspect_stages.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

// A first call is slower than the second even if it keeps no state. These bounds on the difference
// are empirical and generous: too low a bound would time a stateless solver cold. Times are in
// nanoseconds.

/// What any first call may cost extra, however short it is.
const COLD_START: u64 = 15_000;
/// Ordinary noise between two calls, as a fraction of the second.
const NOISE_DIVISOR: u64 = 4;
/// Cold caches and branch predictors cost a short call up to this many times its length,
const COLD_CACHE_FACTOR: u64 = 10;
/// but they are warm after this long.
const COLD_CACHE_LIMIT: u64 = 150_000;
/// The cost of touching a page for the first time, with room for a virtual machine.
const PAGE_FAULT: u64 = 3_000;

/// The longest that a first call can take for no other reason than being the first.
fn cold_start_limit(second: u64, page_faults: Option<u64>) -> u64 {
    let processor =
        COLD_START + second / NOISE_DIVISOR + (COLD_CACHE_FACTOR * second).min(COLD_CACHE_LIMIT);
    let memory = match page_faults {
        // A solver that keeps nothing must touch the same pages again in its second call. So beyond
        // ten faults, they are excused only up to 50 times that call's length.
        Some(faults) => (PAGE_FAULT * faults).min(10 * PAGE_FAULT + 50 * second),
        // The system does not count them, so allow for some 64, and for more in a longer call.
        None => 64 * PAGE_FAULT + 3 * second,
    };
    second + processor + memory
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::runner::day::Day;

    /// A solver that takes `first` nanoseconds in its first call and `later` in the others.
    #[derive(Clone, Copy)]
    struct Fake {
        first: u64,
        later: u64,
        second_answer: &'static str,
    }

    fn with_stopwatch<T>(&fake: &Fake, work: impl FnOnce(&mut Stopwatch<'_>) -> T) -> T {
        let mut solver = Solver::unwritten(2020, Day(1), 1);
        solver.program = Some(std::sync::Arc::new(move |job, _| {
            let times = match job.task {
                Task::Probe => vec![fake.first, fake.later],
                Task::Sample(_) => vec![fake.later; 3],
                _ => vec![fake.first],
            };
            let outcome = Outcome::Answer(fake.second_answer.into());
            Ok(Execution { outcome, times: [vec![10; times.len()], times], ..Execution::default() })
        }));
        let input = Input::named("absent".as_ref(), |_| Ok("text".into()));
        let mut record = Record { answer: Some("7".into()), ..Record::default() };
        let timeout = Duration::from_secs(60);
        work(&mut Stopwatch { solver: &solver, input: &input, record: &mut record, timeout })
    }

    #[test]
    fn only_a_solver_that_keeps_state_is_timed_by_its_first_calls() {
        for (first, second_answer, expected) in [
            (60_000, "7", (false, 50_000)),
            (9_000_000, "7", (true, 9_000_000)),
            (60_000, "14", (true, 60_000)),
        ] {
            with_stopwatch(&Fake { first, later: 50_000, second_answer }, |stopwatch| {
                stopwatch.time(Duration::ZERO).unwrap();
                let Record { fresh_processes, solve, .. } = stopwatch.record;
                assert_eq!((*fresh_processes, solve.unwrap().median), expected);
            });
        }
    }

    #[test]
    fn a_new_cache_does_not_count_as_a_speed_up() {
        let steady = |time| Fake { first: time, later: time, second_answer: "7" };
        let cached = Fake { later: 100, ..steady(9_000_000) };
        for (new, change) in [(cached, Change::Same), (steady(6_000_000), Change::Faster)] {
            let race = |old: &mut Stopwatch<'_>| {
                with_stopwatch(&new, |new| new.time_against(old).unwrap())
            };
            assert_eq!(with_stopwatch(&steady(9_000_000), race), change);
        }
    }
}
