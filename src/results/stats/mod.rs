//! Statistics from counts of games.
//!
//! - `tally`: the counts of a matchup, with its win rate and confidence interval.
//! - `role`: the player and the opponent, as an index into such counts.
//! - `differences`: the paired differences between the two players of a comparison.
//! - `luck_sums`: the sums by which luck is taken out of them. `lead`: the estimate that follows.
//! - `sprt`: the sequential probability ratio test, which stops a matchup early.
//! - `ratings`: Bradley–Terry ratings on the Elo scale.
//! - `timer`: how long a player takes for its moves.
//! - `matrix`: the linear algebra for the ratings and for the tuner's model.

mod differences;
mod lead;
mod luck_sums;
pub mod matrix;
pub mod ratings;
mod role;
mod sprt;
mod tally;
mod timer;

pub use differences::Differences;
pub use lead::Lead;
pub use luck_sums::LuckSums;
pub use role::Role;
pub use sprt::{Sprt, Unit, Verdict};
pub use tally::{Interval, Tally};
pub use timer::{Timer, Timing};
