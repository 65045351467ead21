//! Child processes that do not outlive us, and whose own children do not either.

use std::collections::HashSet;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::{Sandbox, setup, system};
use crate::platform::interrupt::interrupted;
use crate::platform::polling::poll;

/// The leaders of the live groups, or `None` once the process is ending.
static LIVE: LazyLock<Mutex<Option<HashSet<Pid>>>> =
    LazyLock::new(|| Mutex::new(Some(HashSet::new())));

fn live() -> MutexGuard<'static, Option<HashSet<Pid>>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child and all that it starts. Dropping it kills them.
pub struct ProcessGroup {
    pub(super) leader: Child,
    ending: Option<ExitStatus>,
}

impl ProcessGroup {
    /// Starts the leader. On Linux it dies with the calling thread, which must outlive it.
    pub fn start(mut command: Command, sandbox: Option<&Sandbox>) -> io::Result<Self> {
        setup::isolate(&mut command, sandbox)?;
        let mut live = live();
        let live = live.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let leader = command.spawn()?;
        live.insert(Pid::from_child(&leader));
        Ok(Self { leader, ending: None })
    }

    /// Frees the process ids of members that have ended, orphans too, and says how the leader did.
    pub fn reap(&mut self) -> Option<ExitStatus> {
        let leader = Pid::from_child(&self.leader);
        while let Ok(Some((member, status))) = waitpgid(leader, WaitOptions::NOHANG) {
            if member == leader {
                self.ending = Some(ExitStatus::from_raw(status.as_raw()));
            }
        }
        self.ending
    }

    /// The CPU time that the leader has used, while it lives and where the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        system::cpu_time(&self.leader).filter(|_| self.ending.is_none())
    }

    /// How the leader ended, if it does within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let status = poll(timeout, || self.reap())?;
        // A scheduler signals every process of a job, and may reach a player just before us.
        let signal = status.signal().or(status.code().map(|code| code - 128));
        if [Signal::INT, Signal::TERM].iter().any(|stop| signal == Some(stop.as_raw()))
            && !interrupted()
        {
            sleep(Duration::from_millis(200));
        }
        Some(status)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let leader = Pid::from_child(&self.leader);
        if live().as_mut().is_some_and(|live| live.remove(&leader)) {
            kill(leader);
        }
    }
}

fn kill(leader: Pid) {
    if kill_process_group(leader, Signal::KILL).is_ok() {
        while waitpgid(leader, WaitOptions::empty()).is_ok() {}
    }
}

/// Kills every group, and lets no more start.
pub fn end_all() {
    // The lock is held throughout, so that a second thread does not exit before this is done.
    let mut live = live();
    live.take().into_iter().flatten().for_each(kill);
    system::kill_orphans();
}

/// Whether a failure to start lies with the program, and not with our own lack of resources.
pub fn is_program_at_fault(error: &io::Error) -> bool {
    let faults = [
        Errno::NOENT,
        Errno::ACCESS,
        Errno::NOEXEC,
        Errno::NOTDIR,
        Errno::ISDIR,
        Errno::LOOP,
        Errno::TXTBSY,
    ];
    Errno::from_io_error(error).is_some_and(|errno| faults.contains(&errno))
}
