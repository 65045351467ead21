//! The stages of an examination, in order.

use super::{Accuracy, Consistency, Effort, Probe, Survey, consistency, shrink_fault};
use crate::Game;
use crate::failure::{Cause, Halt};
use crate::referee::Deals;

/// The findings from asking about every small position, and then playing some games against
/// `random`.
pub struct Examination<G: Game> {
    pub survey: Survey<G>,
    /// `None` if there was nothing to compare.
    pub consistency: Option<Consistency<G>>,
}

/// Finds the player's faults, shrinks each to a smallest position, and tests whether the player
/// repeats its moves.
pub fn examine<G: Game>(
    probe: &mut Probe<G>,
    deals: &Deals<G>,
    seed: u64,
    effort: Effort,
) -> Result<Examination<G>, Halt> {
    let mut survey = Survey::take(probe, deals, seed, effort)?;
    for finding in &mut survey.faults {
        shrink_fault(probe, finding)?;
    }
    if survey.faults.iter().any(|finding| finding.fault.cause == Cause::SurplusOutput) {
        // Surplus output may have been read as the reply to a later request, so none of the
        // recorded answers can be trusted.
        survey.answered.clear();
        survey.accuracy = Accuracy::default();
    }
    let consistency = consistency::test(probe, &mut survey, effort.timeout)?;
    Ok(Examination { survey, consistency })
}
