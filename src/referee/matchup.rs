//! Two players on the same deals, in pairs of games with the seats swapped.

use std::marker::PhantomData;
use std::ops::Range;

use super::interleaved::Interleaved;
use super::keys::{Keys, PairKeys};
use super::sequential::{Sequential, play_numbered_game};
use super::worker::{Instance, Worker};
use super::{
    AnyMatchup, Conditions, Driver, Ending, LogEncoder, Observer, PanicGuard, first_mover,
};
use crate::cancel::Cancel;
use crate::cpu::Cpu;
use crate::strategy::Factory;
use crate::{Game, Side, Strategy};

/// A player and an opponent, and the games that they play.
///
/// `Common` is the one strategy that plays so often, and thinks so little, that it pays to compile
/// it into the game loop. It meets the same referee as any other.
pub struct Matchup<G: Game, Common> {
    conditions: Conditions<G>,
    pub(super) players: [Factory<G>; 2],
    common: PhantomData<fn() -> Common>,
}

impl<G: Game, Common: Strategy<G> + Default + 'static> AnyMatchup for Matchup<G, Common> {
    fn driver<'a>(
        &'a self,
        pairs: Range<u64>,
        worker: &'a mut Worker,
        encoders: &'a [LogEncoder],
    ) -> Box<dyn Driver + 'a> {
        self.driver_with(pairs, &mut worker.strategies(&self.players.each_ref()), encoders.first())
    }
}

impl<G: Game, Common: Strategy<G> + Default + 'static> Matchup<G, Common> {
    /// The driver that suits the next two of `strategies`, which are those of its players.
    pub(super) fn driver_with<'a>(
        &'a self,
        pairs: Range<u64>,
        strategies: &mut impl Iterator<Item = &'a mut Instance<G>>,
        encoder: Option<&'a LogEncoder>,
    ) -> Box<dyn Driver + 'a> {
        let is_common = self.players.each_ref().map(Factory::makes::<Common>);
        match [(); 2].map(|()| strategies.next().expect("each player has one")) {
            [Instance::Native(player), Instance::Native(opponent)] => {
                Box::new(Sequential::<G, Common>::new(
                    &self.conditions,
                    [player, opponent],
                    is_common,
                    encoder,
                ))
            }
            strategies => Box::new(Interleaved::new(&self.conditions, pairs, strategies, encoder)),
        }
    }
}

impl<G: Game, Common> Matchup<G, Common> {
    /// `players` are the player, and then the opponent.
    pub fn new(conditions: Conditions<G>, players: [Factory<G>; 2]) -> Self {
        Self { conditions, players, common: PhantomData }
    }

    /// The start of game `number`, and the side that moves first.
    pub fn start(&self, number: u64) -> (G, Side) {
        (self.conditions.start(self.keys(number)), first_mover(number / 2))
    }

    fn keys(&self, number: u64) -> PairKeys {
        Keys::new(self.conditions.seed).for_pair(number / 2, Cpu::detect())
    }

    /// Its players' strategies, for any number of replays.
    pub fn strategies(&self) -> [PanicGuard<G>; 2] {
        self.players.each_ref().map(|player| PanicGuard::new(player, &Cancel::default()))
    }

    /// Plays game `number` alone, just as it goes in a gauntlet.
    pub fn replay(
        &self,
        number: u64,
        [player, opponent]: &mut [PanicGuard<G>; 2],
        observer: &mut impl Observer<G>,
    ) -> Ending {
        let keys = self.keys(number);
        let (mut position, dice) = (self.conditions.start(keys), keys.for_game(number));
        play_numbered_game(
            number,
            &mut position,
            (player, opponent),
            dice,
            self.conditions.adjudicate,
            observer,
        )
    }
}
