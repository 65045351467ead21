//! `gauntlet solve`
//!
//! - `command`: the options, and a position explained in words.
//! - `tables`: positions, or the moves of a log, as CSV.

mod command;
mod tables;

pub use command::SolveCommand;
