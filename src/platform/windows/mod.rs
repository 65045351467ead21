//! The implementation for Windows.

mod children;
pub mod files;
mod pipes;
mod setup;
pub mod shell;

pub use children::{ProcessGroup, end_all, is_program_at_fault, take_over};
pub use pipes::Pipes;

pub use super::no_sandbox::{Sandbox, User};

/// Whether [`ProcessGroup::cpu_time`] works on this system.
pub const COUNTS_CPU_TIME: bool = true;
/// What Python 3 may be called, the best first. `python` leads because it respects a virtual
/// environment.
pub const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];
/// The environment variables that a program may need in order to start at all.
pub const ESSENTIAL_VARIABLES: &[&str] =
    &["PATH", "PATHEXT", "SystemRoot", "SystemDrive", "ComSpec"];

/// Always `None`, since Windows counts CPU time in steps that are far longer than a block of moves.
pub fn own_cpu_time() -> Option<std::time::Duration> {
    None
}

/// Does nothing.
pub fn keep_on_one_core(_: &[u32]) {}
