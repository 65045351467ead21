//! Faults, each kind on the smallest position that shows it.

use std::time::Duration;

use super::probe::Probe;
use crate::Game;
use crate::program::LINGER;
use crate::strategies::{Cause, Detail, Fault, Halt};
use crate::tournament::examination::Question;

/// One kind of fault, with an example of it.
pub struct Finding<G> {
    pub question: Question<G>,
    pub fault: Fault,
    /// How many of the positions showed this kind.
    pub count: u64,
}

/// Replaces the finding's example with simpler ones, until no simpler position shows the same kind
/// of fault.
pub fn shrink_fault<G: Game>(probe: &mut Probe<G>, finding: &mut Finding<G>) -> Result<(), Halt> {
    // A single question cannot show such a fault.
    if finding.fault.detail == Detail::AfterReply {
        return Ok(());
    }
    let cause = finding.fault.cause;
    let linger = if cause == Cause::SurplusOutput { LINGER } else { Duration::ZERO };
    let start = (finding.question.clone(), finding.fault.clone());
    let (question, fault) = probe
        .shrink(start, linger, |_, answer| answer.err().filter(|fault| fault.cause == cause))?;
    finding.question = question;
    finding.fault = fault;
    Ok(())
}
