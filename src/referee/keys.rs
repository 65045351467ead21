//! From a seed to each pair's deal and dice. This mapping is promised never to change.
//!
//! The seed keys ChaCha8. Each block of 64 pairs takes three words of that stream: one for its
//! deals, and one for each player, so that one player's rolls neither shift nor reveal the
//! other's. A word starts a fast generator, whose n-th roll keys the dice of the block's n-th deal
//! or game. ChaCha8 words for every pair would cost a short game a fifth of its time.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Dice;
use crate::game::Cpu;

const BLOCK_PAIRS: u64 = 64;

/// The source of every pair's keys in a run. It is quickest when pairs are asked for in order.
pub struct Keys {
    stream: ChaCha8Rng,
    /// The block that `words` belong to, or `u64::MAX` before the first is loaded.
    block: u64,
    /// The block's words for the deals, the player and the opponent.
    words: [u64; 3],
}

impl Keys {
    /// The keys of the run with this seed.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { stream: ChaCha8Rng::from_seed(key), block: u64::MAX, words: [0; 3] }
    }

    /// The keys of one pair.
    #[inline(always)]
    pub fn for_pair(&mut self, pair: u64, cpu: Cpu) -> PairKeys {
        if self.block != pair / BLOCK_PAIRS {
            self.load_block(pair / BLOCK_PAIRS);
        }
        PairKeys { pair, words: self.words, cpu }
    }

    #[cold]
    fn load_block(&mut self, block: u64) {
        // The stream's position counts 32-bit words, and a block takes three 64-bit words.
        let position = 6 * u128::from(block);
        if self.stream.get_word_pos() != position {
            self.stream.set_word_pos(position);
        }
        self.block = block;
        self.words = std::array::from_fn(|_| self.stream.next_u64());
    }
}

/// The keys from which the dice of one pair are made.
#[derive(Clone, Copy)]
pub struct PairKeys {
    pub pair: u64,
    words: [u64; 3],
    cpu: Cpu,
}

impl PairKeys {
    /// The dice that deal the pair's start.
    #[inline(always)]
    pub fn for_deal(self) -> Dice {
        let [deals, ..] = self.words;
        Dice::on(self.cpu, Dice::nth_bits(deals, self.pair % BLOCK_PAIRS))
    }

    /// The player's and the opponent's dice in game `number`, which must belong to this pair.
    #[inline(always)]
    pub fn for_game(self, number: u64) -> [Dice; 2] {
        let [_, player, opponent] = self.words;
        let dice = |word| Dice::on(self.cpu, Dice::nth_bits(word, number % (2 * BLOCK_PAIRS)));
        [dice(player), dice(opponent)]
    }
}
