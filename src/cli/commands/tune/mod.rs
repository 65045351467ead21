//! `gauntlet tune`
//!
//! - `command`: the options, and the steps of a search.
//! - `outcome`: what is printed about the candidates that failed, and about the result.

mod command;
mod outcome;

pub use command::TuneCommand;
