//! The record of one game, with the solver's judgement of each move.

use std::sync::Arc;

use crate::failure::{Fault, Halt};
use crate::games::view;
use crate::program::Program;
use crate::referee::{Instance, Matchup, Observer};
use crate::roster::Random;
use crate::stats::Role;
use crate::{Game, Side};

/// One move.
pub struct Ply<G: Game> {
    pub side: Side,
    pub chosen: G::Move,
    /// Present if the move turned a won position into a lost one.
    pub blunder: Option<Blunder<G>>,
    /// Whether the game became settled with this move.
    pub settles: bool,
    /// The last lines that a program printed while it chose the move.
    pub printed: String,
}

/// What was wrong with a move that lost a won position.
pub struct Blunder<G: Game> {
    /// A move that would have kept the win.
    pub better: G::Move,
    /// That move in words, with the reason why it wins.
    pub advice: String,
    pub reason: String,
}

/// The point from which no legal play could change the winner.
#[derive(Clone, Copy)]
pub struct Settled {
    /// The number of moves played by then, which is 0 if the deal settled the game.
    pub ply: usize,
    pub winner: Side,
}

/// How a game ended.
pub enum Outcome {
    /// The game ended by its rules, or by adjudication.
    Finished { loser: Side },
    /// The loser forfeited by a fault.
    Forfeited { loser: Side, fault: Fault },
    /// The game stopped without a result, on the turn of `side`.
    Halted { side: Side, halt: Halt },
}

/// One move in its context.
pub struct Step<'a, G: Game> {
    /// The number of the move, counted from 1.
    pub number: usize,
    pub ply: &'a Ply<G>,
    /// The position after the move.
    pub position: G,
}

/// A game as far as it has been played.
pub struct JudgedGame<G: Game> {
    pub number: u64,
    pub start: G,
    pub first_mover: Side,
    pub plies: Vec<Ply<G>>,
    /// The position after the latest move.
    pub position: G,
    pub settled: Option<Settled>,
    /// `None` until the game has been played.
    pub outcome: Option<Outcome>,
    /// Whether the side to move can force a win, or `None` if the game has no solver.
    mover_wins: Option<bool>,
    programs: Programs,
}

/// The programs of a matchup, by role.
pub type Programs = [Option<Arc<Program>>; 2];

impl<G: Game> JudgedGame<G> {
    /// Game `number` of a matchup, before its first move.
    /// `programs` are the player's and the opponent's, for those that are programs.
    pub fn new(matchup: &Matchup<G, Random>, programs: &Programs, number: u64) -> Self {
        let (start, first_mover) = matchup.start(number);
        Self {
            number,
            programs: programs.clone(),
            first_mover,
            plies: Vec::new(),
            position: start.clone(),
            settled: start.settled_winner(first_mover).map(|winner| Settled { ply: 0, winner }),
            outcome: None,
            mover_wins: G::SOLVER.map(|solver| solver.wins(&start, first_mover)),
            start,
        }
    }

    /// Plays the game with the matchup's strategies. After each move it calls `on_ply` with the
    /// move's number, the move, and the resulting position.
    pub fn play(
        &mut self,
        matchup: &Matchup<G, Random>,
        strategies: &mut [Instance<G>; 2],
        on_ply: impl FnMut(usize, &Ply<G>, &G),
    ) {
        let ending = matchup.replay(self.number, strategies, &mut Judge { record: self, on_ply });
        let loser = ending.loser();
        self.outcome = Some(match ending.into_fault() {
            Ok(None) => Outcome::Finished { loser },
            Ok(Some(fault)) => Outcome::Forfeited { loser, fault },
            Err(halt) => Outcome::Halted { side: loser, halt },
        });
    }

    /// The moves so far. The positions are not stored, so each is recomputed from the start.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_, G>> {
        let mut position = self.start.clone();
        (1..).zip(&self.plies).map_while(move |(number, ply)| {
            position.play(ply.side, ply.chosen).ok()?;
            Some(Step { number, ply, position: position.clone() })
        })
    }
}

/// Observes a game, and adds each move to its record.
struct Judge<'a, G: Game, F> {
    record: &'a mut JudgedGame<G>,
    on_ply: F,
}

impl<G: Game, F: FnMut(usize, &Ply<G>, &G)> Observer<G> for Judge<'_, G, F> {
    fn moved(&mut self, position: &G, side: Side, chosen: G::Move) {
        let record = &mut *self.record;
        let number = record.plies.len() + 1;

        // A move is a blunder if the mover could force a win before it, and the opponent can now.
        let mut blunder = None;
        if let Some(solver) = G::SOLVER {
            let opponent_wins = solver.wins(position, !side);
            if record.mover_wins == Some(true)
                && opponent_wins
                && let Some(better) = solver.best_move(&record.position, side)
            {
                let reason = view().reason(&record.position, side, chosen).text;
                let advice = view().advice(&record.position, side, better);
                blunder = Some(Blunder { better, advice, reason });
            }
            record.mover_wins = Some(opponent_wins);
        }

        let mut settles = false;
        if record.settled.is_none()
            && let Some(winner) = position.settled_winner(!side)
        {
            record.settled = Some(Settled { ply: number, winner });
            settles = true;
        }

        let program = record.programs[Role::of(side, record.number)].as_ref();
        let printed = program.map(|program| program.take_printed()).unwrap_or_default();
        let ply = Ply { side, chosen, blunder, settles, printed };
        (self.on_ply)(number, &ply, position);
        record.plies.push(ply);
        record.position.clone_from(position);
    }
}
