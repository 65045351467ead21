//! Lets a program in any language play as a strategy, through the protocol in `docs/plugins.md`.
//!
//! A [`Source`] is prepared into a [`Program`]. A [`Client`] starts a process of that program and
//! asks it for moves, and a [`Pipeline`] does the same for many games at once.
//!
//! - `discovery/` finds the player in a folder or an archive.
//! - `language.rs` is the table of supported languages.
//! - `installation.rs` finds where an interpreter or a JDK is installed.
//! - `imports.rs` finds the files that a script imports.
//! - `java/` gathers and compiles Java players.
//! - `python/` starts Python players, and hosts those that are a function.
//! - `source.rs` turns a path or a command into a program.
//! - `obstacles.rs` checks for common reasons why a file cannot run.
//! - `prepared.rs` holds the program and what is learnt about it during play.
//! - `launch.rs` holds the command line and environment of a program.
//! - `limits.rs` holds its time limits.
//! - `protocol.rs` writes requests and parses replies.
//! - `process.rs` exchanges lines with one process, under the time limits.
//! - `client.rs` asks for one move at a time, and replaces a process that has failed.
//! - `pipeline.rs` sends the requests of many games at once.
//! - `window.rs` decides how many requests are sent at once.
//! - `hints.rs` explains the likely causes of some faults.
//! - `lateness.rs` says what became of a reply that was not in time.
//! - `debugging.rs` records a game's requests, for a debugger.
//! - `budget.rs` limits a program's CPU time.
//! - `watch.rs` notices edits to a player's files during a run.

mod budget;
mod client;
mod debugging;
pub mod discovery;
mod hints;
mod imports;
mod installation;
pub mod java;
mod language;
mod lateness;
mod launch;
mod limits;
mod obstacles;
mod pipeline;
mod prepared;
mod process;
mod protocol;
mod python;
mod source;
mod watch;
mod window;

pub use budget::Budget;
pub use client::{Client, LINGER};
pub use debugging::Recorder;
pub use hints::{PRINTS_HEAVILY, SANDBOX_REFUSED};
pub use installation::Installation;
pub use language::{LANGUAGES, Language};
pub use lateness::Lateness;
pub use launch::{Environment, Launch};
pub use limits::TimeLimits;
pub use pipeline::Pipeline;
pub use prepared::Program;
pub use protocol::MOVES_ALONE;
pub use python::Audit;
pub use source::{Source, split_arguments, without_arguments};
pub use watch::Watch;
