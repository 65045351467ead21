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
    /// The same moves in this many positions, whatever the seed or the process.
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
        write!(f, "{} on {position} played {one}, and then {other}.", self.question.side)
    }
}

/// Asks a fresh process again about the positions with a choice, smallest first.
/// A fault ends that, and goes into the survey.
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
    // An even sample tells as much as all of them would.
    let stride = choices.len().div_ceil(MAX_POSITIONS).max(1);
    probe.restart();
    let (mut clock, mut seeded, mut compared) = (None, None, 0);
    for Answered { question, chosen, .. } in choices.into_iter().step_by(stride) {
        // Twice with the same key, which catches a generator that starts from a fixed seed.
        for key in [question.key, question.key, !question.key] {
            let again = Question { key, ..question.clone() };
            let other = match probe.ask(&again, Duration::ZERO)? {
                Ok(other) if other == *chosen => continue,
                Ok(other) => other,
                Err(fault) => {
                    survey.record(again, fault);
                    return Ok(seeded.map(Consistency::Seeded));
                }
            };
            let difference = Difference { question: question.clone(), moves: [*chosen, other] };
            if key == question.key {
                return Ok(Some(Consistency::Erratic(difference)));
            }
            seeded.get_or_insert(difference);
        }
        compared += 1;
        if clock.get_or_insert_with(Instant::now).elapsed() > timeout {
            break;
        }
    }
    Ok(seeded.map(Consistency::Seeded).or((compared > 0).then_some(Consistency::Steady(compared))))
}
