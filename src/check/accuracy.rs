//! Moves judged by the solver.

use std::time::Duration;

use super::Answered;
use super::probe::{Answer, Probe, Question};
use crate::failure::Halt;
use crate::{Game, Solver};

const BLUNDERS_SHOWN: usize = 3;

/// How often a won position was kept won, among those in which some move would lose it.
pub struct Accuracy<G: Game> {
    pub in_small_positions: Kept,
    pub in_games: Kept,
    /// The smallest few.
    pub blunders: Vec<Blunder<G>>,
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
}

impl<G: Game> Accuracy<G> {
    /// Judges the answers, and shrinks a blunder from a game if no small one is known.
    pub fn of(
        probe: &mut Probe<G>,
        solver: &Solver<G>,
        answered: &[Answered<G>],
    ) -> Result<Self, Halt> {
        let (mut in_small_positions, mut in_games) = (Kept::default(), Kept::default());
        let mut blunders = Vec::new();
        for answer in answered {
            let Some(is_kept) = keeps_win(solver, &answer.question, answer.chosen) else {
                continue;
            };
            let kept = if answer.is_from_game { &mut in_games } else { &mut in_small_positions };
            kept.chances += 1;
            if is_kept { kept.wins += 1 } else { blunders.push(answer) }
        }
        Ok(Self { in_small_positions, in_games, blunders: smallest(probe, solver, blunders)? })
    }
}

/// `None` if there is no win to keep, or no move that would lose it.
fn keeps_win<G: Game>(solver: &Solver<G>, question: &Question<G>, chosen: G::Move) -> Option<bool> {
    let Question { position, side, .. } = question;
    if solver.move_wins(position, *side, chosen) {
        solver.has_losing_move(position, *side).then_some(true)
    } else {
        solver.wins(position, *side).then_some(false)
    }
}

fn smallest<G: Game>(
    probe: &mut Probe<G>,
    solver: &Solver<G>,
    mut blunders: Vec<&Answered<G>>,
) -> Result<Vec<Blunder<G>>, Halt> {
    blunders.sort_by_cached_key(|answer| answer.question.size());
    blunders.dedup_by_key(|answer| answer.question.size());
    if let Some(first) = blunders.first().filter(|answer| answer.is_from_game) {
        let blunder = |question: &Question<G>, answer: Answer<G>| {
            answer.ok().filter(|&chosen| keeps_win(solver, question, chosen) == Some(false))
        };
        let start = (first.question.clone(), first.chosen);
        let (question, chosen) = probe.shrink(start, Duration::ZERO, blunder)?;
        return Ok(vec![Blunder { question, chosen }]);
    }
    let small = blunders.iter().take(BLUNDERS_SHOWN).take_while(|answer| !answer.is_from_game);
    Ok(small
        .map(|answer| Blunder { question: answer.question.clone(), chosen: answer.chosen })
        .collect())
}
