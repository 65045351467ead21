//! Inspects a player position by position: its faults, its consistency and its accuracy.
//!
//! - `inspection`: runs all the steps in order. Start reading here.
//! - `probe`: asks a player for its move in a single position.
//! - `survey`: asks about every small position, and then about positions from games.
//! - `reach`: tells whether a position of some size can arise from the deals.
//! - `faults`: a fault that was found, and the smallest position that shows it.
//! - `consistency`: tests whether the same position always gets the same move.
//! - `accuracy`: judges the player's moves with the solver.
//! - `exact`: exact win rates, where the survey has asked a player everything.
//! - `shrinking`: reduces a failing position to a minimal one, as property-based testing does.

mod accuracy;
mod consistency;
mod exact;
mod faults;
mod inspection;
mod probe;
mod reach;
mod shrinking;
mod survey;

pub use accuracy::{Accuracy, WinsKept};
pub use consistency::Consistency;
pub use exact::exact_rates;
pub use faults::{Finding, shrink_fault};
pub use inspection::{Inspection, inspect};
pub use probe::Probe;
pub use reach::Reach;
pub use shrinking::shrink;
pub use survey::{Coverage, Effort, Survey};
