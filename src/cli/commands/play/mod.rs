//! `gauntlet play`

mod command;
mod dialogue;
mod narrator;
mod person;
mod session;

pub use command::Play;
