//! Two players on the same deals, in pairs of games with the seats swapped.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::batch::{Batch, Counts};
use super::deals::first_mover;
use super::keys::Keys;
use super::transcript::{Recorder, Transcript};
use super::{Deals, Ending, LogEncoder, Observer, PanicGuard, play_game};
use crate::cancel::Cancel;
use crate::cpu::Cpu;
use crate::strategy::Factory;
use crate::{Dice, Game, Side, Strategy};

/// A player and an opponent, and the deals that they play.
///
/// `Common` is the one strategy that plays so often, and thinks so little, that it pays to compile
/// it into the game loop. It meets the same referee as any other.
pub struct Matchup<G: Game, Common> {
    deals: Arc<Deals<G>>,
    seed: u64,
    players: [Factory<G>; 2],
    common: PhantomData<fn() -> Common>,
}

/// A [`Matchup`] of any game.
pub trait AnyMatchup: Send + Sync {
    /// Plays the first few of `pairs`, or all of them.
    fn play(&self, pairs: Range<u64>, worker: &mut Worker, encoder: Option<&LogEncoder>) -> Batch;
}

/// What a worker keeps from batch to batch: its two strategies, since some are costly to start.
pub struct Worker {
    strategies: Option<Box<dyn Any>>,
    cancel: Cancel,
}

impl Worker {
    /// A worker that stops in the middle of a game once `cancel` is set.
    pub fn new(cancel: Cancel) -> Self {
        Self { strategies: None, cancel }
    }

    fn strategies<G: Game>(&mut self, players: &[Factory<G>; 2]) -> &mut [PanicGuard<G>; 2] {
        let guard = |player| PanicGuard::new(player, &self.cancel);
        self.strategies.take_if(|kept| !kept.is::<[PanicGuard<G>; 2]>());
        let kept = self.strategies.get_or_insert_with(|| Box::new(players.each_ref().map(guard)));
        let kept = kept.downcast_mut::<[PanicGuard<G>; 2]>().expect("they are of this game");
        for (strategy, player) in kept.iter_mut().zip(players) {
            if !strategy.is_for(player) {
                *strategy = guard(player);
            }
        }
        kept
    }
}

impl<G: Game, Common: Strategy<G> + Default + 'static> AnyMatchup for Matchup<G, Common> {
    fn play(&self, pairs: Range<u64>, worker: &mut Worker, encoder: Option<&LogEncoder>) -> Batch {
        let [player, opponent] = worker.strategies(&self.players);
        if let Some(encoder) = encoder {
            let mut transcript = Transcript::new(encoder);
            let batch = self.play_pairs(pairs, player, opponent, &mut transcript);
            return Batch { log: transcript.into_rows(), ..batch };
        }
        let [one, other] = &mut [Common::default(), Common::default()];
        match self.players.each_ref().map(Factory::makes::<Common>) {
            [true, true] => self.play_pairs(pairs, one, other, &mut ()),
            [true, false] => self.play_pairs(pairs, one, opponent, &mut ()),
            [false, true] => self.play_pairs(pairs, player, other, &mut ()),
            [false, false] => self.play_pairs(pairs, player, opponent, &mut ()),
        }
    }
}

impl<G: Game, Common> Matchup<G, Common> {
    /// `players` are the player, and then the opponent.
    pub fn new(deals: Arc<Deals<G>>, seed: u64, players: [Factory<G>; 2]) -> Self {
        Self { deals, seed, players, common: PhantomData }
    }

    /// The start of game `number`, and the side that moves first.
    pub fn start(&self, number: u64) -> (G, Side) {
        let pair = number / 2;
        let dice = Keys::new(self.seed).for_deal(pair, Cpu::detect());
        (self.deals.start(pair, dice), first_mover(pair))
    }

    /// Plays game `number` alone, just as it goes in a gauntlet.
    pub fn replay(&self, number: u64, observer: &mut impl Observer<G>) -> Ending {
        let [player, opponent] =
            &mut self.players.each_ref().map(|player| PanicGuard::new(player, &Cancel::default()));
        let (mut position, _) = self.start(number);
        let dice = Keys::new(self.seed).for_game(number, Cpu::detect());
        play_game_of(number, &mut position, (player, opponent), dice, observer)
    }

    fn play_pairs(
        &self,
        pairs: Range<u64>,
        player: &mut impl Strategy<G>,
        opponent: &mut impl Strategy<G>,
        recorder: &mut impl Recorder<G>,
    ) -> Batch {
        let (mut keys, mut batch) = (Keys::new(self.seed), Batch::default());
        Cpu::detect().dispatch(
            #[inline(always)]
            |cpu| {
                let mut counts = Counts::default();
                for pair in pairs {
                    let start = self.deals.start(pair, keys.for_deal(pair, cpu));
                    recorder.pair_begins(&start);
                    let mut game = {
                        #[inline(always)]
                        |number, mut position| {
                            let dice = keys.for_game(number, cpu);
                            let players = (&mut *player, &mut *opponent);
                            let ending =
                                play_game_of(number, &mut position, players, dice, recorder);
                            recorder.game_ended(number, &ending);
                            batch.note(number, position, ending)
                        }
                    };
                    let Some(as_left) = game(2 * pair, start.clone()) else { break };
                    let Some(as_right) = game(2 * pair + 1, start) else { break };
                    counts.add_pair(pair, [as_left, as_right]);
                    recorder.pair_counts();
                    if !batch.forfeits.is_empty() || recorder.is_full() {
                        break;
                    }
                }
                batch.count(&counts);
            },
        );
        batch
    }
}

/// Plays game `number`: the player is Left in even games.
#[inline(always)]
fn play_game_of<G: Game>(
    number: u64,
    position: &mut G,
    (player, opponent): (&mut impl Strategy<G>, &mut impl Strategy<G>),
    [player_dice, opponent_dice]: [Dice; 2],
    observer: &mut impl Observer<G>,
) -> Ending {
    let (player, opponent) = ((player, player_dice), (opponent, opponent_dice));
    if number.is_multiple_of(2) {
        play_game(position, first_mover(number / 2), player, opponent, observer)
    } else {
        play_game(position, first_mover(number / 2), opponent, player, observer)
    }
}
