//! From a seed to each pair's deal and dice. This mapping is promised never to change.
//!
//! The seed keys ChaCha8. Each block of 64 pairs takes three words of that stream: one for its
//! deals, and one for each player, so that one player's rolls neither shift nor reveal the
//! other's. A word starts a fast generator, whose n-th roll keys the dice of the block's n-th deal
//! or game. ChaCha8 words for every pair would cost a short game a fifth of its time.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Dice;
use crate::cpu::Cpu;

const BLOCK_PAIRS: u64 = 64;

/// The dice of any pair; quickest when the pairs come in order.
pub struct Keys {
    stream: ChaCha8Rng,
    block: u64,
    words: [u64; 3],
}

impl Keys {
    /// The keys of the run with this seed.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { stream: ChaCha8Rng::from_seed(key), block: u64::MAX, words: [0; 3] }
    }

    /// The dice that deal `pair`.
    #[inline(always)]
    pub fn for_deal(&mut self, pair: u64, cpu: Cpu) -> Dice {
        let [deals, ..] = self.words(pair);
        Dice::on(cpu, Dice::nth_bits(deals, pair % BLOCK_PAIRS))
    }

    /// The player's and the opponent's dice in game `number`.
    #[inline(always)]
    pub fn for_game(&mut self, number: u64, cpu: Cpu) -> [Dice; 2] {
        let [_, player, opponent] = self.words(number / 2);
        let dice = |word| Dice::on(cpu, Dice::nth_bits(word, number % (2 * BLOCK_PAIRS)));
        [dice(player), dice(opponent)]
    }

    #[inline(always)]
    fn words(&mut self, pair: u64) -> [u64; 3] {
        if self.block != pair / BLOCK_PAIRS {
            self.turn_to(pair / BLOCK_PAIRS);
        }
        self.words
    }

    #[cold]
    fn turn_to(&mut self, block: u64) {
        // The stream's position counts 32-bit words.
        let position = 6 * u128::from(block);
        if self.stream.get_word_pos() != position {
            self.stream.set_word_pos(position);
        }
        (self.block, self.words) = (block, [(); 3].map(|()| self.stream.next_u64()));
    }
}
