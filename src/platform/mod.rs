//! All that depends on the operating system: signals, child processes and their containment.

mod children;
mod pipes;
pub mod scratch;
mod setup;
pub mod signals;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "other.rs"]
mod system;

pub use children::{Group, is_program_at_fault};
pub use pipes::{Pipes, Read};
pub use system::Sandbox;

/// Kills every process that we started, and removes the scratch folders.
pub fn clean_up() {
    children::end_all();
    scratch::remove_all();
}

/// Cleans up and ends the process, from any thread.
pub fn exit(status: u8) -> ! {
    clean_up();
    std::process::exit(status.into())
}
