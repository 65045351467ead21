//! A rung of any height between `random` and `perfect`.

use crate::{Choice, Dice, Game, Side, Strategy};

/// Plays the solver's best move, but with some chance a random one.
#[derive(Clone)]
pub struct Sloppy {
    chance: f64,
}

impl Sloppy {
    /// Reads the `P` of `sloppy:P`.
    pub fn from_parameter(text: Option<&str>) -> Result<Self, String> {
        let chance =
            text.unwrap_or("0.2").parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
        Ok(Self { chance: chance.ok_or("its chance is from 0 to 1, as in sloppy:0.2")? })
    }
}

impl<G: Game> Strategy<G> for Sloppy {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let solver = G::SOLVER.filter(|_| !dice.chance(self.chance));
        let best = solver.and_then(|solver| solver.best_move(position, side));
        Ok(best.unwrap_or_else(|| position.random_move(side, dice)))
    }
}
