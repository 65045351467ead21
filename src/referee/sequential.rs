//! The driver for strategies in Rust: one game at a time, as fast as the game allows.

use std::ops::Range;

use super::batch::Games;
use super::keys::{Keys, PairKeys};
use super::transcript::{Recorder, Transcript};
use super::{
    Batch, Conditions, Driver, Ending, LogEncoder, Observer, PanicGuard, first_mover, play_game,
};
use crate::cpu::Cpu;
use crate::{Dice, Game, Strategy};

/// Picks the game loop that was compiled for these players.
pub struct Sequential<'a, G: Game, Common> {
    conditions: &'a Conditions<G>,
    keys: Keys,
    strategies: [&'a mut PanicGuard<G>; 2],
    /// In place of either strategy, if it is of this type.
    common: [Option<Common>; 2],
    encoder: Option<&'a LogEncoder>,
}

impl<'a, G: Game, Common: Default> Sequential<'a, G, Common> {
    /// Both arrays are by role.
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
        let (on, [player, opponent]) =
            ((self.conditions, &mut self.keys, pairs), &mut self.strategies);
        let (player, opponent, adjudicate) =
            (&mut **player, &mut **opponent, self.conditions.adjudicate);
        if let Some(encoder) = self.encoder {
            let mut transcript = Transcript::new(encoder);
            let batch = play_pairs(on, (player, opponent), || adjudicate, &mut transcript);
            let (log, moves_hash) = transcript.finish();
            return Batch { log, moves_hash, ..batch };
        }
        match (&mut self.common, adjudicate) {
            ([Some(one), Some(other)], false) => play_pairs(on, (one, other), || false, &mut ()),
            ([Some(one), None], false) => play_pairs(on, (one, opponent), || false, &mut ()),
            ([None, Some(other)], false) => play_pairs(on, (player, other), || false, &mut ()),
            ([None, None], false) => play_pairs(on, (player, opponent), || false, &mut ()),
            ([_, Some(other)], true) => play_pairs(on, (player, other), || true, &mut ()),
            ([_, None], true) => play_pairs(on, (player, opponent), || true, &mut ()),
        }
    }
}

/// `adjudicates` is a function so that each loop is compiled for its answer.
fn play_pairs<G: Game>(
    (conditions, keys, pairs): (&Conditions<G>, &mut Keys, Range<u64>),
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

struct GameLoop<'a, G, P, O, A> {
    conditions: &'a Conditions<G>,
    keys: &'a mut Keys,
    cpu: Cpu,
    players: (&'a mut P, &'a mut O),
    adjudicates: A,
}

impl<G: Game, P: Strategy<G>, O: Strategy<G>, A: Fn() -> bool, R: Observer<G>> Games<G, R>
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
            // Whatever the game works out to answer is then copied into both games.
            start.settled_winner(first_mover(keys.pair));
        }
        start
    }

    #[inline(always)]
    fn play(&mut self, number: u64, keys: PairKeys, position: &mut G, recorder: &mut R) -> Ending {
        let (dice, players) = (keys.for_game(number), (&mut *self.players.0, &mut *self.players.1));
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
    let (player, opponent) = ((player, player_dice), (opponent, opponent_dice));
    if number.is_multiple_of(2) {
        play_game(position, first_mover(number / 2), player, opponent, adjudicate, observer)
    } else {
        play_game(position, first_mover(number / 2), opponent, player, adjudicate, observer)
    }
}
