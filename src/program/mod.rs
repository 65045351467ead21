//! Lets a program in any language play as a strategy, through the protocol in `docs/plugins.md`.
//!
//! A [`Source`] is prepared into a [`Program`]. A [`Client`] starts a process of that program and
//! asks it for moves, and a [`Pipeline`] does the same for many games at once.

mod blame;
mod budget;
mod client;
mod compiled;
mod course;
mod debugging;
pub mod discovery;
mod git;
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
mod revision;
mod source;
mod tool;
mod watch;
mod window;

pub use blame::surplus_fault;
pub use budget::Budget;
pub use client::{Client, LINGER};
pub use debugging::Recorder;
pub use hints::PRINTS_HEAVILY;
pub use installation::Installation;
pub use language::{LANGUAGES, Language};
pub use lateness::Lateness;
pub use launch::{Environment, Launch};
pub use limits::TimeLimits;
pub use pipeline::Pipeline;
pub use prepared::Program;
pub use protocol::MOVES_ALONE;
pub use python::Audit;
pub use revision::Revision;
pub use source::{Source, split_arguments, split_revision, without_arguments};
pub use tool::{DOES_NOT_COMPILE, TooSlow, run_tool};
pub use watch::Watch;
