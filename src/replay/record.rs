//! A game, move by move, as the solver sees it.

use crate::failure::{Fault, Halt};
use crate::referee::{Matchup, Observer, PanicGuard};
use crate::strategies::Random;
use crate::views::view;
use crate::{Game, Side};

/// One move.
pub struct Ply<G: Game> {
    pub side: Side,
    pub chosen: G::Move,
    /// If it threw a win away: a move that keeps it, and the reason.
    pub blunder: Option<(G::Move, String)>,
    /// Whether it is the move after which the game was settled.
    pub settles: bool,
}

/// A game as far as it has been played.
pub struct Record<G: Game> {
    pub number: u64,
    pub start: G,
    pub first_mover: Side,
    pub plies: Vec<Ply<G>>,
    pub now: G,
    /// The ply at which the game was settled, and for whom.
    pub settled: Option<(usize, Side)>,
    /// Once it is over: the loser, and its fault if it forfeited.
    pub ending: Option<(Side, Result<Option<Fault>, Halt>)>,
    mover_wins: Option<bool>,
}

impl<G: Game> Record<G> {
    /// Game `number` of a matchup, before its first move.
    pub fn new(matchup: &Matchup<G, Random>, number: u64) -> Self {
        let (start, first_mover) = matchup.start(number);
        Self {
            number,
            first_mover,
            plies: Vec::new(),
            now: start.clone(),
            settled: start.settled_winner(first_mover).map(|winner| (0, winner)),
            ending: None,
            mover_wins: G::SOLVER.map(|solver| solver.wins(&start, first_mover)),
            start,
        }
    }

    /// Plays the game with these strategies of the matchup, and shows `on_ply` each move as it is made.
    pub fn play(
        &mut self,
        matchup: &Matchup<G, Random>,
        strategies: &mut [PanicGuard<G>; 2],
        on_ply: impl FnMut(usize, &Ply<G>, &G),
    ) {
        let ending =
            matchup.replay(self.number, strategies, &mut Recorder { record: self, on_ply });
        self.ending = Some((ending.loser(), ending.into_fault()));
    }

    /// Each move so far, with its number and the position after it.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Ply<G>, G)> {
        (1..).zip(&self.plies).scan(self.start.clone(), |position, (number, ply)| {
            position.play(ply.side, ply.chosen).ok()?;
            Some((number, ply, position.clone()))
        })
    }
}

struct Recorder<'a, G: Game, F> {
    record: &'a mut Record<G>,
    on_ply: F,
}

impl<G: Game, F: FnMut(usize, &Ply<G>, &G)> Observer<G> for Recorder<'_, G, F> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        let record = &mut *self.record;
        let number = record.plies.len() + 1;
        let opponent_wins = G::SOLVER.map(|solver| solver.wins(position, !side));
        let was_won = std::mem::replace(&mut record.mover_wins, opponent_wins);
        let solver = G::SOLVER.filter(|_| was_won == Some(true) && opponent_wins == Some(true));
        let better = solver.and_then(|solver| solver.best_move(&record.now, side));
        let blunder = better.map(|better| (better, view().reason(&record.now, side, chosen).text));
        let winner = position.settled_winner(!side).filter(|_| record.settled.is_none());
        record.settled = record.settled.or(winner.map(|winner| (number, winner)));
        record.now.clone_from(position);
        (self.on_ply)(
            number,
            record.plies.push_mut(Ply { side, chosen, blunder, settles: winner.is_some() }),
            position,
        );
    }
}
