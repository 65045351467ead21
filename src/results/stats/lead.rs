//! One player's lead over another in win rate, as estimated from paired deals.

use super::tally::Z_95;
use super::{Interval, Sprt};

/// The normal quantile for a statistical power of 80%.
const Z_POWER: f64 = 0.841_621;

/// An estimate of the new player's win rate minus the old one's.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub mean: f64,
    /// The middle of the interval, which lies a little nearer to 0 than the mean.
    pub(super) centre: f64,
    pub(super) standard_error: f64,
    pub(super) pairs: u64,
}

impl Lead {
    /// The 95% confidence interval.
    pub fn interval(&self) -> Interval {
        self.interval_among(1)
    }

    /// Like [`interval`](Self::interval), but widened so that the intervals of this many
    /// comparisons all hold together with 95% confidence. The Bonferroni correction is used, since
    /// it is valid however the comparisons depend on each other.
    pub fn interval_among(&self, comparisons: usize) -> Interval {
        let z = if comparisons <= 1 { Z_95 } else { critical_value(0.05 / comparisons as f64) };
        let margin = z * self.standard_error;
        (self.centre - margin).max(-1.0)..=(self.centre + margin).min(1.0)
    }

    /// An interval that holds wherever a sequential test stops. At the test's n-th look it misses
    /// with a chance of 0.05 / (100 n²), so all the looks together add under 0.1% to the test's own
    /// error rate.
    pub fn interval_at_any_stop(&self, comparisons: usize) -> Interval {
        let looks = self.pairs.div_ceil(Sprt::PERIOD) as usize;
        self.interval_among((100 * comparisons).saturating_mul(looks.saturating_pow(2)))
    }

    /// About how many games would detect a true difference of the observed size with 80% power, in
    /// one of this many comparisons. It is `None` if no difference was observed.
    pub fn games_to_show(&self, comparisons: usize) -> Option<f64> {
        let z = critical_value(0.05 / comparisons as f64) + Z_POWER;
        let games = 2.0 * self.pairs as f64 * (z * self.standard_error / self.mean).powi(2);
        (self.mean != 0.0).then_some(games)
    }
}

/// The two-sided critical value: the z for which a standard normal variable lies outside ±z with
/// this chance. It is found by bisection.
fn critical_value(chance: f64) -> f64 {
    let (mut low, mut high) = (0.0, 10.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        if libm::erfc(middle / std::f64::consts::SQRT_2) > chance {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

#[test]
fn the_normal_quantiles_are_those_of_the_tables() {
    for (chance, expected) in [(0.05, 1.959_964), (0.01, 2.575_829), (0.001, 3.290_527)] {
        assert!((critical_value(chance) - expected).abs() < 1e-6);
    }
}
