//! The command line: the only layer that knows the terminal.
//!
//! - `main`: the entry point.
//! - `commands`: the subcommands.
//! - `options`: the groups of options that several subcommands share.
//! - `values`: the parsers of option values.
//! - `playing`: plays a run, for `run`, `tournament` and `compare`.
//! - `monitor`: the warnings and progress that are shown during a run.
//! - `progress`: the progress bar.
//! - `present`: prints the tables of results.
//! - `incidents`: describes forfeits and withdrawals.
//! - `terminal`: prints to standard output and standard error.
//! - `exit`: reports an error, and chooses the exit status.

mod commands;
mod exit;
mod incidents;
mod main;
mod monitor;
mod options;
mod playing;
mod present;
mod progress;
mod terminal;
mod values;

pub use commands::add_commands;
pub use main::main;
