//! Everything that depends on the operating system: signals, child processes and their containment.
//!
//! - `unix/` and `windows/` implement the same interface, and one of them is imported as `os`.
//! - `host.rs` handles signals and cleans up, for a program that owns the whole process.
//! - `interrupt.rs` records whether an interrupt has arrived.
//! - `scratch.rs` removes temporary files and folders.
//! - `buffers.rs` holds the bytes that go to and come from a child.
//! - `polling.rs` waits for a condition by checking it repeatedly.
//! - `access.rs` names the three file permissions.
//! - `no_sandbox.rs` stands in for the sandbox on systems other than Linux.

mod access;
mod buffers;
pub mod host;
pub mod interrupt;
#[cfg(not(target_os = "linux"))]
mod no_sandbox;
mod polling;
mod scratch;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use access::Access;
pub use buffers::{Buffers, Read};
pub use os::{
    COUNTS_CPU_TIME, ESSENTIAL_VARIABLES, PYTHON_NAMES, Pipes, ProcessGroup, Sandbox, User, files,
    is_program_at_fault, shell,
};
pub use polling::poll;
pub use scratch::Scratch;
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;
