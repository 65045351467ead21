//! A chart's scale.

use crate::stats::Interval;

const MOST_STEPS: i64 = 5;

/// Maps values to pixels, over a range that ends on round numbers.
pub struct Axis {
    pub ticks: Vec<f64>,
    pixels: [f64; 2],
}

impl Axis {
    /// Covers `intervals` and the value `mark`, in a few round steps.
    pub fn covering(
        intervals: impl Iterator<Item = Interval>,
        mark: f64,
        pixels: [f64; 2],
    ) -> Self {
        let (low, high) = intervals.fold((mark, mark), |(low, high), interval| {
            (low.min(*interval.start()), high.max(*interval.end()))
        });
        let ticks = |step: f64| {
            let first = (low / step).floor() as i64;
            first..=((high / step).ceil() as i64).max(first + 1)
        };
        // Whole steps, unless all lies within a few of them.
        let least = if high - low < 2.0 && high > low { -4 } else { 0 };
        let mut steps = (least..9).flat_map(|power| [1.0, 2.0, 5.0].map(|x| x * 10f64.powi(power)));
        let step = steps.find(|&step| ticks(step).end() - ticks(step).start() <= MOST_STEPS);
        let step = step.unwrap_or(high - low);
        Self {
            ticks: ticks(step).map(|tick| (tick as f64 * step * 1e4).round() / 1e4).collect(),
            pixels,
        }
    }

    /// The pixel of a value.
    pub fn at(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        self.pixels[0] + (self.pixels[1] - self.pixels[0]) * (value - low) / (high - low)
    }
}
