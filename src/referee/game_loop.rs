//! The rules of conduct for one game, and the loop that plays it from a start to its end.

use std::convert::Infallible;

use crate::strategies::{Fault, Halt};
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// Why no more moves are made in a game.
pub(super) enum End {
    /// The side to move has no legal move, or adjudication has settled the game.
    GameOver,
    /// The side to move had a legal move, but did not give one.
    Failed(NoMove),
}

/// How a game ended.
pub struct Ending {
    pub first_mover: Side,
    pub plies: u64,
    /// Why the loser gave no legal move, though it had one.
    pub failure: Option<NoMove>,
    /// Whether adjudication gave the game to the side to move. In every other case that side has
    /// lost.
    mover_wins: bool,
}

impl Ending {
    /// The ending of a game that has stopped at `position`, after `plies` moves.
    #[inline(always)]
    pub(super) fn at<G: Game>(
        position: &G,
        first_mover: Side,
        plies: u64,
        end: End,
        adjudicate: bool,
    ) -> Self {
        let mover = Side::BOTH[(first_mover as usize + plies as usize) % 2];
        let mover_wins = adjudicate && position.settled_winner(mover) == Some(mover);
        let failure = match end {
            End::GameOver => None,
            End::Failed(failure) => Some(failure),
        };
        Self { first_mover, plies, failure, mover_wins }
    }

    /// Whether the side that moved first has won.
    #[inline(always)]
    pub fn first_mover_wins(&self) -> bool {
        let first_mover_moved_last = self.plies % 2 == 1;
        first_mover_moved_last != self.mover_wins
    }

    /// The side that has lost, or that gave no move.
    #[inline(always)]
    pub fn loser(&self) -> Side {
        Side::BOTH[(self.first_mover as usize + usize::from(self.first_mover_wins())) % 2]
    }

    /// The fault by which the loser forfeited, or `None` if the game ended normally. Fails if the
    /// game was halted, and so has no loser.
    pub fn into_fault(self) -> Result<Option<Fault>, Halt> {
        self.failure.map(NoMove::into_fault).transpose()
    }
}

/// A listener that is told of each move. The observer `()` ignores the moves, at no cost.
pub trait Observer<G: Game> {
    /// `side` has played `chosen`, which led to `position`.
    fn moved(&mut self, _position: &G, _side: Side, _chosen: G::Move) {}
}

impl<G: Game> Observer<G> for () {}

/// Collects the moves.
impl<G: Game> Observer<G> for Vec<G::Move> {
    fn moved(&mut self, _: &G, _: Side, chosen: G::Move) {
        self.push(chosen);
    }
}

/// Fails if the game is over, with `mover` to move.
#[inline(always)]
pub(super) fn check_open<G: Game>(position: &G, mover: Side, adjudicate: bool) -> Result<(), End> {
    let is_over =
        !position.has_move(mover) || adjudicate && position.settled_winner(mover).is_some();
    if is_over { Err(End::GameOver) } else { Ok(()) }
}

/// Checks and makes the move that `side` chose.
#[inline(always)]
pub(super) fn apply<G: Game>(
    position: &mut G,
    side: Side,
    choice: Choice<G::Move>,
) -> Result<G::Move, End> {
    let chosen = choice.map_err(End::Failed)?;
    match position.play(side, chosen) {
        Ok(()) => Ok(chosen),
        Err(why) => Err(End::Failed(Fault::illegal(chosen, why).into())),
    }
}

/// Plays `position` to the end of the game, or with `adjudicate` until it is settled.
#[inline(always)]
pub fn play_game<G: Game>(
    position: &mut G,
    first_mover: Side,
    (left, mut left_dice): (&mut impl Strategy<G>, Dice),
    (right, mut right_dice): (&mut impl Strategy<G>, Dice),
    adjudicate: bool,
    observer: &mut impl Observer<G>,
) -> Ending {
    let mut plies = 0;
    // The closure lets `?` leave the loop. It returns only when the game ends.
    let mut play_on = {
        #[inline(always)]
        || -> Result<Infallible, End> {
            // The turns are written out, so that each is compiled for its side.
            if first_mover == Side::Right {
                plies += turn(position, Side::Right, right, &mut right_dice, adjudicate, observer)?;
            }
            loop {
                plies += turn(position, Side::Left, left, &mut left_dice, adjudicate, observer)?;
                plies += turn(position, Side::Right, right, &mut right_dice, adjudicate, observer)?;
            }
        }
    };
    let Err(end) = play_on();
    Ending::at(position, first_mover, plies, end, adjudicate)
}

/// Asks for one move and makes it. Returns the number of plies to add, which is always 1.
#[inline(always)]
fn turn<G: Game>(
    position: &mut G,
    side: Side,
    strategy: &mut impl Strategy<G>,
    dice: &mut Dice,
    adjudicate: bool,
    observer: &mut impl Observer<G>,
) -> Result<u64, End> {
    check_open(position, side, adjudicate)?;
    let choice = strategy.choose(position, side, dice);
    let chosen = apply(position, side, choice)?;
    observer.moved(position, side, chosen);
    Ok(1)
}
