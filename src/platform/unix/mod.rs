//! The implementation for Linux, macOS and other Unix systems.

mod children;
pub mod files;
mod pipes;
mod setup;
pub mod shell;
mod signals;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "other.rs"]
mod system;

pub use children::{ProcessGroup, end_all, is_program_at_fault};
pub use pipes::Pipes;
pub use signals::take_over;
pub use system::{COUNTS_CPU_TIME, Sandbox, User, keep_on_one_core, own_cpu_time};

/// What Python 3 may be called, the best first.
pub const PYTHON_NAMES: &[&str] = &["python3"];
/// The environment variables that a program may need in order to start at all.
pub const ESSENTIAL_VARIABLES: &[&str] = &["PATH"];
