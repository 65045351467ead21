//! `gauntlet play`: games between a person and the computer.

mod command;
mod dialogue;
mod narrator;
mod person;
mod session;

pub use command::PlayCommand;
