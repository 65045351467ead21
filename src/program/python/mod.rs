//! Python players.
//!
//! - `script.rs` tells a function from a script that speaks the protocol, and starts either.
//! - `interpreter.rs` finds the Python that a player's author runs it with.
//! - `host.py` speaks the protocol for a function, and `turns.py` has the turn that it passes.
//! - `package.py` starts a player that imports from its own folder as a package.

mod interpreter;
mod script;

pub use interpreter::own_interpreter;
pub use script::{arguments, is_function};
