//! Searches for the arguments with which a player wins most, by Bayesian optimisation.

mod model;
mod optimiser;
mod parameter;
mod released;
mod round;
mod stage;
mod template;
mod trace;
mod trace_file;
mod tuned;
mod tuning;

pub use parameter::Parameter;
pub use trace::{Candidate, ClosingLead, Conclusion, Trace};
pub use tuned::Tuned;
pub use tuning::confirmation::Confirmation;
pub use tuning::{IDLE_TEST_GAMES, Tuning};

#[cfg(test)]
mod tests;
