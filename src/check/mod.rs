//! Examines a player position by position: its faults, its consistency and its accuracy.

mod accuracy;
mod consistency;
mod examinee;
mod faults;
mod shrinking;
mod survey;

use std::time::Duration;

use crate::Game;
use crate::failure::{Cause, Halt};
use crate::referee::Deals;
pub use accuracy::{Accuracy, Kept};
pub use consistency::Consistency;
pub use examinee::{Examinee, Question, Subject, sort_out};
pub use faults::{Found, shrink_fault};
pub use shrinking::shrink;
pub use survey::{Answered, Coverage, Survey};

/// How much to ask.
#[derive(Clone, Copy)]
pub struct Effort {
    pub games: u64,
    /// How long each stage may take. A stage that runs out of time covers less.
    pub patience: Duration,
}

/// What came of asking about every small position, and then of some games against `random`.
pub struct Findings<G: Game> {
    pub survey: Survey<G>,
    /// `None` if there was nothing to compare.
    pub consistency: Option<Consistency<G>>,
}

/// Finds the player's faults, each at its smallest, and whether it repeats itself.
pub fn examine<G: Game>(
    examinee: &mut Examinee<G>,
    deals: &Deals<G>,
    seed: u64,
    effort: Effort,
) -> Result<Findings<G>, Halt> {
    let mut survey = Survey::take(examinee, deals, seed, effort)?;
    for found in &mut survey.faults {
        shrink_fault(examinee, found)?;
    }
    if survey.faults.iter().any(|found| found.fault.cause == Cause::SurplusOutput) {
        // Some of its replies may have answered other requests.
        survey.answered.clear();
    }
    let consistency = consistency::test(examinee, &mut survey, effort.patience)?;
    Ok(Findings { survey, consistency })
}
