//! What follows from counts of games.

mod differences;
pub mod matrix;
pub mod ratings;
mod role;
mod sprt;
mod tally;

pub use differences::Differences;
pub use role::Role;
pub use sprt::{Sprt, Unit, Verdict};
pub use tally::{Interval, Tally};
