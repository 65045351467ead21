//! The sums from which luck is regressed out of a score.

use std::ops::AddAssign;

use crate::Dice;

/// Sums over deals of a score, in games won, and of the luck that went with it. They are whole
/// numbers, so that they add up exactly in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LuckSums {
    /// The sum of the luck, in [`UNIT`](Self::UNIT)s.
    pub sum: i64,
    /// The sum of its square.
    pub squares: i64,
    /// The sum of its product with the score.
    pub products: i64,
}

impl LuckSums {
    /// Luck that is worth one game.
    pub const UNIT: f64 = 1_024.0;

    /// The sums for deal number `pair` alone.
    pub fn of_pair(pair: u64, score: i64, luck: f64) -> Self {
        // Rounding up or down by chance, with the pair's number as the seed, keeps the mean exact.
        let dither = (Dice::new(pair).bits() >> 40) as f64 / f64::from(1 << 24);
        let luck = (luck * Self::UNIT + dither).floor() as i64;
        Self { sum: luck, squares: luck.saturating_mul(luck), products: score * luck }
    }

    /// The mean luck of this many deals, in games.
    pub fn mean(&self, pairs: f64) -> f64 {
        self.sum as f64 / Self::UNIT / pairs
    }

    /// The variance of the luck over this many deals, and its covariance with a score of this mean.
    pub fn moments(&self, pairs: f64, mean_score: f64) -> (f64, f64) {
        let mean = self.mean(pairs);
        let variance = self.squares as f64 / (Self::UNIT * Self::UNIT) / pairs - mean * mean;
        (variance, self.products as f64 / Self::UNIT / pairs - mean * mean_score)
    }

    /// The slope of the score on the luck, given their [`moments`](Self::moments). It is 0 where the
    /// luck did not vary.
    pub fn slope((variance, covariance): (f64, f64)) -> f64 {
        if variance > 0.0 { covariance / variance } else { 0.0 }
    }
}

impl AddAssign for LuckSums {
    fn add_assign(&mut self, other: Self) {
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
        self.products = self.products.saturating_add(other.products);
    }
}
