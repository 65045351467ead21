//! One total over another, such as a time over a count, from independent samples of both.

use super::Interval;
use super::tally::Z_95;

/// Timings are neither normal nor quite independent. Without this factor on their standard error,
/// `bench` told equal players apart slightly more often than 1 time in 20.
const CAUTION: f64 = 1.15;

/// An estimate of a positive quantity, with its 95% interval.
#[derive(Clone, Debug, PartialEq)]
pub struct Quotient {
    pub value: f64,
    pub interval: Interval,
}

impl Quotient {
    /// A value that has no error.
    pub fn exactly(value: f64) -> Self {
        Self { value, interval: value..=value }
    }

    /// The sum of the samples' first numbers over the sum of their second ones. It needs six samples
    /// or more. `shared_error` is the relative standard error of whatever affects all samples alike.
    ///
    /// The interval comes from the delta method on the logarithm, with Student's t.
    pub fn of(samples: &[[f64; 2]], shared_error: f64) -> Self {
        let count = samples.len() as f64;
        let [above, below] = [0, 1].map(|part| samples.iter().map(|one| one[part]).sum::<f64>());
        let squares: f64 = samples.iter().map(|[a, b]| (a / above - b / below).powi(2)).sum();
        let error = CAUTION * (squares * count / (count - 1.0)).sqrt();
        let margin = f64::hypot(student_95(count - 1.0) * error, Z_95 * shared_error);
        let (value, factor) = (above / below, libm::exp(margin));
        Self { value, interval: value / factor..=value * factor }
    }
}

/// The two-sided 95% quantile of Student's t, by its series in the degrees of freedom.
fn student_95(freedom: f64) -> f64 {
    Z_95 + 2.3723 / freedom
        + 2.8225 / freedom.powi(2)
        + 2.5558 / freedom.powi(3)
        + 1.5895 / freedom.powi(4)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (freedom, expected) in [(5.0, 2.5706), (10.0, 2.2281), (30.0, 2.0423)] {
            assert!((student_95(freedom) - expected).abs() < 1e-3);
        }
    }

    #[test]
    fn the_interval_covers_the_true_ratio_though_the_machine_changes_speed() {
        let mut dice = Dice::new(1);
        let mut near_one = |spread: f64| {
            let sum: usize = (0..4).map(|_| dice.below(1_001)).sum();
            1.0 + spread * (sum as f64 / 2_000.0 - 1.0)
        };
        for count in [6, 30] {
            let mut covered = 0;
            for _ in 0..4_000 {
                let sample = |_| {
                    let machine = near_one(0.5);
                    [1.05 * machine * near_one(0.1), machine * near_one(0.1)]
                };
                let samples: Vec<_> = (0..count).map(sample).collect();
                covered += u32::from(Quotient::of(&samples, 0.0).interval.contains(&1.05));
            }
            assert!((3_820..3_930).contains(&covered), "{covered} of 4,000, with {count} samples");
        }
    }
}
