//! Moves judged by the solver.

use std::time::Duration;

use indexmap::IndexMap;

use super::probe::{Answer, Probe, Question};
use crate::failure::Halt;
use crate::views::{Reason, view};
use crate::{Game, Solver};

const BLUNDERS_SHOWN: usize = 3;

/// How often a won position was kept won, among those in which some move would lose it.
pub struct Accuracy<G: Game> {
    pub in_small_positions: Kept,
    pub in_games: Kept,
    /// The smallest few, in order.
    pub blunders: Vec<Blunder<G>>,
    /// For each kind of blunder, how many there were.
    kinds: IndexMap<&'static str, u64>,
}

/// Wins that were kept, and the chances that there were to lose one.
#[derive(Clone, Copy, Default)]
pub struct Kept {
    pub wins: u64,
    pub chances: u64,
}

/// A move that turned a won position into a lost one.
pub struct Blunder<G: Game> {
    pub question: Question<G>,
    pub chosen: G::Move,
    is_from_game: bool,
}

impl<G: Game> Blunder<G> {
    /// Why it is one.
    pub fn reason(&self) -> Reason {
        view().reason(&self.question.position, self.question.side, self.chosen)
    }
}

impl<G: Game> Default for Accuracy<G> {
    fn default() -> Self {
        Self {
            in_small_positions: Kept::default(),
            in_games: Kept::default(),
            blunders: Vec::new(),
            kinds: IndexMap::new(),
        }
    }
}

impl<G: Game> Accuracy<G> {
    /// Judges one move, if the game has a solver.
    pub(super) fn judge(&mut self, question: &Question<G>, chosen: G::Move, is_from_game: bool) {
        let Some(solver) = G::SOLVER else { return };
        let Question { position, side, .. } = question;
        let kept = if is_from_game { &mut self.in_games } else { &mut self.in_small_positions };
        if is_blunder(&solver, question, chosen) {
            let blunder = Blunder { question: question.clone(), chosen, is_from_game };
            kept.chances += 1;
            *self.kinds.entry(blunder.reason().kind).or_default() += 1;
            self.blunders.push(blunder);
            self.blunders
                .sort_by_cached_key(|blunder| (blunder.is_from_game, blunder.question.size()));
            self.blunders.dedup_by(|a, b| a.question.position == b.question.position);
            self.blunders.truncate(BLUNDERS_SHOWN);
        } else if position.settled_winner(*side).is_none()
            && solver.wins(position, *side)
            && solver.has_losing_move(position, *side)
        {
            (kept.wins, kept.chances) = (kept.wins + 1, kept.chances + 1);
        }
    }

    /// The kinds of blunder with their counts, commonest first.
    pub fn kinds(&self) -> Vec<(&'static str, u64)> {
        self.kinds.clone().sorted_by(|_, one, _, other| other.cmp(one)).collect()
    }

    /// Keeps just the blunders in small positions, or if there are none, shrinks one from a game.
    pub fn shrink_blunders(&mut self, probe: &mut Probe<G>) -> Result<(), Halt> {
        let small = self.blunders.iter().filter(|blunder| !blunder.is_from_game).count();
        self.blunders.truncate(small.max(1));
        if let (Some(solver), [first], 0) = (G::SOLVER, &mut self.blunders[..], small) {
            let blunder = |question: &Question<G>, answer: Answer<G>| {
                answer.ok().filter(|&chosen| is_blunder(&solver, question, chosen))
            };
            (first.question, first.chosen) =
                probe.shrink((first.question.clone(), first.chosen), Duration::ZERO, blunder)?;
        }
        Ok(())
    }
}

fn is_blunder<G: Game>(
    solver: &Solver<G>,
    Question { position, side, .. }: &Question<G>,
    chosen: G::Move,
) -> bool {
    !solver.move_wins(position, *side, chosen) && solver.wins(position, *side)
}
