//! Two players' results on the same deals, deal by deal.

use std::ops::AddAssign;

use super::Interval;
use super::tally::Z_95;

/// Standard errors between a true difference and the edge of an interval, for it to show 4 times in 5.
const Z_POWER: f64 = 0.841_621;

/// The deals on which the new player won 2 fewer, 1 fewer, as many, 1 more and 2 more games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Differences(pub [u64; 5]);

impl Differences {
    /// Counts a deal, given each player's wins on it.
    pub fn add_pair(&mut self, new: u64, old: u64) {
        self.0[(2 + new - old) as usize] += 1;
    }

    /// The number of deals.
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether the two won equally often on every deal.
    pub fn are_all_level(&self) -> bool {
        self.0[2] == self.pairs()
    }

    /// The new player's win rate minus the old one's, unless there are no deals.
    pub fn mean(&self) -> Option<f64> {
        (self.pairs() > 0).then(|| moments(self.0).0)
    }

    /// The 95% interval of the mean. As in Agresti and Coull's, two deals are added at each
    /// extreme, which keeps it wide enough when hardly any deal differs.
    pub fn interval(&self) -> Interval {
        let [behind_2, behind_1, level, ahead_1, ahead_2] = self.0;
        let (mean, variance) = moments([behind_2 + 2, behind_1, level, ahead_1, ahead_2 + 2]);
        let margin = Z_95 * (variance / (self.pairs() + 4) as f64).sqrt();
        (mean - margin).max(-1.0)..=(mean + margin).min(1.0)
    }

    /// About how many games would show a true difference of the size seen, 4 times in 5.
    pub fn games_to_show(&self) -> Option<f64> {
        let (mean, interval) = (self.mean().filter(|&mean| mean != 0.0)?, self.interval());
        let error = (interval.end() - interval.start()) / (2.0 * Z_95);
        Some(2.0 * self.pairs() as f64 * ((Z_95 + Z_POWER) * error / mean).powi(2))
    }
}

/// The mean and the variance of a deal's difference in win rate, which is from −1 to 1.
fn moments(counts: [u64; 5]) -> (f64, f64) {
    let [behind_2, behind_1, _, ahead_1, ahead_2] = counts.map(|count| count as f64);
    let pairs = counts.iter().sum::<u64>() as f64;
    let mean = (ahead_2 - behind_2 + (ahead_1 - behind_1) / 2.0) / pairs;
    (mean, (ahead_2 + behind_2 + (ahead_1 + behind_1) / 4.0) / pairs - mean * mean)
}

impl AddAssign for Differences {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;
    use crate::stats::{Sprt, Verdict};

    /// Adds `pairs` deals, with these chances of each difference but for level.
    fn simulate(counts: &mut Differences, pairs: u64, chances: [f64; 4], dice: &mut Dice) {
        for _ in 0..pairs {
            let mut roll = dice.bits() as f64 / u64::MAX as f64;
            let hit = chances.iter().position(|chance| {
                roll -= chance;
                roll < 0.0
            });
            counts.0[hit.map_or(2, |index| [0, 1, 3, 4][index])] += 1;
        }
    }

    #[test]
    fn the_interval_covers_95_percent_also_when_hardly_any_deal_differs() {
        let dice = &mut Dice::new(1);
        for chances in [
            [0.05, 0.2, 0.25, 0.1],
            [0.0, 0.01, 0.02, 0.001],
            [0.0, 0.0, 0.002, 0.0],
            [0.0, 0.0, 0.0, 0.003],
            [0.0, 0.0, 0.0, 0.0045],
            [0.0, 0.0, 0.0, 0.02],
            [0.0; 4],
        ] {
            let truth = chances[3] - chances[0] + (chances[2] - chances[1]) / 2.0;
            let covers = |_: &u32| {
                let mut counts = Differences::default();
                simulate(&mut counts, 1_000, chances, dice);
                counts.interval().contains(&truth)
            };
            let hits = (0..4_000).filter(covers).count();
            println!("{chances:?}: {}%", hits as f64 / 40.0);
            // Two standard errors of the simulation itself under 95%.
            assert!(hits >= 3_772, "{hits} of 4,000 for {chances:?}");
        }
    }

    #[test]
    fn both_error_rates_of_a_test_in_points_are_about_one_in_twenty() {
        let (sprt, dice): (Sprt, _) = ("0%,0.5%".parse().unwrap(), &mut Dice::new(1));
        for (chances, wrong) in
            [([0.002, 0.03, 0.03, 0.002], Verdict::H1), ([0.002, 0.025, 0.035, 0.002], Verdict::H0)]
        {
            let ends_wrong = |_: &u32| {
                let mut counts = Differences::default();
                while sprt.verdict(&counts.0) == Verdict::Undecided {
                    simulate(&mut counts, Sprt::PERIOD, chances, dice);
                }
                sprt.verdict(&counts.0) == wrong
            };
            let rate = (0..2_000).filter(ends_wrong).count() as f64 / 2_000.0;
            println!("false {wrong:?}: {rate}");
            assert!((0.02..=0.06).contains(&rate), "{rate}");
        }
    }
}
