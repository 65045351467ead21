//! `gauntlet play`: games between a person and the computer.
//!
//! - `command`: the options, from which a session is set up.
//! - `session`: plays game after game, and keeps the score.
//! - `person`: the strategy that asks the person for each move.
//! - `narrator`: prints each move and the position after it.
//! - `dialogue`: prompts, and reads the answers from standard input.

mod command;
mod dialogue;
mod narrator;
mod person;
mod session;

pub use command::PlayCommand;
