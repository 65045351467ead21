//! Searches for the arguments with which a player wins most, by Bayesian optimisation.

mod model;
mod optimiser;
mod parameter;
mod round;
mod template;
mod trace;
mod tuned;
mod tuning;

pub use parameter::Parameter;
pub use trace::Trace;
pub use tuned::Tuned;
pub use tuning::{IDLE_TEST_GAMES, Tuning};

#[cfg(test)]
mod tests;
