//! Starts children in process groups, so that neither they nor their descendants outlive us.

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

/// A child process and all of its descendants. Dropping this value kills them.
pub struct ProcessGroup {
    pub(super) leader: Child,
    /// The leader's exit status, once it has been reaped.
    exit_status: Option<ExitStatus>,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group. On Linux the leader is killed when the
    /// calling thread ends, so that thread must outlive it.
    pub fn start(mut command: Command, sandbox: Option<&Sandbox>) -> io::Result<Self> {
        setup::isolate(&mut command, sandbox)?;
        let mut live = live();
        let live = live.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let leader = command.spawn()?;
        live.insert(Pid::from_child(&leader));
        Ok(Self { leader, exit_status: None })
    }

    /// The system's number for the leader.
    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// Reaps the members of the group that have exited, including adopted orphans. Returns the
    /// leader's exit status, if it has exited.
    pub fn reap(&mut self) -> Option<ExitStatus> {
        let leader = Pid::from_child(&self.leader);
        while let Ok(Some((member, status))) = waitpgid(leader, WaitOptions::NOHANG) {
            if member == leader {
                self.exit_status = Some(ExitStatus::from_raw(status.as_raw()));
            }
        }
        self.exit_status
    }

    /// The CPU time that the leader has used, if it is still running and the system can tell.
    pub fn cpu_time(&self) -> Option<Duration> {
        if self.exit_status.is_some() {
            return None;
        }
        system::cpu_time(self.leader.id())
    }

    /// Like [`cpu_time`](Self::cpu_time), with that of the leader's descendants.
    pub fn total_cpu_time(&self) -> Option<Duration> {
        Some(self.cpu_time()? + system::cpu_time_of_descendants(self.leader.id()))
    }

    /// Waits up to `timeout` for the leader to exit, and returns its status.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let status = poll(timeout, || self.reap())?;

        // A shell or a JVM that is ended by a signal exits with 128 plus the signal's number.
        let signal = status.signal().or(status.code().map(|code| code - 128));
        let was_stopped =
            signal == Some(Signal::INT.as_raw()) || signal == Some(Signal::TERM.as_raw());
        // A job scheduler signals every process of a job, and may reach a player just before us.
        // Waiting for our own signal keeps the player's death from being scored as a crash.
        if was_stopped && !interrupted() {
            sleep(Duration::from_millis(200));
        }
        Some(status)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let leader = Pid::from_child(&self.leader);
        let was_live = live().as_mut().is_some_and(|live| live.remove(&leader));
        if was_live {
            kill(leader);
        }
    }
}

/// Kills a process group, and reaps its members.
fn kill(leader: Pid) {
    // macOS refuses to signal a group whose members have all exited, but they must still be reaped.
    // A refusal may also mean a living member that we are not allowed to kill, so in that case we
    // reap without blocking.
    let options = match kill_process_group(leader, Signal::KILL) {
        Ok(()) => WaitOptions::empty(),
        Err(_) => WaitOptions::NOHANG,
    };
    while let Ok(Some(_)) | Err(Errno::INTR) = waitpgid(leader, options) {}
}

/// Kills every group, and lets no more start.
pub fn end_all() {
    // The lock is held throughout, so that a second thread does not exit before this is done.
    let mut live = live();
    for leader in live.take().unwrap_or_default() {
        kill(leader);
    }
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
    // macOS has errors of its own for a damaged executable, and for one built for another CPU.
    #[cfg(target_vendor = "apple")]
    let faults = [
        &faults[..],
        &[libc::EBADEXEC, libc::EBADARCH, libc::EBADMACHO].map(Errno::from_raw_os_error),
    ]
    .concat();
    Errno::from_io_error(error).is_some_and(|errno| faults.contains(&errno))
}
