//! The generalised sequential probability ratio test on pairs, with logistic Elo.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Tally;

/// A test of "the player is `elo0` stronger" (H0) against "it is `elo1` stronger" (H1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// What the games so far have decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    H0,
    H1,
    Undecided,
}

impl Verdict {
    /// The word in the `sprt_result` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::H0 => "H0",
            Self::H1 => "H1",
            Self::Undecided => "undecided",
        }
    }
}

/// A pair's score when it is lost, split and won.
const SCORES: [f64; 3] = [0.0, 0.5, 1.0];

impl Sprt {
    /// The test looks at the games after this many pairs, and after each multiple.
    pub const PERIOD: u64 = 64;
    /// Wald's bound ln((1 − β) / α), for α = β = 0.05.
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// What these games decide. Between two looks, that is nothing.
    pub fn verdict(self, tally: &Tally) -> Verdict {
        if tally.pairs == 0 || !tally.pairs.is_multiple_of(Self::PERIOD) {
            return Verdict::Undecided;
        }
        match self.llr(tally) {
            Self::BOUND.. => Verdict::H1,
            llr if llr <= -Self::BOUND => Verdict::H0,
            _ => Verdict::Undecided,
        }
    }

    /// Whether these games end the test.
    pub fn has_decided(self, tally: &Tally) -> bool {
        self.verdict(tally) != Verdict::Undecided
    }

    /// The log-likelihood ratio of H1 to H0, as fishtest and fastchess define it.
    pub fn llr(self, tally: &Tally) -> f64 {
        let counts = [tally.pairs_lost(), tally.pairs_split(), tally.pairs_won]
            .map(|n| (n as f64).max(0.001));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }
}

/// Of the likeliest distribution whose mean score is that of `elo`, but for a constant.
///
/// With s that mean, it gives a score a the chance p / (1 + θ(a − s)), where p is the observed share
/// and θ makes the mean come out.
fn log_likelihood(counts: [f64; 3], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let sum =
        |term: &dyn Fn(f64) -> f64| (0..3).map(|i| counts[i] * term(SCORES[i] - mean)).sum::<f64>();
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let theta = f64::midpoint(low, high);
        let is_too_low = sum(&|offset| offset / (1.0 + theta * offset)) > 0.0;
        (low, high) = if is_too_low { (theta, high) } else { (low, theta) };
    }
    -sum(&|offset| (f64::midpoint(low, high) * offset).ln_1p())
}

impl Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        match text.split_once(',').map(|(elo0, elo1)| (elo(elo0), elo(elo1))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(
                "expected two Elo differences from -1000 to 1000, the lower first, such as 0,10",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn ratios_match_the_vectors() {
        for line in include_str!("../../tests/data/statistics.csv").lines().skip(1) {
            let fields: Vec<f64> = line.split(',').map(|field| field.parse().unwrap()).collect();
            let tally = Tally::of_pairs([0, 1, 2].map(|i| fields[i] as u64));
            let llr = Sprt { elo0: fields[5], elo1: fields[6] }.llr(&tally);
            assert!((llr - fields[7]).abs() < 0.001, "{llr} for {line}");
        }
    }

    /// The share of 2,000 tests that end in `wrong`, when 70% of pairs split.
    fn error_rate(true_elo: f64, wrong: Verdict) -> f64 {
        let (sprt, dice) = (Sprt { elo0: 0.0, elo1: 10.0 }, &mut Dice::new(1));
        let won_if_decided = (1.0 / (1.0 + 10f64.powf(-true_elo / 400.0)) - 0.35) / 0.3;
        let mut test = || {
            let mut counts = [0; 3];
            loop {
                let is_split = dice.chance(0.7);
                let wins = if is_split { 1 } else { 2 * usize::from(dice.chance(won_if_decided)) };
                counts[wins] += 1;
                match sprt.verdict(&Tally::of_pairs(counts)) {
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
