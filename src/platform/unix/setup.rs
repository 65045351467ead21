//! The set-up of our own process, and of each child between `fork` and `exec`.
//!
//! Only between those two calls can a child be confined and made to die with us. Running code there
//! is `unsafe`, because another thread may have held a lock at the fork. Inherited signal
//! dispositions can be read and reset only through libc, which is `unsafe` too.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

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

/// Restores the default action of SIGCHLD. If it is ignored, the system discards children's exit
/// statuses.
pub fn keep_exit_statuses() {
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

/// Raises a low limit on open files. macOS starts at 256, and each program has three pipes on each
/// core. If that is refused, a run that needs more stops with the system's error.
pub fn allow_many_pipes() {
    const WANTED: u64 = 1024;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < WANTED) {
        let current = Some(WANTED.min(maximum.unwrap_or(WANTED)));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
}

/// Makes the child lead a session of its own, out of reach of the terminal and its Ctrl-C. On Linux
/// the child also enters the sandbox, and is killed when we die.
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
