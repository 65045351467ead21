//! Two players against one opponent, on the same deals and the same dice.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::batch::Compared;
use super::worker::Worker;
use super::{AnyMatchup, Batch, Divergence, Driver, LogEncoder, Matchup, Observer};
use crate::game::Size;
use crate::stats::Role;
use crate::{Game, Side, Strategy};

const FULL_LOG_BYTES: usize = 128 << 10;

/// The new player's matchup and the baseline's, played pair by pair.
pub struct Comparison<G: Game, Common> {
    matchups: [Matchup<G, Common>; 2],
    chose_differently: AtomicBool,
    /// Has the moves hashed where there is no log, until they are seen to differ.
    no_log: LogEncoder,
}

impl<G: Game, Common> Comparison<G, Common> {
    /// The new player's matchup comes first.
    pub fn new(matchups: [Matchup<G, Common>; 2]) -> Self {
        Self { matchups, chose_differently: AtomicBool::new(false), no_log: Arc::new(|_, _| {}) }
    }
}

impl<G: Game, Common: Strategy<G> + Default + 'static> AnyMatchup for Comparison<G, Common> {
    fn driver<'a>(
        &'a self,
        pairs: Range<u64>,
        worker: &'a mut Worker,
        encoders: &'a [LogEncoder],
    ) -> Box<dyn Driver + 'a> {
        let factories: Vec<_> = self.matchups.iter().flat_map(|matchup| &matchup.players).collect();
        let mut strategies = worker.strategies(&factories);
        let hashing = Some(&self.no_log).filter(|_| !self.chose_differently.load(Relaxed));
        let drivers = [0, 1].map(|index| {
            self.matchups[index].driver_with(
                pairs.clone(),
                &mut strategies,
                encoders.get(index).or(hashing),
            )
        });
        Box::new(InStep { comparison: self, drivers })
    }

    fn divergences(&self, numbers: &mut dyn Iterator<Item = u64>) -> Vec<Divergence> {
        let mut strategies = self.matchups.each_ref().map(Matchup::strategies);
        let divergence = |number| {
            let [(new, new_won), (old, old_won)] = [0, 1].map(|index| {
                let mut moves = Moves(Vec::new());
                let ending =
                    self.matchups[index].replay(number, &mut strategies[index], &mut moves);
                (moves.0, Role::of(ending.loser(), number) == Role::Opponent)
            });
            let (mut position, mut side) = self.matchups[0].start(number);
            let shared = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
            for &chosen in &new[..shared] {
                position.play(side, chosen).ok()?;
                side = !side;
            }
            let moves = [&new, &old].map(|moves| moves.get(shared).copied());
            // A program with randomness of its own may not play the same game again.
            (new_won != old_won && Role::of(side, number) == Role::Player).then(|| Divergence {
                number,
                position: position.to_string(),
                side,
                moves: moves.map(|chosen| Some(chosen?.to_string())),
                wins_by_force: G::SOLVER.map(|solver| {
                    moves.map(|chosen| {
                        chosen.is_some_and(|chosen| solver.move_wins(&position, side, chosen))
                    })
                }),
                won: [new_won, old_won],
            })
        };
        numbers.filter_map(divergence).collect()
    }
}

struct Moves<G: Game>(Vec<G::Move>);

impl<G: Game> Observer<G> for Moves<G> {
    fn moved(&mut self, _: &G, _: Side, chosen: G::Move) {
        self.0.push(chosen);
    }
}

struct InStep<'a, G: Game, Common> {
    comparison: &'a Comparison<G, Common>,
    drivers: [Box<dyn Driver + 'a>; 2],
}

impl<G: Game, Common> Driver for InStep<'_, G, Common> {
    fn play(&mut self, pairs: Range<u64>) -> Batch {
        let (mut batch, mut baseline) = (Batch::default(), Compared::default());
        let Comparison { matchups, chose_differently, .. } = self.comparison;
        for pair in pairs {
            let [new, old] = self.drivers.each_mut().map(|driver| driver.play(pair..pair + 1));
            if new.is_halted() || old.is_halted() {
                (batch.halt, baseline.batch.halt) = (new.halt, old.halt);
                break;
            }
            baseline.differences.add_pair(new.tally.wins(), old.tally.wins());
            if new.moves_hash != old.moves_hash && !chose_differently.load(Relaxed) {
                chose_differently.store(true, Relaxed);
            }
            let is_split = [
                new.tally.wins_as_left != old.tally.wins_as_left,
                new.tally.wins_as_right != old.tally.wins_as_right,
            ];
            if let Some(seat) = is_split.iter().position(|&is_split| is_split) {
                let number = 2 * pair + seat as u64;
                baseline.split_games.extend([(Size::of(&matchups[0].start(number).0), number)]);
            }
            batch.append(new);
            baseline.batch.append(old);
            if !batch.forfeits.is_empty()
                || !baseline.batch.forfeits.is_empty()
                || batch.log.len() > FULL_LOG_BYTES
            {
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
