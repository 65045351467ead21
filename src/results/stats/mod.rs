//! Statistics from counts of games.

mod differences;
mod lead;
mod luck_sums;
pub mod matrix;
mod quotient;
pub mod ratings;
mod role;
mod sprt;
mod tally;
mod timer;

pub use differences::Differences;
pub use lead::Lead;
pub use luck_sums::LuckSums;
pub use quotient::Quotient;
pub use role::Role;
pub use sprt::{Sprt, Unit, Verdict};
pub use tally::{Interval, Tally};
pub use timer::{Timer, Timing};
