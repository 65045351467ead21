//! Examines a player position by position: its faults, its consistency and its accuracy.

mod accuracy;
mod consistency;
mod examination;
mod faults;
mod probe;
mod reach;
mod shrinking;
mod survey;

pub use accuracy::{Accuracy, Kept};
pub use consistency::Consistency;
pub use examination::{Examination, examine};
pub use faults::{Finding, shrink_fault};
pub use probe::{Probe, Question, split_halt};
pub use shrinking::shrink;
pub use survey::{Answered, Coverage, Effort, Survey};
