//! The paired differences between two players' results on the same deals.

use std::ops::AddAssign;

use super::{Lead, LuckSums};

/// A histogram of the deals: those on which the new player won 2 fewer, 1 fewer, as many, 1 more
/// and 2 more games than the old player.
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

    /// The new player's lead in win rate, unless there are no deals.
    ///
    /// As in the Agresti–Coull interval, two deals are added at each extreme, which keeps the
    /// interval wide enough when hardly any deal differs.
    ///
    /// With `luck`, the sums of the differences in luck, the lead is the regression estimate at no
    /// luck. The added deals have none. The slope is fitted, so the interval never gets wider.
    pub fn lead(&self, luck: Option<LuckSums>) -> Option<Lead> {
        let pairs = self.pairs();
        if pairs == 0 {
            return None;
        }
        let [behind_2, behind_1, level, ahead_1, ahead_2] = self.0;
        let (mut centre, mut variance) =
            moments([behind_2 + 2, behind_1, level, ahead_1, ahead_2 + 2]);
        let (mut mean, padded_pairs) = (moments(self.0).0, (pairs + 4) as f64);
        if let Some(luck) = luck {
            // Luck is in games, and a deal has two. So means are halved, and variances quartered,
            // to get win rates.
            let (luck_variance, covariance) = luck.moments(padded_pairs, 2.0 * centre);
            let slope = LuckSums::slope((luck_variance, covariance));
            mean -= slope * luck.mean(pairs as f64) / 2.0;
            centre -= slope * luck.mean(padded_pairs) / 2.0;
            variance = (variance - slope * covariance / 4.0).max(0.0);
        }
        Some(Lead { mean, centre, standard_error: (variance / padded_pairs).sqrt(), pairs })
    }

    /// Whether these could be the sums of luck of the same deals, by the Cauchy–Schwarz inequality.
    pub fn could_have(&self, luck: LuckSums) -> bool {
        let [behind_2, behind_1, _, ahead_1, ahead_2] = self.0;
        let squared_scores = 4 * (behind_2 + ahead_2) + behind_1 + ahead_1;
        let is_within = |sum: i64, bound: u64| {
            i128::from(sum).pow(2) <= i128::from(luck.squares) * i128::from(bound)
        };
        is_within(luck.sum, self.pairs()) && is_within(luck.products, squared_scores)
    }
}

/// The mean and the variance of a deal's difference in win rate, which is from −1 to 1.
fn moments(counts: [u64; 5]) -> (f64, f64) {
    let [behind_2, behind_1, _, ahead_1, ahead_2] = counts.map(|count| count as f64);
    let pairs = counts.iter().sum::<u64>() as f64;
    let mean = (ahead_2 - behind_2 + (ahead_1 - behind_1) / 2.0) / pairs;
    let mean_square = (ahead_2 + behind_2 + (ahead_1 + behind_1) / 4.0) / pairs;
    (mean, mean_square - mean * mean)
}

impl AddAssign for Differences {
    fn add_assign(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own += other;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;
    use crate::results::stats::{Sprt, Verdict};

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
                counts.lead(None).unwrap().interval().contains(&truth)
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
