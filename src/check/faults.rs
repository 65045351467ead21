//! Faults, each kind on the smallest position that shows it.

use std::time::Duration;

use super::probe::{LINGER, Probe, Question};
use crate::Game;
use crate::failure::{Cause, Fault, Halt};

/// One kind of fault.
pub struct Finding<G> {
    pub question: Question<G>,
    pub fault: Fault,
    /// How many of the positions showed this kind.
    pub count: u64,
}

/// Moves `finding` to a position from which no simpler one shows the same kind of fault.
pub fn shrink_fault<G: Game>(probe: &mut Probe<G>, finding: &mut Finding<G>) -> Result<(), Halt> {
    let cause = finding.fault.cause;
    let linger = if cause == Cause::SurplusOutput { LINGER } else { Duration::ZERO };
    let start = (finding.question.clone(), finding.fault.clone());
    (finding.question, finding.fault) = probe
        .shrink(start, linger, |_, answer| answer.err().filter(|fault| fault.cause == cause))?;
    Ok(())
}
