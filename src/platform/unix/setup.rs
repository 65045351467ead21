//! The set-up of our own process, and of each child between `fork` and `exec`.
//!
//! That is the only moment at which a child can be tied to our life and confined, and running code
//! there is `unsafe`: another thread may have held a lock at the fork. The signals that we inherit
//! can be reached only through libc.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::system::{self, Sandbox};

/// Whether our parent left `signal` ignored, as `nohup` does.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Undoes an ignored SIGCHLD, under which nobody can learn how a child ended.
pub fn keep_exit_statuses() {
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

/// Makes the child lead a session of its own, out of reach of the terminal and its Ctrl-C.
pub fn isolate(command: &mut Command, sandbox: Option<&Sandbox>) -> io::Result<()> {
    let mut system_steps = system::child_steps(command, sandbox)?;
    let steps = move || {
        rustix::process::setsid()?;
        system_steps()
    };
    // SAFETY: the steps only make system calls; they neither allocate nor take a lock.
    unsafe { command.pre_exec(steps) };
    Ok(())
}
