//! One number to search for.

use std::ops::RangeInclusive;

use crate::error::refuse;

const LIMIT: f64 = 1e12;

/// An argument of a player, and the range in which to look for its best value.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub(crate) name: String,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) is_whole: bool,
}

impl Parameter {
    /// Any number in the range.
    pub fn real(name: &str, range: RangeInclusive<f64>) -> Self {
        Self { name: name.into(), low: *range.start(), high: *range.end(), is_whole: false }
    }

    /// A whole number in the range.
    pub fn whole(name: &str, range: RangeInclusive<i64>) -> Self {
        Self { is_whole: true, ..Self::real(name, *range.start() as f64..=*range.end() as f64) }
    }

    /// Fails unless there is something to search.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let Self { name, low, high, is_whole } = self;
        if !(low.abs() <= LIMIT && high.abs() <= LIMIT) {
            refuse!("the range of {name} must lie within ±10^12");
        } else if low > high {
            refuse!("the range of {name} is reversed; did you mean {high}..{low}?");
        } else if high - low < 1e-9 {
            refuse!(
                "the range of {name} leaves nothing to search\nto fix an argument, put it in the player: bot.py:{low}"
            );
        } else if *is_whole && (low.fract() != 0.0 || high.fract() != 0.0) {
            refuse!("{name} is whole, so its range needs whole ends, not {low}..{high}");
        }
        Ok(())
    }

    /// The value at this share of the way through the range, with no more digits than matter.
    pub(super) fn at(&self, share: f64) -> f64 {
        let width = self.high - self.low;
        let decimals =
            if self.is_whole { 0 } else { (3.0 - libm::log10(width).floor()).max(0.0) as usize };
        let rounded =
            format!("{:.decimals$}", self.low + share * width).parse().unwrap_or(self.low);
        rounded.clamp(self.low, self.high) + 0.0
    }

    /// How far through the range a value lies.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Whether a value lies at an end of the range, or within a fiftieth of the range from it.
    pub(crate) fn is_at_bound(&self, value: f64) -> bool {
        !(0.02..=0.98).contains(&self.share_of(value))
    }
}
