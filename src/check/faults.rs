//! Faults, each kind on the smallest position that shows it.

use std::time::Duration;

use super::examinee::{Examinee, LINGER, Question};
use crate::Game;
use crate::failure::{Cause, Fault, Halt};

/// One kind of fault.
pub struct Found<G> {
    pub question: Question<G>,
    pub fault: Fault,
    /// How many of the positions showed this kind.
    pub count: u64,
}

/// Moves `found` to a position from which no simpler one shows the same kind of fault.
pub fn shrink_fault<G: Game>(examinee: &mut Examinee<G>, found: &mut Found<G>) -> Result<(), Halt> {
    let cause = found.fault.cause;
    let linger = if cause == Cause::SurplusOutput { LINGER } else { Duration::ZERO };
    let start = (found.question.clone(), found.fault.clone());
    (found.question, found.fault) = examinee
        .shrink(start, linger, |_, answer| answer.err().filter(|fault| fault.cause == cause))?;
    Ok(())
}
