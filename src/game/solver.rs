//! The exact solution of a game.

use std::convert::Infallible;
use std::fmt::{self, Debug};
use std::ops::ControlFlow;

use crate::{Game, Side};

/// The exact solution of a game. [`Solver::exhaustive`] gives any small game one.
pub struct Solver<G: Game> {
    wins: fn(&G, Side) -> bool,
    best_move: fn(&G, Side) -> Option<G::Move>,
    /// A quicker way than to solve the position after each move, if the game has one.
    winning_moves: Option<ListMoves<G>>,
}

type ListMoves<G> = fn(&G, Side) -> Vec<<G as Game>::Move>;

impl<G: Game> Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", &G::NAME).finish_non_exhaustive()
    }
}

impl<G: Game> Solver<G> {
    /// Makes a solver from the functions behind [`wins`](Self::wins) and
    /// [`best_move`](Self::best_move).
    pub const fn new(
        wins: fn(&G, Side) -> bool,
        best_move: fn(&G, Side) -> Option<G::Move>,
    ) -> Self {
        Self { wins, best_move, winning_moves: None }
    }

    /// Takes the function that [`winning_moves`](Self::winning_moves) is to call.
    pub(crate) const fn with_winning_moves(self, winning_moves: ListMoves<G>) -> Self {
        Self { winning_moves: Some(winning_moves), ..self }
    }

    /// Whether `mover`, whose turn it is, can force a win.
    pub fn wins(&self, position: &G, mover: Side) -> bool {
        (self.wins)(position, mover)
    }

    /// A move that wins if any does, or `None` if `mover` has no move at all.
    #[inline]
    pub fn best_move(&self, position: &G, mover: Side) -> Option<G::Move> {
        (self.best_move)(position, mover)
    }

    /// The moves after which `mover` can still force a win, lowest first.
    pub fn winning_moves(&self, position: &G, mover: Side) -> Vec<G::Move> {
        if let Some(winning_moves) = self.winning_moves {
            return winning_moves(position, mover);
        }
        let mut winning = Vec::new();
        match position.settled_winner(mover) {
            Some(winner) if winner == mover => return position.moves(mover).collect(),
            Some(_) => return winning,
            None => {}
        }
        let ControlFlow::<Infallible>::Continue(()) =
            position.clone().try_each_move(mover, |chosen, after| {
                if !self.wins(after, !mover) {
                    winning.push(chosen);
                }
                ControlFlow::Continue(())
            });
        winning
    }

    /// Whether some move of `mover` wins and some move loses, so that its choice decides the game.
    pub fn is_decisive(&self, position: &G, mover: Side) -> bool {
        if position.settled_winner(mover).is_some() || !self.wins(position, mover) {
            return false;
        }
        if let Some(winning_moves) = self.winning_moves {
            return winning_moves(position, mover).len() < position.moves(mover).count();
        }
        let stop_if_lost = |_, after: &mut G| {
            if self.wins(after, !mover) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        position.clone().try_each_move(mover, stop_if_lost).is_break()
    }

    /// Whether `chosen` is legal and leaves the opponent a lost position.
    pub(crate) fn move_wins(&self, position: &G, mover: Side, chosen: G::Move) -> bool {
        let mut after = position.clone();
        after.play(mover, chosen).is_ok() && !self.wins(&after, !mover)
    }

    /// Whether whoever moves first can win.
    pub(crate) fn is_contested(&self, position: &G) -> bool {
        Side::BOTH.into_iter().all(|side| self.wins(position, side))
    }
}
