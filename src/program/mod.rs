//! A program in any language as a strategy, through the protocol in `docs/plugins.md`.

mod budget;
mod client;
pub mod discovery;
mod hints;
mod imports;
pub mod java;
mod launch;
mod obstacles;
mod prepared;
mod process;
mod protocol;
mod runtime;
mod source;
mod watch;
mod window;

pub use budget::Budget;
pub use client::Client;
pub use launch::{Environment, Launch};
pub use prepared::{Program, TimeLimits};
pub use protocol::MOVES_ALONE;
pub use runtime::{Installation, Runtime};
pub use source::Source;
pub use watch::Watch;
