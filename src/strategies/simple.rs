//! The strategies that know nothing of a game but its legal moves.

use crate::{Choice, Dice, Game, Side, Strategy};

/// Plays a legal move, chosen uniformly at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Strategy<G> for Random {
    #[inline(always)]
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        Ok(position.random_move(side, dice))
    }
}

/// Plays the lowest-numbered legal move.
#[derive(Clone, Copy, Debug, Default)]
pub struct First;

impl<G: Game> Strategy<G> for First {
    fn choose(&mut self, position: &G, side: Side, _: &mut Dice) -> Choice<G::Move> {
        Ok(position.moves(side).next().expect("the side to move has a move"))
    }
}

/// Plays the highest-numbered legal move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Last;

impl<G: Game> Strategy<G> for Last {
    fn choose(&mut self, position: &G, side: Side, _: &mut Dice) -> Choice<G::Move> {
        Ok(position.moves(side).last().expect("the side to move has a move"))
    }
}
