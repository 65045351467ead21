//! The strategy that follows a game's solver.

use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// Plays the solver's best move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Perfect;

impl<G: Game> Strategy<G> for Perfect {
    fn choose(&mut self, position: &G, side: Side, _: &mut Dice) -> Choice<G::Move> {
        let best = G::SOLVER.and_then(|solver| solver.best_move(position, side));
        best.ok_or_else(|| NoMove::forfeit("the solver found no move"))
    }
}
