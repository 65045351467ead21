//! Everything that depends on the operating system: signals, child processes and their containment.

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
    is_program_at_fault, keep_on_one_core, own_cpu_time, shell,
};
pub use polling::poll;
pub use scratch::Scratch;
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;
