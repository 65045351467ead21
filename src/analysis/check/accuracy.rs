//! Judges a player's moves with the solver.

use std::time::Duration;

use indexmap::IndexMap;

use super::probe::Probe;
use crate::game::view::Reason;
use crate::strategies::Halt;
use crate::tournament::examination::{Answer, Question};
use crate::{Game, Solver};

const BLUNDERS_SHOWN: usize = 3;

/// How often the player kept a won position won. Only positions in which some move would lose are
/// counted.
pub struct Accuracy<G: Game> {
    pub in_small_positions: WinsKept,
    pub in_games: WinsKept,
    /// The smallest few blunders, smallest first. Those in small positions come before those from
    /// games.
    pub blunders: Vec<Blunder<G>>,
    /// For each kind of blunder, how many there were.
    kinds: IndexMap<&'static str, u64>,
}

/// How many won positions the player kept won, out of the `chances` that it had to lose one.
#[derive(Clone, Copy, Default)]
pub struct WinsKept {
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
    /// Why the move is a blunder, in the game's own terms.
    pub fn reason(&self) -> Reason {
        G::VIEW.reason(&self.question.position, self.question.side, self.chosen)
    }
}

impl<G: Game> Default for Accuracy<G> {
    fn default() -> Self {
        Self {
            in_small_positions: WinsKept::default(),
            in_games: WinsKept::default(),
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
            self.keep_if_among_smallest(blunder);
        } else if solver.is_decisive(position, *side) {
            kept.wins += 1;
            kept.chances += 1;
        }
    }

    fn keep_if_among_smallest(&mut self, blunder: Blunder<G>) {
        self.blunders.push(blunder);
        self.blunders.sort_by_cached_key(|blunder| (blunder.is_from_game, blunder.question.size()));
        self.blunders.dedup_by(|a, b| a.question.position == b.question.position);
        self.blunders.truncate(BLUNDERS_SHOWN);
    }

    /// The kinds of blunder with their counts, commonest first.
    pub fn kinds(&self) -> Vec<(&'static str, u64)> {
        self.kinds.clone().sorted_by(|_, one, _, other| other.cmp(one)).collect()
    }

    /// Keeps only the blunders in small positions. If there are none, it keeps the smallest blunder
    /// from a game, and shrinks that.
    pub fn shrink_blunders(&mut self, probe: &mut Probe<G>) -> Result<(), Halt> {
        let in_small_positions =
            self.blunders.iter().filter(|blunder| !blunder.is_from_game).count();
        if in_small_positions > 0 {
            self.blunders.truncate(in_small_positions);
            return Ok(());
        }

        self.blunders.truncate(1);
        let (Some(solver), Some(blunder)) = (G::SOLVER, self.blunders.first_mut()) else {
            return Ok(());
        };
        let blunder_in = |question: &Question<G>, answer: Answer<G>| {
            answer.ok().filter(|&chosen| is_blunder(&solver, question, chosen))
        };
        let start = (blunder.question.clone(), blunder.chosen);
        let (question, chosen) = probe.shrink(start, Duration::ZERO, blunder_in)?;
        blunder.question = question;
        blunder.chosen = chosen;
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
