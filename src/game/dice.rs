//! The only source of randomness that deals and strategies may use.

use crate::game::Cpu;

/// What wyrand adds to its state at each roll.
const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;

/// A small, fast, seeded generator (wyrand). A key gives the same rolls in every release.
#[derive(Clone, Debug)]
pub struct Dice {
    state: u64,
    // The dice are passed to every call that chooses a move, so they also carry the CPU's features.
    cpu: Cpu,
}

impl Dice {
    /// Dice of your own, for tests. In a gauntlet, the referee hands them out.
    pub fn new(key: u64) -> Self {
        Self::on(Cpu::detect(), key)
    }

    /// Like [`new`](Self::new), for a CPU that is already known.
    #[inline]
    pub(crate) fn on(cpu: Cpu, key: u64) -> Self {
        Self { state: key, cpu }
    }

    /// The features of the CPU.
    #[inline]
    pub(crate) fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(STEP);
        let product = u128::from(self.state) * u128::from(self.state ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }

    /// What [`bits`](Self::bits) gives after `n` earlier rolls of the dice with this key.
    #[inline]
    pub(crate) fn nth_bits(key: u64, n: u64) -> u64 {
        Self::on(Cpu::PORTABLE, key.wrapping_add(STEP.wrapping_mul(n))).bits()
    }

    /// A number from 0 to `bound` − 1, or 0 if `bound` is 0. Each has chance 1/`bound` ± 2⁻⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// True with the given chance, from 0 to 1.
    pub fn chance(&mut self, chance: f64) -> bool {
        ((self.bits() >> 11) as f64) < chance * (1u64 << 53) as f64
    }

    /// Keeps each set bit of `candidates` with chance `density`.
    ///
    /// For each bit, a coin is flipped until it first shows heads. That happens at flip k with
    /// chance 2⁻ᵏ, and the bit is then kept if the density's k-th binary digit is 1. These chances
    /// add up to the density. One roll flips the coins of all 64 bits at once.
    #[inline(always)]
    pub(crate) fn thin_out(&mut self, candidates: u64, density: Density) -> u64 {
        match candidates >> 16 {
            0 => self.flip_for::<16>(candidates, density),
            _ => self.flip_for::<64>(candidates, density),
        }
    }

    /// Does the work of [`thin_out`](Self::thin_out) for candidates among the lowest `WIDTH` bits.
    /// One roll then supplies 64 / `WIDTH` flips for each bit.
    #[inline(always)]
    fn flip_for<const WIDTH: u32>(&mut self, candidates: u64, density: Density) -> u64 {
        let mut kept = 0;
        // The bits whose coins have not shown heads yet.
        let mut flipping = !0;
        // The density's digit for the next flip is the highest bit.
        let mut digits = density.digits;
        let mut coins = 0;
        loop {
            // The flips come eight at a time, because a branch after each one would be
            // mispredicted.
            for flip in 0..8 {
                coins = if (flip * WIDTH).is_multiple_of(64) {
                    self.bits()
                } else {
                    coins >> (WIDTH % 64)
                };
                // The arithmetic shift copies the digit into every bit.
                kept |= flipping & coins & (digits.cast_signed() >> 63).cast_unsigned();
                flipping &= !coins;
                digits = digits.rotate_left(1);
            }
            if flipping & candidates == 0 {
                return kept & candidates;
            }
        }
    }
}

/// The chance that a cell holds a piece when a board is dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Density {
    chance: f64,
    /// The first 64 binary digits of the chance, after the point.
    digits: u64,
}

/// A density is never NaN.
impl Eq for Density {}

impl std::hash::Hash for Density {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.digits.hash(state);
    }
}

impl Density {
    /// Returns `None` unless `chance` is from 0 to 1.
    pub fn new(chance: f64) -> Option<Self> {
        // The cast saturates, so 1 becomes 0.111…
        let digits = (chance * (1u128 << 64) as f64) as u64;
        (0.0..=1.0).contains(&chance).then_some(Self { chance: chance.abs(), digits })
    }

    /// The chance, from 0 to 1.
    pub fn get(self) -> f64 {
        self.chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(hits: u64, trials: u64, chance: f64) {
        let error = (chance * (1.0 - chance) / trials as f64).sqrt();
        let rate = hits as f64 / trials as f64;
        assert!((rate - chance).abs() <= 4.0 * error, "{rate} is not {chance}");
    }

    #[test]
    fn every_number_below_the_bound_is_as_likely() {
        let (mut dice, mut counts) = (Dice::new(7), [0; 7]);
        (0..700_000).for_each(|_| counts[dice.below(7)] += 1);
        counts.into_iter().for_each(|count| assert_near(count, 700_000, 1.0 / 7.0));
    }

    #[test]
    fn chances_come_true_at_their_rate() {
        let mut dice = Dice::new(3);
        for chance in [0.0, 0.00001, 0.1, 0.3, 0.5, 0.999, 1.0] {
            let density = Density::new(chance).unwrap();
            let kept = (0..100_000).map(|_| u64::from(dice.thin_out(!0, density).count_ones()));
            assert_near(kept.sum(), 6_400_000, chance);
            assert_near(
                (0..100_000).filter(|_| dice.chance(chance)).count() as u64,
                100_000,
                chance,
            );
        }
    }
}
