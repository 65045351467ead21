//! The classic computer opponent for Nim.

use crate::{Choice, Dice, Game, Nim, Side, Strategy};

/// Leaves a pile of 2^k − 1 when it can, and plays at random when it cannot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Smart;

impl Strategy<Nim> for Smart {
    fn choose(&mut self, pile: &Nim, side: Side, dice: &mut Dice) -> Choice<usize> {
        Ok(pile.winning_take().unwrap_or_else(|| pile.random_move(side, dice)))
    }
}
