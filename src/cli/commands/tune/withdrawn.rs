//! The candidates of a search that could not play.

use std::collections::HashSet;

use crate::cli::terminal;
use crate::text::grouped;
use crate::tournament::tune::Candidate;
use crate::tournament::{MatchupRow, Run};

/// The candidates that were withdrawn.
#[derive(Default)]
pub struct WithdrawnCandidates {
    /// Each by its round and its name, since it may fail against several opponents.
    all: HashSet<(u64, String)>,
    /// A description of the first withdrawal.
    first: Option<String>,
}

impl WithdrawnCandidates {
    /// Adds those of a round's run against one opponent. `names` are the parameters'.
    pub fn add(&mut self, run: &Run, round: &[Candidate], names: &[String]) {
        for (MatchupRow { incidents, players, .. }, candidate) in run.plan.rows().zip(round) {
            let Some(withdrawal) = &incidents.withdrawal else { continue };
            self.all.insert((candidate.round, candidate.player.clone()));
            if self.first.is_some() {
                continue;
            }

            let mut evidence = withdrawal.reason.clone();
            if let Some(forfeit) = &incidents.first_forfeits[withdrawal.role] {
                evidence +=
                    &format!("\n{}", forfeit.fault.describe(forfeit.side, &forfeit.position));
            }
            // A player that wants a whole number quotes the fraction in its error, or else none plays.
            let is_fraction =
                |text: &String| text.parse().is_ok_and(|number: f64| number.fract() != 0.0);
            let fractions =
                || names.iter().zip(&candidate.arguments).filter(|(_, text)| is_fraction(text));
            let is_hopeless = round.iter().all(|candidate| candidate.is_withdrawn);
            let quoted = fractions().find(|(_, text)| evidence.contains(*text));
            if let Some((name, text)) = quoted.or(fractions().next().filter(|_| is_hopeless)) {
                evidence += &format!(
                    "\n{name} was {text}; if it must be a whole number, add --whole {name}"
                );
            }
            self.first =
                Some(format!("the first was {}, which {evidence}", players[withdrawal.role].word));
        }
    }

    /// Says how many there were, and what the first did.
    pub fn report(&self) {
        if let Some(first) = &self.first {
            terminal::note(&format!(
                "{} of the candidates could not play, and ranked last\n{first}",
                grouped(self.all.len() as u64)
            ));
        }
    }
}
