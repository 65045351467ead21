//! How much of a result is owed to the opponent's dice.

use std::convert::Infallible;
use std::fmt::{self, Debug};
use std::ops::ControlFlow;

use crate::{Game, Side};

/// Measures how much each move of `random` helps its opponent, so that comparisons can take that out.
pub struct Luck<G: Game>(LuckMeasure<G>);

enum LuckMeasure<G: Game> {
    /// The luck follows from this estimate, which is made after each legal move in turn.
    WinChance(fn(&G, Side) -> f64),
    /// The game works the luck out itself, which is quicker.
    OfMove(fn(&G, Side, G::Move) -> f64),
}

impl<G: Game> Debug for Luck<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Luck").field("game", &G::NAME).finish_non_exhaustive()
    }
}

impl<G: Game> Luck<G> {
    /// `win_chance` estimates, from 0 to 1, how often the side to move beats `random` from a
    /// position. It must depend on its arguments alone. A poor estimate biases nothing, and only
    /// saves fewer games.
    pub const fn new(win_chance: fn(&G, Side) -> f64) -> Self {
        Self(LuckMeasure::WinChance(win_chance))
    }

    /// Takes the function that [`of_move`](Self::of_move) is to call.
    pub(crate) const fn from_luck_of_move(of_move: fn(&G, Side, G::Move) -> f64) -> Self {
        Self(LuckMeasure::OfMove(of_move))
    }

    /// The opponent's chance after `side` plays `chosen`, less its mean over all legal moves. For a
    /// move that is chosen evenly, the mean of this is exactly 0.
    pub(crate) fn of_move(&self, position: &G, side: Side, chosen: G::Move) -> f64 {
        let win_chance = match self.0 {
            LuckMeasure::WinChance(win_chance) => win_chance,
            LuckMeasure::OfMove(of_move) => return of_move(position, side, chosen),
        };
        let (mut after_chosen, mut total, mut count) = (0.0, 0.0, 0.0);
        let ControlFlow::<Infallible>::Continue(()) =
            position.clone().try_each_move(side, |legal, after| {
                let estimate = win_chance(after, !side);
                let chance = if estimate.is_nan() { 0.5 } else { estimate.clamp(0.0, 1.0) };
                if legal == chosen {
                    after_chosen = chance;
                }
                total += chance;
                count += 1.0;
                ControlFlow::Continue(())
            });
        after_chosen - total / count
    }
}
