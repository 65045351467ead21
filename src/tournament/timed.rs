//! Puts a clock on a player's moves.

use std::sync::Arc;
use std::time::Instant;

use super::Player;
use crate::program::Pipeline;
use crate::results::stats::Timer;
use crate::strategies::Cancel;
use crate::strategies::Factory;
use crate::{Choice, Dice, Game, Side, Strategy};

/// A factory of the player's strategies that report the time of each move to `timer`.
pub fn timed<G: Game>(player: &Player<G>, timer: Arc<Timer>) -> Factory<G> {
    if let Some(program) = &player.info.program {
        return Pipeline::timed_factory(program, Some(timer));
    }
    let untimed = player.factory.clone();
    Factory::new(move || {
        let clock = Instant::now();
        let strategy = untimed.make(&Cancel::default());
        timer.add_start(clock.elapsed());
        Timed { strategy, timer: Arc::clone(&timer) }
    })
}

struct Timed<G: Game> {
    strategy: Box<dyn Strategy<G>>,
    timer: Arc<Timer>,
}

impl<G: Game> Strategy<G> for Timed<G> {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let clock = Instant::now();
        let choice = self.strategy.choose(position, side, dice);
        self.timer.add_move(clock.elapsed());
        choice
    }
}
