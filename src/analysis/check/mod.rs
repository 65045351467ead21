//! Inspects a player position by position: its faults, its consistency and its accuracy.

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
