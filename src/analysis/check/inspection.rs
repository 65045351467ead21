//! All that `check` asks a player, in order.

use std::sync::Arc;

use super::{Accuracy, Consistency, Effort, Probe, Survey, consistency, shrink_fault};
use crate::Game;
use crate::referee::Deals;
use crate::strategies::{Cause, Halt};

/// The findings from examining a player, asking it about every small position, and having it play
/// some games against `random`.
pub struct Inspection<G: Game> {
    pub survey: Survey<G>,
    /// `None` if there was nothing to compare.
    pub consistency: Option<Consistency<G>>,
}

/// Tests whether the player repeats its moves, finds its faults, and shrinks each to a smallest
/// position.
pub fn inspect<G: Game>(
    probe: &mut Probe<G>,
    deals: &Arc<Deals<G>>,
    seed: u64,
    effort: Effort,
) -> Result<Inspection<G>, Halt> {
    // This comes first, since it decides whether a function gets a fresh start for each game.
    let mut consistency = consistency::test(probe.player(), deals, seed, effort);
    let mut survey = Survey::take(probe, deals, seed, effort)?;
    let mistake = consistency.as_mut().and_then(|consistency| consistency.mistake.take());
    if let Some((question, fault)) = mistake.filter(|_| survey.faults.is_empty()) {
        survey.record(question, fault);
    }
    for finding in &mut survey.faults {
        shrink_fault(probe, finding)?;
    }
    if survey.faults.iter().any(|finding| finding.fault.cause == Cause::SurplusOutput) {
        // Surplus output may have been read as the reply to a later request, so none of the
        // recorded answers can be trusted.
        survey.answered.clear();
        survey.accuracy = Accuracy::default();
        consistency = None;
    }
    Ok(Inspection { survey, consistency })
}
