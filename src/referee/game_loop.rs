//! One game, from a start to its end. Every command plays its games here.

use std::convert::Infallible;

use crate::failure::{Fault, Halt};
use crate::{Dice, Game, NoMove, Side, Strategy};

/// How a game ended.
pub struct Ending {
    pub first_mover: Side,
    pub plies: u64,
    /// Why the loser gave no legal move, though it had one.
    pub failure: Option<NoMove>,
}

impl Ending {
    /// The side whose turn it was: it had no move, or gave none.
    #[inline(always)]
    pub fn loser(&self) -> Side {
        Side::BOTH[(self.first_mover as usize + self.plies as usize) % 2]
    }

    /// The fault by which the loser forfeited, if it did. After a halt there is no loser.
    pub fn into_fault(self) -> Result<Option<Fault>, Halt> {
        self.failure.map(NoMove::into_fault).transpose()
    }
}

/// Is told of each move. `()` ignores them, at no cost.
pub trait Observer<G: Game> {
    /// `side` has played `chosen`, which led to `position`.
    fn moved(&mut self, _position: &G, _side: Side, _chosen: G::Move) {}
}

impl<G: Game> Observer<G> for () {}

/// Plays `position` to the end of the game, and checks every move.
#[inline(always)]
pub fn play_game<G: Game>(
    position: &mut G,
    first_mover: Side,
    (left, mut left_dice): (&mut impl Strategy<G>, Dice),
    (right, mut right_dice): (&mut impl Strategy<G>, Dice),
    observer: &mut impl Observer<G>,
) -> Ending {
    let mut plies = 0;
    let mut play_on = {
        #[inline(always)]
        || -> Result<Infallible, Option<NoMove>> {
            // The turns are written out, so that each is compiled for its side.
            if first_mover == Side::Right {
                plies += turn(position, Side::Right, right, &mut right_dice, observer)?;
            }
            loop {
                plies += turn(position, Side::Left, left, &mut left_dice, observer)?;
                plies += turn(position, Side::Right, right, &mut right_dice, observer)?;
            }
        }
    };
    let Err(failure) = play_on();
    Ending { first_mover, plies, failure }
}

/// Makes one move, and counts it. An error ends the game, and is empty if `side` simply has no move.
#[inline(always)]
fn turn<G: Game>(
    position: &mut G,
    side: Side,
    strategy: &mut impl Strategy<G>,
    dice: &mut Dice,
    observer: &mut impl Observer<G>,
) -> Result<u64, Option<NoMove>> {
    if !position.has_move(side) {
        return Err(None);
    }
    let chosen = strategy.choose(position, side, dice)?;
    if let Err(why) = position.play(side, chosen) {
        return Err(Some(Fault::illegal(chosen, why).into()));
    }
    observer.moved(position, side, chosen);
    Ok(1)
}
