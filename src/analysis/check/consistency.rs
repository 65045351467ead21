//! Whether the same position gets the same move.

use std::sync::Arc;

use super::Effort;
use super::reach::Reach;
use crate::referee::{Conditions, Deals};
use crate::results::Nature;
use crate::strategies::Cancel;
use crate::strategies::Fault;
use crate::tournament::Player;
use crate::tournament::examination::{Difference, Examination, Question, Scope};
use crate::{Dice, Game};

/// An evenly spaced sample of this many small positions tells as much as all of them would.
const MAX_POSITIONS: usize = 2_048;
const MAX_GAMES: u64 = 20;

/// What a player's moves depend on, besides the position.
pub struct Consistency<G: Game> {
    pub nature: Nature,
    /// The smallest position that shows its nature, unless it is pure.
    pub example: Option<Difference<G>>,
    /// Whether it has randomness that does not come from the request.
    pub has_own_randomness: bool,
    /// The smallest position in which another seed gave another move.
    pub seeded: Option<Difference<G>>,
    /// The number of positions that were compared.
    pub positions: u64,
    /// The first illegal move or error that it made meanwhile.
    pub mistake: Option<(Question<G>, Fault)>,
}

impl<G: Game> Consistency<G> {
    /// Whether its move depends on the position alone.
    pub fn is_steady(&self) -> bool {
        self.nature == Nature::Pure && self.seeded.is_none()
    }

    /// A position that shows its use of randomness, from any source. Memory is not randomness.
    pub fn randomness(&self) -> Option<&Difference<G>> {
        if self.has_own_randomness { self.example.as_ref() } else { self.seeded.as_ref() }
    }
}

/// Examines the player in games and in small positions. Returns `None` if it never had a choice.
pub fn test<G: Game>(
    player: &Player<G>,
    deals: &Arc<Deals<G>>,
    seed: u64,
    effort: Effort,
) -> Option<Consistency<G>> {
    let mut keys = Dice::new(seed);
    let turns = Reach::of(deals).small_turns::<G>(effort.stays_in_reach);
    let questions = turns.map(|(position, side)| Question { position, side, key: keys.bits() });
    let questions: Vec<_> = questions.filter(Question::has_choice).collect();
    // An odd stride takes both sides.
    let stride = questions.len().div_ceil(MAX_POSITIONS) | 1;
    let scope = Scope {
        settings: vec![Conditions {
            deals: deals.clone(),
            seed,
            adjudicate: false,
            luck_from: None,
        }],
        games: effort.games.min(MAX_GAMES),
        positions: questions.into_iter().step_by(stride).collect(),
        // The games and the positions are each asked about three times.
        time: effort.timeout / 6,
    };

    let mut examination = Examination::of(player, &scope, &Cancel::default());
    let has_own_randomness = examination.has_randomness;
    let seeded = if has_own_randomness { None } else { examination.dependence_on_seed() };
    let consistency = Consistency {
        nature: examination.nature,
        positions: examination.choices() as u64,
        mistake: examination.take_mistake(),
        example: examination.example,
        has_own_randomness,
        seeded,
    };
    Some(consistency).filter(|consistency| consistency.positions > 0)
}
