//! Whether the same position gets the same move.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use super::probe::{Probe, Question};
use super::{Answered, Survey};
use crate::Game;
use crate::failure::Halt;
use crate::text::shortened;

const MAX_POSITIONS: usize = 2_000;

/// Whether a player repeats its moves.
pub enum Consistency<G: Game> {
    /// The player repeated its move in this many positions, whatever the seed or the process.
    Steady(u64),
    /// Another seed gave another move.
    Seeded(Difference<G>),
    /// The very same request gave another move.
    Erratic(Difference<G>),
}

/// The smallest position in which two answers differed.
pub struct Difference<G: Game> {
    pub question: Question<G>,
    pub moves: [G::Move; 2],
}

impl<G: Game> Display for Difference<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = shortened(&self.question.position.to_string(), 60);
        let [one, other] = self.moves;
        write!(f, "{} on `{position}` played {one}, and then {other}.", self.question.side)
    }
}

/// Restarts the player, and asks it again about the surveyed positions that have several legal
/// moves, smallest first. A fault ends the test, and is recorded in the survey. Returns `None` if
/// the test reached no conclusion.
pub fn test<G: Game>(
    probe: &mut Probe<G>,
    survey: &mut Survey<G>,
    timeout: Duration,
) -> Result<Option<Consistency<G>>, Halt> {
    let has_choice = |answered: &&Answered<G>| {
        answered.question.position.moves(answered.question.side).nth(1).is_some()
    };
    let mut choices: Vec<&Answered<G>> = survey.answered.iter().filter(has_choice).collect();
    choices.sort_by_cached_key(|answered| answered.question.size());
    // An evenly spaced sample tells as much as all the positions would.
    let stride = choices.len().div_ceil(MAX_POSITIONS).max(1);
    probe.restart();

    let mut seeded_difference = None;
    let mut compared = 0;
    // The clock starts after the first position, so that the player's start-up is not counted.
    let mut clock = None;
    for Answered { question, chosen, .. } in choices.into_iter().step_by(stride) {
        // The original key is used twice, which catches a player whose own generator starts from a
        // fixed seed. A different key then shows whether the move depends on our seed.
        for key in [question.key, question.key, !question.key] {
            let again = Question { key, ..question.clone() };
            let other = match probe.ask(&again, Duration::ZERO)? {
                Ok(other) if other == *chosen => continue,
                Ok(other) => other,
                Err(fault) => {
                    survey.record(again, fault);
                    return Ok(seeded_difference.map(Consistency::Seeded));
                }
            };
            let difference = Difference { question: question.clone(), moves: [*chosen, other] };
            if key == question.key {
                return Ok(Some(Consistency::Erratic(difference)));
            }
            seeded_difference.get_or_insert(difference);
        }
        compared += 1;
        if clock.get_or_insert_with(Instant::now).elapsed() > timeout {
            break;
        }
    }

    Ok(match seeded_difference {
        Some(difference) => Some(Consistency::Seeded(difference)),
        None if compared > 0 => Some(Consistency::Steady(compared)),
        None => None,
    })
}
