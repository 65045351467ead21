//! Unix systems other than Linux, which have no sandbox and cannot catch runaway processes.

use std::io;
use std::os::fd::BorrowedFd;
use std::process::Command;
use std::time::Duration;

pub use crate::platform::no_sandbox::{Sandbox, User};

/// Whether [`cpu_time`] works on this system.
pub const COUNTS_CPU_TIME: bool = false;

/// Always `None`, since there is no portable way to read the CPU time of a running child.
pub fn cpu_time(_: u32) -> Option<Duration> {
    None
}

/// Always zero, for the same reason.
pub fn cpu_time_of_descendants(_: u32) -> Duration {
    Duration::ZERO
}

/// Always `None`, so that programs and strategies in Rust are timed by the same clock.
pub fn own_cpu_time() -> Option<Duration> {
    None
}

/// Returns the extra steps that a child takes before `exec`. There are none on these systems.
pub fn child_steps(
    _: &mut Command,
    _: Option<&Sandbox>,
) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    Ok(|| Ok(()))
}

/// Does nothing.
pub fn set_pipe_size(_: BorrowedFd, _: usize) {}

/// Does nothing.
pub fn adopt_orphans() {}

/// Does nothing.
pub fn kill_orphans() {}

/// Does nothing.
pub fn keep_on_one_core(_: &[u32]) {}
