//! What follows from counts of games.

pub mod ratings;
mod role;
mod sprt;
mod tally;

pub use role::Role;
pub use sprt::{Sprt, Verdict};
pub use tally::{Interval, Tally};
