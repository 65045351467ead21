//! The record of one game that is played alone.

use super::{Ending, Forfeit, Observer};
use crate::strategies::{Fault, Halt};
use crate::{Game, Side};

/// One game from its start to its end. Positions and moves are text, and `parse` reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The position that was dealt.
    pub start: String,
    /// The side that the first of the two players had.
    pub player_side: Side,
    /// The side that made the first move. From there the sides take turns.
    pub first_mover: Side,
    /// The legal moves that were made, in order.
    pub moves: Vec<String>,
    /// The side that won.
    pub winner: Side,
    /// The loser's fault, if it lost by one.
    pub forfeit: Option<Forfeit>,
}

/// How a game ended.
pub enum GameOutcome {
    /// The game ended by its rules, or by adjudication.
    Finished { loser: Side },
    /// The loser forfeited by a fault.
    Forfeited { loser: Side, fault: Fault },
    /// The game stopped without a result, on the turn of `side`.
    Halted { side: Side, halt: Halt },
}

/// A game that is played alone, as far as it has come. [`PlayedGame`] is its text.
pub struct ReplayedGame<G: Game> {
    pub number: u64,
    pub start: G,
    pub first_mover: Side,
    pub moves: Vec<G::Move>,
    /// The position after the latest move.
    pub position: G,
    /// `None` until the game has been played.
    pub outcome: Option<GameOutcome>,
}

impl<G: Game> ReplayedGame<G> {
    /// Game `number`, before its first move.
    pub fn new(number: u64, (start, first_mover): (G, Side)) -> Self {
        Self {
            number,
            position: start.clone(),
            start,
            first_mover,
            moves: Vec::new(),
            outcome: None,
        }
    }

    /// Notes how the game has ended.
    pub(super) fn end(&mut self, ending: Ending) {
        let loser = ending.loser();
        self.outcome = Some(match ending.into_fault() {
            Ok(None) => GameOutcome::Finished { loser },
            Ok(Some(fault)) => GameOutcome::Forfeited { loser, fault },
            Err(halt) => GameOutcome::Halted { side: loser, halt },
        });
    }

    /// The text of a game that has been played. Fails if it was halted.
    pub(super) fn into_text(self) -> Result<PlayedGame, Halt> {
        let (loser, fault) = match self.outcome.expect("the game has been played") {
            GameOutcome::Finished { loser } => (loser, None),
            GameOutcome::Forfeited { loser, fault } => (loser, Some(fault)),
            GameOutcome::Halted { halt, .. } => return Err(halt),
        };
        Ok(PlayedGame {
            start: self.start.to_string(),
            player_side: if self.number.is_multiple_of(2) { Side::Left } else { Side::Right },
            first_mover: self.first_mover,
            moves: self.moves.iter().map(ToString::to_string).collect(),
            winner: !loser,
            forfeit: fault.map(|fault| Forfeit::new(self.number, loser, &self.position, fault)),
        })
    }
}

/// Adds each move to a game's record, after showing it to a function. That gets the record, the
/// side, its move, and the position after the move.
pub(super) struct Recording<'a, G: Game, F>(pub &'a mut ReplayedGame<G>, pub F);

impl<G: Game, F: FnMut(&ReplayedGame<G>, Side, G::Move, &G)> Observer<G> for Recording<'_, G, F> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        let Self(game, on_move) = self;
        on_move(game, side, chosen, position);
        game.moves.push(chosen);
        game.position.clone_from(position);
    }
}
