//! The driver for strategies in Rust: one game at a time, as fast as the game allows.

use std::ops::Range;

use super::batch::PairPlayer;
use super::keys::{Keys, PairKeys};
use super::transcript::{Recorder, Transcript};
use super::{
    Batch, Conditions, Driver, Ending, LogEncoder, Observer, PanicGuard, first_mover, play_game,
};
use crate::game::Cpu;
use crate::{Dice, Game, Strategy};

/// A driver that plays one game at a time, in the game loop that was compiled for its players.
pub struct Sequential<'a, G: Game, Common> {
    conditions: &'a Conditions<G>,
    keys: Keys,
    strategies: [&'a mut PanicGuard<G>; 2],
    /// For each role whose strategy is of type `Common`, a value that the loop can call directly.
    common: [Option<Common>; 2],
    encoder: Option<&'a LogEncoder>,
}

impl<'a, G: Game, Common: Default> Sequential<'a, G, Common> {
    /// A driver for these strategies. Both arrays have the player first, and then the opponent.
    pub fn new(
        conditions: &'a Conditions<G>,
        strategies: [&'a mut PanicGuard<G>; 2],
        is_common: [bool; 2],
        encoder: Option<&'a LogEncoder>,
    ) -> Self {
        let common = is_common.map(|is_common| is_common.then(Common::default));
        Self { conditions, keys: Keys::new(conditions.seed), strategies, common, encoder }
    }
}

impl<G: Game, Common: Strategy<G>> Driver for Sequential<'_, G, Common> {
    fn play(&mut self, pairs: Range<u64>) -> Batch {
        let games = Games { conditions: self.conditions, keys: &mut self.keys, pairs };
        let adjudicate = self.conditions.adjudicate;
        let [player, opponent] = &mut self.strategies;
        let player = &mut **player;
        let opponent = &mut **opponent;

        if let Some(mut transcript) = Transcript::new(self.encoder, self.conditions.luck_from) {
            let batch = play_pairs(games, (player, opponent), || adjudicate, &mut transcript);
            return batch.with(transcript.finish());
        }
        // Each arm compiles its own copy of the game loop.
        match (&mut self.common, adjudicate) {
            ([Some(one), Some(other)], false) => play_pairs(games, (one, other), || false, &mut ()),
            ([Some(one), None], false) => play_pairs(games, (one, opponent), || false, &mut ()),
            ([None, Some(other)], false) => play_pairs(games, (player, other), || false, &mut ()),
            ([None, None], false) => play_pairs(games, (player, opponent), || false, &mut ()),
            ([_, Some(other)], true) => play_pairs(games, (player, other), || true, &mut ()),
            ([_, None], true) => play_pairs(games, (player, opponent), || true, &mut ()),
        }
    }
}

/// The games that one batch is to play.
struct Games<'a, G> {
    conditions: &'a Conditions<G>,
    keys: &'a mut Keys,
    pairs: Range<u64>,
}

/// Plays and scores the games, with the instructions that suit this CPU.
///
/// `adjudicates` is a closure and not a `bool`, so that a constant answer is compiled into the
/// loop.
fn play_pairs<G: Game>(
    Games { conditions, keys, pairs }: Games<G>,
    players: (&mut impl Strategy<G>, &mut impl Strategy<G>),
    adjudicates: impl Fn() -> bool,
    recorder: &mut impl Recorder<G>,
) -> Batch {
    Cpu::detect().dispatch(
        #[inline(always)]
        |cpu| {
            Batch::of(
                pairs,
                &mut GameLoop { conditions, keys, cpu, players, adjudicates },
                recorder,
            )
        },
    )
}

/// Plays each game on the spot, when [`Batch::of`] asks for it.
struct GameLoop<'a, G, P, O, A> {
    conditions: &'a Conditions<G>,
    keys: &'a mut Keys,
    cpu: Cpu,
    players: (&'a mut P, &'a mut O),
    adjudicates: A,
}

impl<G: Game, P: Strategy<G>, O: Strategy<G>, A: Fn() -> bool, R: Observer<G>> PairPlayer<G, R>
    for GameLoop<'_, G, P, O, A>
{
    #[inline(always)]
    fn adjudicates(&self) -> bool {
        (self.adjudicates)()
    }

    #[inline(always)]
    fn keys(&mut self, pair: u64) -> PairKeys {
        self.keys.for_pair(pair, self.cpu)
    }

    #[inline(always)]
    fn start(&self, keys: PairKeys) -> G {
        let start = self.conditions.start(keys);
        if (self.adjudicates)() {
            // The answer is not needed. Asking fills the position's cache once, before the position
            // is cloned for the two games.
            start.settled_winner(first_mover(keys.pair));
        }
        start
    }

    #[inline(always)]
    fn play(&mut self, number: u64, keys: PairKeys, position: &mut G, recorder: &mut R) -> Ending {
        let dice = keys.for_game(number);
        let players = (&mut *self.players.0, &mut *self.players.1);
        play_numbered_game(number, position, players, dice, (self.adjudicates)(), recorder)
    }
}

/// Plays game `number` of a matchup: the player is Left in even games.
#[inline(always)]
pub fn play_numbered_game<G: Game>(
    number: u64,
    position: &mut G,
    (player, opponent): (&mut impl Strategy<G>, &mut impl Strategy<G>),
    [player_dice, opponent_dice]: [Dice; 2],
    adjudicate: bool,
    observer: &mut impl Observer<G>,
) -> Ending {
    let player = (player, player_dice);
    let opponent = (opponent, opponent_dice);
    if number.is_multiple_of(2) {
        play_game(position, first_mover(number / 2), player, opponent, adjudicate, observer)
    } else {
        play_game(position, first_mover(number / 2), opponent, player, adjudicate, observer)
    }
}
