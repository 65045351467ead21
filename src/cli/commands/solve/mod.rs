//! `gauntlet solve`

mod command;
mod tables;

pub use command::SolveCommand;
