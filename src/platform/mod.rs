//! All that depends on the operating system: signals, child processes and their containment.

mod access;
mod children;
mod files;
pub mod host;
pub mod interrupt;
mod pipes;
mod scratch;
mod setup;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "other.rs"]
mod system;

pub use access::Access;
pub use children::{ProcessGroup, is_program_at_fault};
pub use files::make_executable;
pub use pipes::{Pipes, Read};
pub use scratch::Scratch;
pub use system::{COUNTS_CPU_TIME, Sandbox, User};
