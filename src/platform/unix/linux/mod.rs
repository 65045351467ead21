//! What only Linux offers: a sandbox, a child's CPU time, and ways to kill every descendant.

mod clocks;
mod proc;
mod sandbox;
mod system_calls;
mod user;

use std::fs;
use std::io;
use std::os::fd::BorrowedFd;
use std::process::Command;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

pub use clocks::{
    COUNTS_CPU_TIME, cpu_time, cpu_time_of_descendants, keep_on_one_core, own_cpu_time,
};
pub use sandbox::Sandbox;
pub use user::User;

/// Returns the steps that a child takes before `exec`: it arranges to be killed when we die, and
/// enters the sandbox.
pub fn child_steps(
    command: &mut Command,
    sandbox: Option<&Sandbox>,
) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    if let Some(user) = sandbox.and_then(Sandbox::user) {
        user.become_in(command);
    }
    let mut sandbox = sandbox.map(Sandbox::try_clone).transpose()?;
    let parent = process::getpid();
    Ok(move || {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        // If we died before the line above took effect, the signal will never come.
        if process::getppid() != Some(parent) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(sandbox) = sandbox.take() {
            sandbox.enter()?;
        }
        Ok(())
    })
}

/// Resizes a pipe's buffer. If that is refused, writing only takes more steps.
pub fn set_pipe_size(pipe: BorrowedFd, bytes: usize) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, bytes);
}

/// Makes this process a subreaper: any descendant that loses its parent becomes our child, even if
/// it has left its process group.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills our children that are in other sessions. It repeats until none are left, since killing one
/// makes us adopt that one's children.
pub fn kill_orphans() {
    // Looking through all of /proc is slow, and most commands start no process.
    while is_child(WaitId::All) && proc::is_ours() {
        let mut killed = Vec::new();
        for child in orphans() {
            if process::kill_process(child, Signal::KILL).is_ok() {
                killed.push(child);
            }
        }
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

/// Whether `id` matches any child of ours. This neither blocks nor reaps.
fn is_child(id: WaitId) -> bool {
    process::waitid(id, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
        .is_ok()
}

/// Our children that are in a session other than ours.
fn orphans() -> impl Iterator<Item = Pid> {
    let ours = proc::session("self");
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(move |&pid| is_child(WaitId::Pid(pid)) && proc::session(pid) != ours)
}
