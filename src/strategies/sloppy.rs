//! A strategy of any strength between `random` and `perfect`.

use crate::{Choice, Dice, Game, Side, Strategy};

/// Plays the solver's best move, but with some chance a random one.
#[derive(Clone, Copy, Debug)]
pub struct Sloppy {
    chance: f64,
}

impl Sloppy {
    /// Returns `None` unless `chance` is from 0 to 1.
    pub fn new(chance: f64) -> Option<Self> {
        (0.0..=1.0).contains(&chance).then_some(Self { chance })
    }

    /// Reads the `P` of `sloppy:P`.
    pub(super) fn from_parameter(text: Option<&str>) -> Result<Self, String> {
        let sloppy = text.unwrap_or("0.2").parse().ok().and_then(Self::new);
        sloppy.ok_or("its chance is from 0 to 1, as in sloppy:0.2".into())
    }
}

impl<G: Game> Strategy<G> for Sloppy {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        if let Some(solver) = G::SOLVER
            && !dice.chance(self.chance)
            && let Some(best) = solver.best_move(position, side)
        {
            return Ok(best);
        }
        Ok(position.random_move(side, dice))
    }
}
