//! Searches for the arguments with which a player wins most, by Bayesian optimisation.
//!
//! - `parameter`: one argument and its range, which is mapped to the interval from 0 to 1.
//! - `template`: writes the player with values for its parameters.
//! - `model`: Gaussian process regression of the win rate on the arguments.
//! - `optimiser`: picks the points to try, by their upper confidence bound under that model.
//! - `tuning`: plays the candidates in rounds, and confirms the best on fresh deals.
//! - `round`: scores the candidates of one round. `trace`: keeps them all, and their file.
//! - `tuned`: the library's way to run a search.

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
