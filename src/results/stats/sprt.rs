//! The generalised sequential probability ratio test on pairs.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::text::points;

/// A test of "the player leads by `low`" (H0) against "it leads by `high`" (H1).
///
/// It reads the counts of pairs by their score, from the worst to the best: three for a matchup,
/// and five for the differences of a comparison.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
    pub unit: Unit,
}

/// What a lead is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Logistic Elo.
    Elo,
    /// Percentage points of win rate: above 50%, or above the baseline's.
    Points,
}

/// What a sequential test has decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lead is the lower bound rather than the upper.
    H0,
    /// The lead is the upper bound rather than the lower.
    H1,
    /// It takes more games to tell.
    Undecided,
}

impl Verdict {
    /// The word in the `sprt_result` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::H0 => "H0",
            Self::H1 => "H1",
            Self::Undecided => "undecided",
        }
    }
}

impl Sprt {
    /// The test looks at the games after this many pairs, and after each multiple.
    pub const PERIOD: u64 = 64;
    /// Wald's bound ln((1 − β) / α), for α = β = 0.05.
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// The verdict on these counts. It is always `Undecided` unless the number of pairs is a
    /// multiple of [`PERIOD`](Self::PERIOD).
    pub fn verdict(self, counts: &[u64]) -> Verdict {
        let pairs: u64 = counts.iter().sum();
        if pairs == 0 || !pairs.is_multiple_of(Self::PERIOD) {
            return Verdict::Undecided;
        }
        let llr = self.llr(counts);
        if llr >= Self::BOUND {
            Verdict::H1
        } else if llr <= -Self::BOUND {
            Verdict::H0
        } else {
            Verdict::Undecided
        }
    }

    /// The log-likelihood ratio of H1 to H0, as fishtest and fastchess define it.
    pub fn llr(self, counts: &[u64]) -> f64 {
        let mean = |lead: f64| match self.unit {
            Unit::Elo => 1.0 / (1.0 + 10f64.powf(-lead / 400.0)),
            // Scores are scaled to lie from 0 to 1. The differences of a comparison span twice the
            // range of a matchup's scores, so a lead moves their mean half as far.
            Unit::Points => 0.5 + lead / 100.0 * 2.0 / (counts.len() - 1) as f64,
        };
        log_likelihood(counts, mean(self.high)) - log_likelihood(counts, mean(self.low))
    }

    /// Writes `10 Elo` or `0.5 points`.
    pub fn in_words(self, lead: f64) -> String {
        match self.unit {
            Unit::Elo => format!("{lead} Elo"),
            Unit::Points => points(lead),
        }
    }
}

/// The log-likelihood of the counts, up to a constant, under the likeliest distribution that has
/// this mean. The counts are of evenly spaced scores from 0 to 1.
///
/// That distribution gives the score a the probability p / (1 + θ(a − mean)), where p is the
/// observed share of that score. θ is the Lagrange multiplier that yields the required mean.
fn log_likelihood(counts: &[u64], mean: f64) -> f64 {
    // Sums a function of (score − mean) over all pairs. An empty count is raised a little, so that
    // every score stays possible.
    let sum_over_pairs = |term: &dyn Fn(f64) -> f64| {
        let terms = counts.iter().enumerate().map(|(index, &count)| {
            let score = index as f64 / (counts.len() - 1) as f64;
            (count as f64).max(0.001) * term(score - mean)
        });
        terms.sum::<f64>()
    };

    // θ is found by bisection, within the range in which all probabilities are positive.
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    for _ in 0..50 {
        let theta = f64::midpoint(low, high);
        if sum_over_pairs(&|offset| offset / (1.0 + theta * offset)) > 0.0 {
            low = theta;
        } else {
            high = theta;
        }
    }
    let theta = f64::midpoint(low, high);
    -sum_over_pairs(&|offset| (theta * offset).ln_1p())
}

impl Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.unit == Unit::Points { "%" } else { "" };
        write!(f, "{}{sign},{}{sign}", self.low, self.high)
    }
}

impl Sprt {
    /// Fails unless the bounds are in order and within reason.
    pub fn new(low: f64, high: f64, unit: Unit) -> Result<Self, &'static str> {
        let (limit, expected) = match unit {
            Unit::Elo => (
                1000.0,
                "expected two Elo differences from -1000 to 1000, the lower first, such as 0,10; or two in points, such as 0%,0.5%",
            ),
            Unit::Points => (
                49.0,
                "expected two leads from -49% to 49%, the lower first: 0%,5% tests a win rate of 50% against 55%",
            ),
        };
        if -limit <= low && low < high && high <= limit {
            Ok(Self { low, high, unit })
        } else {
            Err(expected)
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // An unreadable bound becomes NaN, which `new` refuses with an example of the right form.
        let number = |bound: &str| bound.trim().trim_end_matches('%').parse().unwrap_or(f64::NAN);
        // Zero is the same in either unit, so it needs no percent sign.
        let lacks_sign = |bound: &str| !bound.contains('%') && number(bound) != 0.0;

        let (low, high) = text.split_once(',').unwrap_or_default();
        let unit = if text.contains('%') { Unit::Points } else { Unit::Elo };
        if unit == Unit::Points && (lacks_sign(low) || lacks_sign(high)) {
            return Err("write both bounds with %, or both without, such as 0%,0.5%");
        }
        Self::new(number(low), number(high), unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn ratios_match_the_vectors() {
        for line in include_str!("../../../tests/data/statistics.csv").lines().skip(1) {
            let fields: Vec<f64> = line.split(',').map(|field| field.parse().unwrap()).collect();
            let counts = [0, 1, 2].map(|i| fields[i] as u64);
            let llr = Sprt { low: fields[5], high: fields[6], unit: Unit::Elo }.llr(&counts);
            assert!((llr - fields[7]).abs() < 0.001, "{llr} for {line}");
        }
    }

    /// The share of 2,000 tests that end in `wrong`, when 70% of pairs split.
    fn error_rate(true_elo: f64, wrong: Verdict) -> f64 {
        let (sprt, dice) = (Sprt { low: 0.0, high: 10.0, unit: Unit::Elo }, &mut Dice::new(1));
        let won_if_decided = (1.0 / (1.0 + 10f64.powf(-true_elo / 400.0)) - 0.35) / 0.3;
        let mut test = || {
            let mut counts = [0; 3];
            loop {
                let is_split = dice.chance(0.7);
                let wins = if is_split { 1 } else { 2 * usize::from(dice.chance(won_if_decided)) };
                counts[wins] += 1;
                match sprt.verdict(&counts) {
                    Verdict::Undecided => {}
                    verdict => return verdict,
                }
            }
        };
        (0..2_000).filter(|_| test() == wrong).count() as f64 / 2_000.0
    }

    #[test]
    fn both_error_rates_are_about_one_in_twenty() {
        let rates = [error_rate(0.0, Verdict::H1), error_rate(10.0, Verdict::H0)];
        println!("false H1 and false H0: {rates:?}");
        assert!(rates.iter().all(|rate| (0.02..=0.06).contains(rate)), "{rates:?}");
    }
}
