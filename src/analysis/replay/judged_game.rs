//! The record of one game, with the solver's judgement of each move.

use std::sync::Arc;

use crate::program::Program;
use crate::referee::{Instance, Matchup, ReplayedGame};
use crate::results::stats::Role;
use crate::strategies::Random;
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

/// One move in its context.
pub struct Step<'a, G: Game> {
    /// The number of the move, counted from 1.
    pub number: usize,
    pub ply: &'a Ply<G>,
    /// The position after the move.
    pub position: G,
}

/// A game as far as it has been played, with the judgement of each of its moves.
pub struct JudgedGame<G: Game> {
    pub game: ReplayedGame<G>,
    pub plies: Vec<Ply<G>>,
    pub settled: Option<Settled>,
    programs: Programs,
}

/// The programs of a matchup, by role.
pub type Programs = [Option<Arc<Program>>; 2];

impl<G: Game> JudgedGame<G> {
    /// Game `number` of a matchup, before its first move.
    /// `programs` are the player's and the opponent's, for those that are programs.
    pub fn new(matchup: &Matchup<G, Random>, programs: &Programs, number: u64) -> Self {
        let game = ReplayedGame::new(number, matchup.start(number));
        let winner = game.start.settled_winner(game.first_mover);
        let settled = winner.map(|winner| Settled { ply: 0, winner });
        Self { game, plies: Vec::new(), settled, programs: programs.clone() }
    }

    /// Plays the game with the matchup's strategies. After each move it calls `on_ply` with the
    /// move's number, the move, and the resulting position.
    pub fn play(
        &mut self,
        matchup: &Matchup<G, Random>,
        strategies: &mut [Instance<G>; 2],
        mut on_ply: impl FnMut(usize, &Ply<G>, &G),
    ) {
        let Self { game, plies, settled, programs } = self;
        let mut mover_wins = G::SOLVER.is_some_and(|it| it.wins(&game.start, game.first_mover));
        matchup.record(game, strategies, |game, side, chosen, after| {
            let number = plies.len() + 1;
            // A move is a blunder if the mover could force a win before it, and the opponent can now.
            let opponent_wins = G::SOLVER.is_some_and(|solver| solver.wins(after, !side));
            let is_blunder = std::mem::replace(&mut mover_wins, opponent_wins) && opponent_wins;
            let blunder = if is_blunder { Blunder::of(&game.position, side, chosen) } else { None };

            let mut settles = false;
            if settled.is_none()
                && let Some(winner) = after.settled_winner(!side)
            {
                *settled = Some(Settled { ply: number, winner });
                settles = true;
            }

            let program = programs[Role::of(side, game.number)].as_ref();
            let printed = program.map(|program| program.take_printed()).unwrap_or_default();
            on_ply(number, plies.push_mut(Ply { side, chosen, blunder, settles, printed }), after);
        });
    }

    /// The number of the blunder from which the loser never recovered, if there is one.
    pub fn deciding_blunder(&self, loser: Side) -> Option<usize> {
        let last = self.plies.iter().rposition(|ply| ply.blunder.is_some())?;
        (self.plies[last].side == loser).then_some(last + 1)
    }

    /// The moves so far. The positions are not stored, so each is recomputed from the start.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_, G>> {
        let mut position = self.game.start.clone();
        (1..).zip(&self.plies).map_while(move |(number, ply)| {
            position.play(ply.side, ply.chosen).ok()?;
            Some(Step { number, ply, position: position.clone() })
        })
    }
}

impl<G: Game> Blunder<G> {
    /// Explains a move that has lost this won position.
    fn of(position: &G, side: Side, chosen: G::Move) -> Option<Self> {
        let better = G::SOLVER?.best_move(position, side)?;
        let reason = G::VIEW.reason(position, side, chosen).text;
        Some(Self { better, advice: G::VIEW.advice(position, side, better), reason })
    }
}
