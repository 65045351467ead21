//! `gauntlet tune`

mod best_values;
mod command;
mod withdrawn;

pub use command::TuneCommand;
