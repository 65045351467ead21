//! `gauntlet tune`

mod best_values;
mod command;

pub use command::TuneCommand;
