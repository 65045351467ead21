//! The interface between the scheduler and the games: "play these pairs, and return their
//! outcomes".

use std::ops::Range;
use std::sync::Arc;

use super::keys::{Keys, PairKeys};
use super::worker::Worker;
use super::{Batch, Deals, Divergence, LogEncoder, PlayedGame, first_mover};
use crate::game::Cpu;
use crate::results::stats::Role;
use crate::strategies::Halt;
use crate::{Game, Side};

/// A matchup or a comparison, with the type of its game erased.
pub trait AnyMatchup: Send + Sync {
    /// Makes a driver that plays `pairs` in order, with the worker's strategies. `encoders` has an
    /// encoder for each row of the results, or is empty if there is no log.
    fn driver<'a>(
        &'a self,
        pairs: Range<u64>,
        worker: &'a mut Worker,
        encoders: &'a [LogEncoder],
    ) -> Box<dyn Driver + 'a>;

    /// Plays one game alone, just as it goes in a run. In a comparison it is the new player's game.
    fn play_alone(&self, number: u64) -> Result<PlayedGame, Halt>;

    /// Finds where the two players of a comparison first choose differently in each of these games.
    /// A plain matchup has no divergences.
    fn divergences(&self, _numbers: &mut dyn Iterator<Item = u64>) -> Vec<Divergence> {
        Vec::new()
    }
}

/// Plays the pairs that a worker has claimed.
pub trait Driver {
    /// Plays `pairs`, or stops early; the batch's tally says how many were played. `pairs` must
    /// begin where the previous batch ended.
    fn play(&mut self, pairs: Range<u64>) -> Batch;

    /// Whether the driver keeps many games open, and so is fastest with many pairs at a time.
    fn is_pipelining(&self) -> bool {
        false
    }
}

/// Everything that decides a matchup's games, except for its players.
#[derive(Clone)]
pub struct Conditions<G> {
    pub deals: Arc<Deals<G>>,
    pub seed: u64,
    /// Whether a game ends as soon as its winner is settled.
    pub adjudicate: bool,
    /// Who plays as `random`, if the luck of its moves is to be measured.
    pub luck_from: Option<Role>,
}

impl<G: Game> Conditions<G> {
    /// The start of game `number`, and the side that moves first.
    pub fn opening(&self, number: u64) -> (G, Side) {
        (self.start(self.keys(number)), first_mover(number / 2))
    }

    /// The keys of the pair that game `number` is in.
    pub(super) fn keys(&self, number: u64) -> PairKeys {
        Keys::new(self.seed).for_pair(number / 2, Cpu::detect())
    }

    /// The start of both games of the pair with these keys.
    #[inline(always)]
    pub(super) fn start(&self, keys: PairKeys) -> G {
        self.deals.start(keys.pair, keys.for_deal())
    }
}
