//! The seam between the scheduler and the games: "play these pairs, and return their outcomes".

use std::ops::Range;
use std::sync::Arc;

use super::keys::Keys;
use super::{Batch, Deals};
use crate::Game;
use crate::cpu::Cpu;

/// Plays the pairs that a worker has claimed.
pub trait Driver {
    /// Plays the first few of `pairs`, or all of them. They begin where the last batch ended.
    fn play(&mut self, pairs: Range<u64>) -> Batch;

    /// Whether it keeps many games open, and so does best with many pairs at a time.
    fn is_pipelining(&self) -> bool {
        false
    }
}

/// All that decides a matchup's games, but for its players.
#[derive(Clone)]
pub struct Conditions<G> {
    pub deals: Arc<Deals<G>>,
    pub seed: u64,
    /// Whether a game ends when it is settled.
    pub adjudicate: bool,
}

impl<G: Game> Conditions<G> {
    /// The start of both games of `pair`.
    #[inline(always)]
    pub(super) fn start(&self, pair: u64, keys: &mut Keys, cpu: Cpu) -> G {
        self.deals.start(pair, keys.for_deal(pair, cpu))
    }
}
