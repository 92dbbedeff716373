//! Statistics of repeated timings.

use serde::Serialize;

/// Nanoseconds a call, for the generator and for the solver.
pub type Samples = [Vec<u64>; 2];

/// Two runs of one program differ by about this fraction, however small their own spreads are.
const LEAST_NOISE: f64 = 0.03;
/// The noise assumed of a time that was measured once.
const SINGLE_RUN_NOISE: f64 = 0.10;

/// The median of some timings, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Timing {
    pub median: u64,
    /// Half the distance between the quartiles. A single run has none.
    #[serde(skip)]
    pub spread: Option<u64>,
}

impl Timing {
    pub fn of(mut samples: Vec<u64>) -> Option<Self> {
        samples.sort_unstable();
        let last = samples.len().checked_sub(1)?;
        let spread = (last > 0).then(|| (samples[last - last / 4] - samples[last / 4]) / 2);
        Some(Self { median: samples[last / 2].midpoint(samples[samples.len() / 2]), spread })
    }

    /// The time of both, one after the other.
    pub fn plus(self, other: Self) -> Self {
        let spread = self.spread.into_iter().chain(other.spread).reduce(|a, b| a + b);
        Self { median: self.median + other.median, spread }
    }

    /// Whether the difference between the two could be chance.
    pub fn is_within_noise_of(self, other: Self) -> bool {
        let noise = |Self { median, spread }| match spread {
            Some(spread) => (spread as f64).max(median as f64 * LEAST_NOISE),
            None => median as f64 * SINGLE_RUN_NOISE,
        };
        self.median.abs_diff(other.median) as f64 <= noise(self) + noise(other)
    }
}

/// How new code's time compares with the old's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Faster,
    Slower,
    Same,
    /// The old code has no answer to compare.
    New,
}

impl Change {
    /// Code alignment alone can make two builds of one source differ by nearly this factor.
    const THRESHOLD: f64 = 1.13;
    /// The factor for the solver alone, whose shorter times are noisier.
    const SOLVER_THRESHOLD: f64 = 1.2;
    /// Added to both times, so that a few nanoseconds are never a change.
    const SLACK_NS: u64 = 50;

    /// From the generator's and the solver's time in each turn. Where their sum is the same, a
    /// solver that is dwarfed by its generator may still have changed.
    pub fn between(new: &Samples, old: &Samples) -> Self {
        let of = |ratios: [f64; 2], threshold: f64| match () {
            () if ratios.iter().all(|&ratio| ratio > threshold) => Self::Slower,
            () if ratios.iter().all(|&ratio| ratio < 1.0 / threshold) => Self::Faster,
            () => Self::Same,
        };
        let [parse, solve, both] = Self::ratios(new, old);
        match of(both, Self::THRESHOLD) {
            Self::Same if of(parse, Self::THRESHOLD) == Self::Same => {
                of(solve, Self::SOLVER_THRESHOLD)
            }
            change => change,
        }
    }

    /// Whether the times are so close that more turns would not show a difference.
    pub fn is_clearly_same(new: &Samples, old: &Samples) -> bool {
        let [_, solve, both] = Self::ratios(new, old);
        [solve, both].concat().iter().all(|ratio| (0.92..1.08).contains(ratio))
    }

    /// For the generator, the solver and both, two estimates of new over old: the ratio of the lower
    /// quartiles, which noise seldom touches, and the median ratio of neighbouring turns.
    fn ratios(new: &Samples, old: &Samples) -> [[f64; 2]; 3] {
        let stages = |[parse, solve]: &Samples| {
            let both = parse.iter().zip(solve).map(|(a, b)| a + b).collect();
            [parse.clone(), solve.clone(), both].map(|it: Vec<u64>| {
                it.iter().map(|time| (time + Self::SLACK_NS) as f64).collect::<Vec<_>>()
            })
        };
        let quantile = |mut values: Vec<f64>, parts: usize| {
            values.sort_by(f64::total_cmp);
            values.get(values.len() / parts).copied().unwrap_or(f64::NAN)
        };
        let (new, old) = (stages(new), stages(old));
        std::array::from_fn(|stage| {
            let pairs = new[stage].iter().zip(&old[stage]).map(|(new, old)| new / old);
            [
                quantile(new[stage].clone(), 4) / quantile(old[stage].clone(), 4),
                quantile(pairs.collect(), 2),
            ]
        })
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        assert_eq!(
            Timing::of(vec![9000, 100, 104, 96, 90]),
            Some(Timing { median: 100, spread: Some(4) })
        );
        assert_eq!(Timing::of(vec![7]), Some(Timing { median: 7, spread: None }));
    }

    #[test]
    fn a_busy_spell_is_no_change() {
        let turns = |times: [u64; 3]| [vec![0; 3], times.map(|time| 1000 * time).to_vec()];
        assert_eq!(Change::between(&turns([200, 190, 101]), &turns([100, 100, 100])), Change::Same);
        assert_eq!(
            Change::between(&turns([130, 260, 131]), &turns([100, 200, 150])),
            Change::Slower
        );
        assert_eq!(Change::between(&turns([70, 71, 72]), &turns([100, 100, 100])), Change::Faster);
    }

    #[test]
    fn a_difference_must_exceed_both_spreads() {
        let timing = |median| Timing { median, spread: Some(10) };
        assert!(timing(100).is_within_noise_of(timing(120)));
        assert!(!timing(100).is_within_noise_of(timing(121)));
    }
}
