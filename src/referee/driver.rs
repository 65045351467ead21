//! The seam between the scheduler and the games: "play these pairs, and return their outcomes".

use std::ops::Range;
use std::sync::Arc;

use super::keys::PairKeys;
use super::worker::Worker;
use super::{Batch, Deals, Divergence, LogEncoder};
use crate::Game;

/// A matchup, or a comparison, of any game.
pub trait AnyMatchup: Send + Sync {
    /// Prepares to play `pairs`, in order, with the worker's strategies.
    fn driver<'a>(
        &'a self,
        pairs: Range<u64>,
        worker: &'a mut Worker,
        encoders: &'a [LogEncoder],
    ) -> Box<dyn Driver + 'a>;

    /// In a comparison, where the two players first part in each of these games.
    fn divergences(&self, _numbers: &mut dyn Iterator<Item = u64>) -> Vec<Divergence> {
        Vec::new()
    }
}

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
    /// The start of both games of the pair with these keys.
    #[inline(always)]
    pub(super) fn start(&self, keys: PairKeys) -> G {
        self.deals.start(keys.pair, keys.for_deal())
    }
}
