//! Two players against one opponent, on the same deals and the same dice.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::batch::Compared;
use super::worker::Worker;
use super::{AnyMatchup, Batch, Divergence, Driver, Instance, LogEncoder, Matchup, PlayedGame};
use crate::game::Size;
use crate::results::stats::{LuckSums, Role, Tally};
use crate::strategies::Halt;
use crate::{Game, Strategy};

/// A batch is handed in once its log is longer than this.
const FULL_LOG_BYTES: usize = 128 << 10;

/// The new player's matchup and the baseline's, played pair by pair.
pub struct PairedMatchups<G: Game, Common> {
    matchups: [Matchup<G, Common>; 2],
    /// Whether any worker has seen the two players choose different moves.
    chose_differently: AtomicBool,
    /// An encoder that writes nothing. Moves are hashed only where there is an encoder, so a run
    /// without a log uses this one until the players are known to differ.
    null_encoder: LogEncoder,
}

impl<G: Game, Common> PairedMatchups<G, Common> {
    /// Pairs the new player's matchup, which comes first, with the baseline's.
    pub fn new(matchups: [Matchup<G, Common>; 2]) -> Self {
        Self {
            matchups,
            chose_differently: AtomicBool::new(false),
            null_encoder: Arc::new(|_, _| {}),
        }
    }
}

impl<G: Game, Common: Strategy<G> + Default + 'static> AnyMatchup for PairedMatchups<G, Common> {
    fn driver<'a>(
        &'a self,
        pairs: Range<u64>,
        worker: &'a mut Worker,
        encoders: &'a [LogEncoder],
    ) -> Box<dyn Driver + 'a> {
        let factories: Vec<_> = self.matchups.iter().flat_map(|matchup| &matchup.players).collect();
        let mut strategies = worker.strategies(&factories);
        let needs_hashes = !self.chose_differently.load(Relaxed);
        let fallback_encoder = if needs_hashes { Some(&self.null_encoder) } else { None };
        let drivers = [0, 1].map(|index| {
            let encoder = encoders.get(index).or(fallback_encoder);
            self.matchups[index].driver_with(pairs.clone(), &mut strategies, encoder)
        });
        Box::new(LockstepDriver { comparison: self, drivers })
    }

    fn play_alone(&self, number: u64) -> Result<PlayedGame, Halt> {
        self.matchups[0].play_alone(number)
    }

    fn divergences(&self, numbers: &mut dyn Iterator<Item = u64>) -> Vec<Divergence> {
        let mut strategies = self.matchups.each_ref().map(Matchup::strategies);
        numbers.filter_map(|number| self.divergence(number, &mut strategies)).collect()
    }
}

impl<G: Game, Common> PairedMatchups<G, Common> {
    /// Replays game `number` for both players, and finds the first move at which they differ.
    fn divergence(
        &self,
        number: u64,
        strategies: &mut [[Instance<G>; 2]; 2],
    ) -> Option<Divergence> {
        let mut replay = |index: usize| {
            let mut moves = Vec::new();
            let ending = self.matchups[index].replay(number, &mut strategies[index], &mut moves);
            let player_won = Role::of(ending.loser(), number) == Role::Opponent;
            (moves, player_won)
        };
        let (new_moves, new_won) = replay(0);
        let (old_moves, old_won) = replay(1);

        let (mut position, mut side) = self.matchups[0].start(number);
        let shared = new_moves.iter().zip(&old_moves).take_while(|(new, old)| new == old).count();
        for &chosen in &new_moves[..shared] {
            position.play(side, chosen).ok()?;
            side = !side;
        }

        // A program with randomness of its own may not play the same game again. The replays may
        // then have the same winner, or first differ at a move of the opponent.
        if new_won == old_won || Role::of(side, number) != Role::Player {
            return None;
        }

        let moves = [new_moves.get(shared).copied(), old_moves.get(shared).copied()];
        let wins_by_force = G::SOLVER.map(|solver| {
            moves.map(|chosen| {
                chosen.is_some_and(|chosen| solver.move_wins(&position, side, chosen))
            })
        });
        Some(Divergence {
            number,
            position: position.to_string(),
            side,
            moves: moves.map(|chosen| chosen.as_ref().map(ToString::to_string)),
            wins_by_force,
            won: [new_won, old_won],
        })
    }
}

/// Plays each pair for the new player and then for the baseline, and compares the two outcomes.
struct LockstepDriver<'a, G: Game, Common> {
    comparison: &'a PairedMatchups<G, Common>,
    drivers: [Box<dyn Driver + 'a>; 2],
}

impl<G: Game, Common> Driver for LockstepDriver<'_, G, Common> {
    fn play(&mut self, pairs: Range<u64>) -> Batch {
        let mut batch = Batch::default();
        let mut baseline = Compared::default();
        let PairedMatchups { matchups, chose_differently, .. } = self.comparison;
        for pair in pairs {
            let [new, old] = self.drivers.each_mut().map(|driver| driver.play(pair..pair + 1));
            if new.is_halted() || old.is_halted() {
                batch.halt = new.halt;
                baseline.batch.halt = old.halt;
                break;
            }

            baseline.differences.add_pair(new.tally.wins(), old.tally.wins());
            if matchups[0].measures_luck() {
                let score = new.tally.wins() as i64 - old.tally.wins() as i64;
                let luck = new.luck.of_last_pair - old.luck.of_last_pair;
                baseline.luck += LuckSums::of_pair(pair, score, luck);
            }
            if new.moves_hash != old.moves_hash && !chose_differently.load(Relaxed) {
                chose_differently.store(true, Relaxed);
            }
            if let Some(number) = first_split_game(pair, &new.tally, &old.tally) {
                let (start, _) = matchups[0].start(number);
                baseline.split_games.extend([(Size::of(&start), number)]);
            }

            batch.append(new);
            baseline.batch.append(old);
            let has_forfeit = !batch.forfeits.is_empty() || !baseline.batch.forfeits.is_empty();
            if has_forfeit || batch.log.len() > FULL_LOG_BYTES {
                break;
            }
        }
        baseline.chose_differently = chose_differently.load(Relaxed);
        Batch { baseline: Some(Box::new(baseline)), ..batch }
    }

    fn is_pipelining(&self) -> bool {
        self.drivers.iter().any(|driver| driver.is_pipelining())
    }
}

/// The first game of `pair` that one player won and the other lost, given their tallies of it.
fn first_split_game(pair: u64, new: &Tally, old: &Tally) -> Option<u64> {
    if new.wins_as_left != old.wins_as_left {
        Some(2 * pair)
    } else if new.wins_as_right != old.wins_as_right {
        Some(2 * pair + 1)
    } else {
        None
    }
}
