//! Summing up repeated timings.

/// Two runs of one program differ by about this share, whatever their own spreads say.
const LEAST_NOISE: f64 = 0.03;
/// The noise assumed of a time that was measured once.
const SINGLE_RUN_NOISE: f64 = 0.10;

/// The median of some timings, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub median: u64,
    /// Half the distance between the quartiles. A single run has none.
    pub spread: Option<u64>,
}

impl Timing {
    pub fn of(mut samples: Vec<u64>) -> Option<Self> {
        samples.sort_unstable();
        let last = samples.len().checked_sub(1)?;
        let spread = (last > 0).then(|| (samples[last - last / 4] - samples[last / 4]) / 2);
        Some(Self { median: samples[last / 2].midpoint(samples[samples.len() / 2]), spread })
    }

    /// The time of one thing and then the other.
    pub fn plus(self, other: Self) -> Self {
        let spread = self
            .spread
            .or(other.spread)
            .map(|_| self.spread.unwrap_or(0) + other.spread.unwrap_or(0));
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
    fn a_difference_must_exceed_both_spreads() {
        let timing = |median| Timing { median, spread: Some(10) };
        assert!(timing(100).is_within_noise_of(timing(120)));
        assert!(!timing(100).is_within_noise_of(timing(121)));
    }
}
