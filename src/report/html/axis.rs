//! A chart's scale.

use std::ops::RangeInclusive;

use crate::results::stats::Interval;

const MAX_STEPS: i64 = 5;

/// Maps values to pixels, over a range that ends on round numbers.
pub struct Axis {
    /// The values of the tick marks, in ascending order.
    pub ticks: Vec<f64>,
    /// The pixel positions of the first and the last tick.
    pixels: [f64; 2],
}

impl Axis {
    /// Creates an axis that covers all the `intervals` and the value `mark`, in a few round steps.
    pub fn covering(
        intervals: impl Iterator<Item = Interval>,
        mark: f64,
        pixels: [f64; 2],
    ) -> Self {
        let mut low = mark;
        let mut high = mark;
        for interval in intervals {
            low = low.min(*interval.start());
            high = high.max(*interval.end());
        }

        let step = round_step(low, high);
        // Rounding to four decimals keeps floating-point noise out of the labels.
        let tick = |multiple: i64| (multiple as f64 * step * 1e4).round() / 1e4;
        Self { ticks: multiples_covering(low, high, step).map(tick).collect(), pixels }
    }

    /// Creates an axis for a log scale. Its values and its ticks are powers of ten, as exponents.
    pub fn of_powers(powers: impl Iterator<Item = f64> + Clone, pixels: [f64; 2]) -> Self {
        let low = powers.clone().fold(f64::INFINITY, f64::min);
        let high = powers.fold(f64::NEG_INFINITY, f64::max);
        let step = ((high - low + 1.0) / MAX_STEPS as f64).round().max(1.0);
        let ticks = multiples_covering(low, high, step).map(|multiple| multiple as f64 * step);
        Self { ticks: ticks.collect(), pixels }
    }

    /// The pixel of a value.
    pub fn at(&self, value: f64) -> f64 {
        let low = self.ticks[0];
        let high = self.ticks[self.ticks.len() - 1];
        let [start, end] = self.pixels;
        start + (end - start) * (value - low) / (high - low)
    }
}

/// The label of a tick that stands for 10 to this power nanoseconds, such as `100 µs`.
pub fn power_as_time(power: f64) -> String {
    let thousands = (power / 3.0).floor().clamp(0.0, 3.0);
    let number = format!("1e{}", power - 3.0 * thousands).parse().unwrap_or(1.0);
    format!("{number} {}", ["ns", "µs", "ms", "s"][thousands as usize])
}

/// The smallest step of 1, 2 or 5 times a power of ten that covers the range in few enough steps.
fn round_step(low: f64, high: f64) -> f64 {
    // Steps below 1 are used only for a narrow range.
    let is_narrow = high > low && high - low < 2.0;
    let lowest_power = if is_narrow { -4 } else { 0 };
    for power in lowest_power..9 {
        for factor in [1.0, 2.0, 5.0] {
            let step = factor * 10f64.powi(power);
            let multiples = multiples_covering(low, high, step);
            if multiples.end() - multiples.start() <= MAX_STEPS {
                return step;
            }
        }
    }
    high - low
}

/// The multiples of `step` from just below `low` to just above `high`. There are at least two.
fn multiples_covering(low: f64, high: f64, step: f64) -> RangeInclusive<i64> {
    let first = (low / step).floor() as i64;
    let last = (high / step).ceil() as i64;
    first..=last.max(first + 1)
}
