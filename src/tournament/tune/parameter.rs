//! One argument to search for.

use std::ops::RangeInclusive;

use crate::error::refuse;

/// The largest magnitude that an end of a range may have.
const LIMIT: f64 = 1e12;
/// A range whose ends differ by this factor is better searched on a log scale.
const MANY_DECADES: f64 = 1_000.0;

/// An argument of a player, and the values among which to look for the best.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub(crate) name: String,
    low: f64,
    high: f64,
    pub(crate) is_whole: bool,
    pub(crate) is_log_scale: bool,
    /// The words to choose from, if it is no number. Its value is then the index of one.
    choices: Option<Vec<String>>,
}

impl Parameter {
    /// A parameter that can be any number in the range.
    pub fn real(name: &str, range: RangeInclusive<f64>) -> Self {
        let (low, high) = range.into_inner();
        Self { name: name.into(), low, high, is_whole: false, is_log_scale: false, choices: None }
    }

    /// A parameter that is a whole number in the range.
    pub fn whole(name: &str, range: RangeInclusive<i64>) -> Self {
        Self { is_whole: true, ..Self::real(name, *range.start() as f64..=*range.end() as f64) }
    }

    /// A parameter that is one of these words, which have no order.
    pub fn choice(name: &str, choices: impl IntoIterator<Item: Into<String>>) -> Self {
        let choices: Vec<String> = choices.into_iter().map(Into::into).collect();
        let indices = Self::whole(name, 0..=choices.len() as i64 - 1);
        Self { choices: Some(choices), ..indices }
    }

    /// Searches the range on a log scale, so that each decade is tried as often as the next.
    #[must_use]
    pub fn log_scale(self) -> Self {
        Self { is_log_scale: true, ..self }
    }

    /// Fails if the range is too large, reversed or empty, or does not suit its kind.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let Self { name, low, high, is_whole, is_log_scale, choices } = self;
        let least_width = if *is_log_scale { low / 100.0 } else { 1e-9 };
        if let Some(choices) = choices {
            let is_new = |(index, word): (usize, &String)| {
                !word.is_empty() && !word.contains(',') && !choices[..index].contains(word)
            };
            if choices.len() < 2 || !choices.iter().enumerate().all(is_new) {
                refuse!("{name} needs two or more different choices, as in {name}=slow,fast");
            } else if *is_log_scale {
                refuse!("{name} is a choice, which has no log scale");
            }
        } else if !(low.abs() <= LIMIT && high.abs() <= LIMIT) {
            refuse!("the range of {name} must lie within ±10^12");
        } else if low > high {
            refuse!("the range of {name} is reversed; did you mean {high}..{low}?");
        } else if *is_log_scale && *low < 1.0 / LIMIT.powi(2) {
            refuse!("{name} is on a log scale, so its range must be above 0, as in 1e-6..{high}");
        } else if high - low < least_width {
            refuse!(
                "the range of {name} leaves nothing to search\nto fix an argument, put it in the player: bot.py:{low}"
            );
        } else if *is_whole && (low.fract() != 0.0 || high.fract() != 0.0) {
            refuse!("{name} is whole, so its range needs whole ends, not {low}..{high}");
        }
        Ok(())
    }

    /// All that defines it, as a text that a trace keeps a digest of. It must not change.
    pub(super) fn terms(&self) -> String {
        let Self { name, low, high, is_whole, is_log_scale, choices } = self;
        let choices = choices.as_deref().unwrap_or_default().join(",");
        format!("{name} {low} {high} {is_whole} {is_log_scale} {choices}")
    }

    /// Its name and its range or choices, as `--param` takes them.
    pub(crate) fn as_typed(&self) -> String {
        match &self.choices {
            Some(choices) => format!("{}={}", self.name, choices.join(",")),
            None => format!("{}={}..{}", self.name, self.low, self.high),
        }
    }

    /// The number of choices, unless it is a number.
    pub(super) fn choice_count(&self) -> Option<usize> {
        self.choices.as_ref().map(Vec::len)
    }

    /// The value that lies the fraction `share` of the way through the range. A real value is
    /// rounded to about a thousandth of the range, or on a log scale to three digits, so that it is
    /// short to print.
    pub(super) fn at(&self, share: f64) -> f64 {
        if let Some(count) = self.choice_count() {
            return (share * count as f64).floor().min(self.high);
        }
        let width = self.high - self.low;
        let text = if self.is_log_scale {
            let value = self.low * libm::pow(self.high / self.low, share);
            if self.is_whole { format!("{value:.0}") } else { format!("{value:.2e}") }
        } else {
            let decimals = if self.is_whole { 0.0 } else { 3.0 - libm::log10(width).floor() };
            format!("{:.*}", decimals.max(0.0) as usize, self.low + share * width)
        };
        // Adding zero turns -0.0 into 0.0, which prints without a sign.
        text.parse().unwrap_or(self.low).clamp(self.low, self.high) + 0.0
    }

    /// How far through the range a value lies, from 0 to 1. This is the inverse of
    /// [`at`](Self::at).
    pub(super) fn share_of(&self, value: f64) -> f64 {
        match self.choice_count() {
            Some(count) => (value + 0.5) / count as f64,
            None if self.is_log_scale => {
                libm::log(value / self.low) / libm::log(self.high / self.low)
            }
            None => (value - self.low) / (self.high - self.low),
        }
    }

    /// A value as the player gets it.
    pub(crate) fn argument(&self, value: f64) -> String {
        match &self.choices {
            Some(choices) => choices[value as usize].clone(),
            None => value.to_string(),
        }
    }

    /// The values that differ most: the ends of the range, or all the choices.
    pub(super) fn extremes(&self) -> Vec<f64> {
        match self.choice_count() {
            Some(count) => (0..count).map(|index| index as f64).collect(),
            None => vec![self.low, self.high],
        }
    }

    /// Whether a number lies at an end of the range, or within a fiftieth of the range from it.
    pub(crate) fn is_at_bound(&self, value: f64) -> bool {
        self.choices.is_none() && !(0.02..=0.98).contains(&self.share_of(value))
    }

    /// Whether its range spans so many decades that most of them would never be tried.
    pub(crate) fn wants_log_scale(&self) -> bool {
        !self.is_log_scale && self.low > 0.0 && self.high >= MANY_DECADES * self.low * (1.0 - 1e-9)
    }
}
