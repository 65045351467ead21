//! Two players on the same deals, in pairs of games with the seats swapped.

use std::marker::PhantomData;
use std::ops::Range;

use super::interleaved::Interleaved;
use super::played_game::Recording;
use super::sequential::{Sequential, play_numbered_game};
use super::worker::{Instance, Worker};
use super::{
    AnyMatchup, Conditions, Driver, Ending, LogEncoder, Observer, PlayedGame, ReplayedGame,
};
use crate::strategies::Cancel;
use crate::strategies::Factory;
use crate::strategies::Halt;
use crate::{Game, Side, Strategy};

/// A player and an opponent, and the games that they play.
///
/// `Common` is a strategy type that is compiled into the game loop, and not called through a trait
/// object. That pays off for a strategy that plays often and thinks little, such as `random`. Its
/// moves are checked like any others.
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

    fn play_alone(&self, number: u64) -> Result<PlayedGame, Halt> {
        let mut game = ReplayedGame::new(number, self.start(number));
        self.record(&mut game, &mut self.strategies(), |_, _, _, _| {});
        game.into_text()
    }
}

impl<G: Game, Common: Strategy<G> + Default + 'static> Matchup<G, Common> {
    /// Takes the player's and the opponent's strategy from `strategies`, and makes a driver for
    /// them: a sequential driver if both are in Rust, and otherwise an interleaved one.
    pub(super) fn driver_with<'a>(
        &'a self,
        pairs: Range<u64>,
        strategies: &mut impl Iterator<Item = &'a mut Instance<G>>,
        encoder: Option<&'a LogEncoder>,
    ) -> Box<dyn Driver + 'a> {
        let is_common = self.players.each_ref().map(Factory::makes::<Common>);
        let mut next_strategy = || strategies.next().expect("each player has one");
        match [next_strategy(), next_strategy()] {
            [Instance::Native(player), Instance::Native(opponent)] => {
                Box::new(Sequential::<G, Common>::new(
                    &self.conditions,
                    [player, opponent],
                    is_common,
                    encoder,
                ))
            }
            strategies => Box::new(Interleaved::<G, Common>::new(
                &self.conditions,
                pairs,
                strategies,
                is_common,
                encoder,
            )),
        }
    }
}

impl<G: Game, Common> Matchup<G, Common> {
    /// A matchup of `players`, which are the player and then the opponent.
    pub fn new(conditions: Conditions<G>, players: [Factory<G>; 2]) -> Self {
        Self { conditions, players, common: PhantomData }
    }

    /// Whether its batches tell the luck of their games.
    pub(super) fn measures_luck(&self) -> bool {
        self.conditions.luck_from.is_some()
    }

    /// The start of game `number`, and the side that moves first.
    pub fn start(&self, number: u64) -> (G, Side) {
        self.conditions.opening(number)
    }

    /// Makes the two players' strategies, which can serve any number of replays.
    pub fn strategies(&self) -> [Instance<G>; 2] {
        self.players.each_ref().map(|player| Instance::new(player, &Cancel::default()))
    }

    /// Plays a game that has not begun. Before a move joins the record, `on_move` gets the record, the
    /// side, its move, and the position after the move.
    pub fn record(
        &self,
        game: &mut ReplayedGame<G>,
        strategies: &mut [Instance<G>; 2],
        on_move: impl FnMut(&ReplayedGame<G>, Side, G::Move, &G),
    ) {
        let ending = self.replay(game.number, strategies, &mut Recording(game, on_move));
        game.end(ending);
    }

    /// Plays game `number` alone, just as it goes in a gauntlet.
    pub fn replay(
        &self,
        number: u64,
        [player, opponent]: &mut [Instance<G>; 2],
        observer: &mut impl Observer<G>,
    ) -> Ending {
        player.begin_game();
        opponent.begin_game();
        let keys = self.conditions.keys(number);
        let mut position = self.conditions.start(keys);
        let dice = keys.for_game(number);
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
