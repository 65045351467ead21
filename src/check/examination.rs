//! The stages of an examination, in order.

use super::{Consistency, Effort, Probe, Survey, consistency, shrink_fault};
use crate::Game;
use crate::failure::{Cause, Halt};
use crate::referee::Deals;

/// What came of asking about every small position, and then of some games against `random`.
pub struct Examination<G: Game> {
    pub survey: Survey<G>,
    /// `None` if there was nothing to compare.
    pub consistency: Option<Consistency<G>>,
}

/// Finds the player's faults, each at its smallest, and whether it repeats itself.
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
        // Some of its replies may have answered other requests.
        (survey.answered, survey.accuracy) = Default::default();
    }
    let consistency = consistency::test(probe, &mut survey, effort.timeout)?;
    Ok(Examination { survey, consistency })
}
