//! The subcommands. `arguments` parses the command line and dispatches it. Every other module
//! defines one subcommand's options, calls the library, and prints the outcome.

mod arguments;
mod bench;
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
