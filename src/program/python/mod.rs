//! Python players: a script that speaks the protocol, or a function that our host calls.
//!
//! The host's Python sources are in `host/`, and `gauntlet_host.py` is where they start.

mod audit;
mod host;
mod interpreter;
mod script;
mod source_text;

pub use audit::Audit;
pub use interpreter::own_interpreter;
pub use script::Script;
pub use source_text::defines_choose;
