//! The subcommands. `arguments` parses the command line and dispatches it. Every other module
//! defines one subcommand's options, calls the library, and prints the outcome:
//!
//! - `run`, `tournament` and `compare` play matchups, and `tune` searches for a player's arguments.
//! - `check` examines a player, `replay` shows one game, and `solve` explains a position.
//! - `report` and `merge` work on results files.
//! - `play` lets a person play, and `grade` marks the submissions of a class.
//! - `list`, `template` and `completions` print the strategies, a starter player and a shell
//!   script.

mod arguments;
mod check;
mod compare;
mod completions;
mod grade;
mod list;
mod merge;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod template;
mod tournament;
mod tune;

pub use arguments::{Arguments, add_commands};
