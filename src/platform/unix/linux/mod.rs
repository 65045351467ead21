//! What only Linux offers: a sandbox, and ways to catch every descendant.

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

/// Whether [`cpu_time`] ever knows.
pub const COUNTS_CPU_TIME: bool = true;

/// The time that all the threads of a child have used. It must not have been reaped.
pub fn cpu_time(child: &Child) -> Option<Duration> {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(child.id() as i32));
    clock.and_then(nix::time::clock_gettime).ok().map(Duration::from)
}

/// What a child does before `exec`: it arranges to die with us, and enters the sandbox.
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
        if process::getppid() != Some(parent) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        sandbox.take().map_or(Ok(()), Sandbox::enter)
    })
}

/// Resizes a pipe's buffer. If that is refused, writing only takes more steps.
pub fn set_pipe_size(pipe: BorrowedFd, bytes: usize) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, bytes);
}

/// Makes any descendant that loses its parent our child, even if it has left its group.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills the children that are in sessions other than ours, until no more turn up.
pub fn kill_orphans() {
    // Looking through all of /proc is slow, and most commands start no process.
    while is_child(WaitId::All) && is_proc_ours() {
        let killed: Vec<Pid> =
            orphans().filter(|&child| process::kill_process(child, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

fn is_child(id: WaitId) -> bool {
    process::waitid(id, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
        .is_ok()
}

/// In a container that sees its host's /proc, the numbers there stand for other processes.
fn is_proc_ours() -> bool {
    fs::read_link("/proc/self").is_ok_and(|link| link == std::process::id().to_string())
}

fn orphans() -> impl Iterator<Item = Pid> {
    let ours = session("self");
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(move |&pid| is_child(WaitId::Pid(pid)) && session(pid) != ours)
}

/// Read from /proc, as rustix's `getsid` panics on 0: a session led from outside our container.
fn session(process: impl Display) -> Option<u32> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // After the name, which may hold anything, come the state, parent, group and session.
    String::from_utf8_lossy(&stat).rsplit(')').next()?.split_whitespace().nth(3)?.parse().ok()
}
