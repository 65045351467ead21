//! The command line: the only layer that knows the terminal.

mod app;
mod commands;
mod exit;
mod forfeits;
mod main;
mod monitor;
mod options;
mod playing;
mod present;
mod progress;
mod terminal;
mod values;

pub use app::Cli;
pub use commands::add_commands;
