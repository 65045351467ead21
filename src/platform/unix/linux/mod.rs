//! What only Linux offers: a sandbox, a child's CPU time, and ways to kill every descendant.

mod sandbox;
mod system_calls;
mod user;

use std::fmt::Display;
use std::fs;
use std::io;
use std::os::fd::BorrowedFd;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

pub use sandbox::Sandbox;
pub use user::User;

/// Whether [`cpu_time`] works on this system.
pub const COUNTS_CPU_TIME: bool = true;

/// The CPU time that all the threads of a child have used. The child must not have been reaped.
pub fn cpu_time(child: &Child) -> Option<Duration> {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(child.id() as i32));
    clock.and_then(nix::time::clock_gettime).ok().map(Duration::from)
}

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
    while is_child(WaitId::All) && is_proc_ours() {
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

/// Whether /proc belongs to our PID namespace. In a container that sees its host's /proc, the ids
/// there refer to other processes.
fn is_proc_ours() -> bool {
    fs::read_link("/proc/self").is_ok_and(|link| link == std::process::id().to_string())
}

/// Our children that are in a session other than ours.
fn orphans() -> impl Iterator<Item = Pid> {
    let ours = session("self");
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(move |&pid| is_child(WaitId::Pid(pid)) && session(pid) != ours)
}

/// The session id of a process. It is read from /proc because rustix's `getsid` panics on the id 0,
/// which a session has if its leader is outside our container.
fn session(process: impl Display) -> Option<u32> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // After the name, which may hold anything, come the state, parent, group and session.
    let stat = String::from_utf8_lossy(&stat);
    let after_name = stat.rsplit(')').next()?;
    after_name.split_whitespace().nth(3)?.parse().ok()
}
