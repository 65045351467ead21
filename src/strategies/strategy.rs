//! What the referee needs to know about a player.

use crate::{Dice, Game, NoMove, Side};

/// A way to choose moves in the game `G`.
///
/// One value serves many games on one thread, in no fixed order. For a run to be repeatable, a
/// move must depend on the position, the side and the dice alone: keep state for caches only.
pub trait Strategy<G: Game> {
    /// Chooses a move for `side`, which has at least one.
    ///
    /// # Errors
    /// With a [`NoMove`], to forfeit the game or to stop the run. A panic forfeits too.
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move>;
}

/// A move, or the reason why there is none.
pub type Choice<Move> = Result<Move, NoMove>;
